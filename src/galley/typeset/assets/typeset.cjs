// Runs KaTeX and Prism for one build, and sorts its index. Reads {katex, prism, seconds, jobs} as JSON, where a job is
// [tool, mode, text]. Writes "ready", then each job's answer as soon as it is known, so that Galley
// can tell which job was running if this process dies. node_typesetter.hpp has the answers' form.
"use strict";

const fs = require("node:fs");
const vm = require("node:vm");

/** @typedef {string | Token | Array<string | Token>} Tokens */
/** @typedef {{type: string, alias?: string | string[], content: Tokens}} Token */
/** @typedef {Record<string, {require?: string | string[], alias?: string | string[]}>} Languages */

/**
 * The class that text.css colours, for each kind of token. Other kinds take that of their parent.
 * @type {Record<string, string | undefined>}
 */
const TOKEN_CLASSES = {
  keyword: "k", boolean: "k", important: "k", atrule: "k", tag: "k", selector: "k",
  string: "s", char: "s", regex: "s", "attr-value": "s", inserted: "s",
  number: "n", constant: "n", deleted: "n",
  comment: "c", prolog: "c", doctype: "c",
  function: "f", "attr-name": "f", key: "f",
  "class-name": "t", builtin: "t", variable: "t",
  macro: "m", property: "m",
};

/**
 * Runs scripts in a scope of their own, which has no files, processes or console.
 * @param {string[]} files
 */
function load(files) {
  const scope = vm.createContext();
  for (const filename of files) vm.runInContext(fs.readFileSync(filename, "utf8"), scope, { filename });
  return scope;
}

/**
 * @param {string} folder
 * @returns {(mode: string, tex: string) => string} Gives HTML, with MathML for screen readers.
 */
function formulaSetter(folder) {
  const { katex } = load([`${folder}/katex.min.js`]);
  /** @param {{command: string, attributes?: object, url?: string}} use */
  const trust = ({ command, attributes = {}, url = "" }) => {
    if (command === "\\htmlData" && Object.keys(attributes).join() === "data-claim") return true;
    if (command === "\\href" && /^eqref:\d+$/.test(url)) return true;
    // Left to itself, KaTeX prints a refused command in red and reports nothing.
    throw new Error(`${command} is not available in formulas`);
  };
  return (mode, tex) =>
    katex.renderToString(tex, { displayMode: mode === "display", strict: "ignore", maxSize: 50, trust });
}

/**
 * The Prism components that a language's name or alias needs, in the order of loading.
 * @param {Languages} known
 * @param {string} language
 * @returns {string[]}
 */
function grammarsFor(known, language) {
  return Object.entries(known)
    .filter(([name, { alias }]) => name !== "meta" && [name, alias].flat().includes(language))
    .flatMap(([name, { require = [] }]) => [...[require].flat().flatMap((each) => grammarsFor(known, each)), name]);
}

/**
 * @param {Tokens} tokens
 * @param {string} [className]
 * @returns {string} HTML in which no element crosses a line end.
 */
function tokensToHtml(tokens, className) {
  if (Array.isArray(tokens)) return tokens.map((part) => tokensToHtml(part, className)).join("");
  if (typeof tokens !== "string") {
    const own = TOKEN_CLASSES[tokens.type] ?? TOKEN_CLASSES[[tokens.alias ?? ""].flat()[0]];
    return tokensToHtml(tokens.content, own ?? className);
  }
  const text = tokens.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;").replace(/"/g, "&quot;");
  return className ? text.replace(/[^\n]+/g, `<span class="${className}">$&</span>`) : text;
}

/**
 * @param {string} folder
 * @returns {(language: string, code: string) => string}
 */
function highlighter(folder) {
  const { languages } = load([`${folder}/components.js`]).components;
  // Grammars change one another, so each language has a Prism of its own.
  const prisms = new Map();
  return (language, code) => {
    if (!prisms.has(language)) {
      const names = new Set(["core", ...grammarsFor(languages, language)]);
      prisms.set(language, load([...names].map((name) => `${folder}/components/prism-${name}.min.js`)).Prism);
    }
    const prism = prisms.get(language);
    const grammar = prism.languages[language];
    return tokensToHtml(grammar ? prism.tokenize(code, grammar) : code);
  };
}

/** The first Han character of each initial, in the order of pinyin. */
const PINYIN_STARTS = "A吖 B丷 C嚓 D咑 E妸 F发 G旮 H哈 J丌 K咔 L垃 M呣 N拏 O喔 P妑 Q七 R呥 S仨 T他 W屲 X夕 Y丫 Z帀".split(" ");

/**
 * @param {string} language
 * @param {string} terms One on each line.
 * @returns {string} The lines in the language's order, each after its initial and a tab.
 */
function sortTerms(language, terms) {
  const primary = language.split(/[-_]/)[0];
  const locale = [primary === "zh" ? "zh-u-co-pinyin" : primary, "en"];
  const { compare } = new Intl.Collator(locale, { numeric: true });
  const letters = new Intl.Collator(locale, { sensitivity: "base" });
  /** @param {string} term */
  const initialOf = (term) => {
    const [first = ""] = term;
    if (primary === "zh" && /\p{Script=Han}/u.test(first)) {
      return PINYIN_STARTS.filter((start) => compare(start[1], first) <= 0).at(-1)?.[0] ?? "A";
    }
    if (!/\p{L}/u.test(first)) return "";
    // "É" is listed under "E", but Swedish "Ä" by itself.
    const plain = first.normalize("NFD")[0];
    return (letters.compare(plain, first) === 0 ? plain : first).toUpperCase();
  };
  return terms.split("\n").slice(0, -1)
    .map((term) => [initialOf(term), term])
    .sort((a, b) => compare(a[0], b[0]) || compare(a[1], b[1]))
    .map((entry) => `${entry.join("\t")}\n`)
    .join("");
}

/** @param {string} field Is written as Galley's `pack` would write it. */
const send = (field) => fs.writeFileSync(1, `${Buffer.byteLength(field)}:${field}`);

const { katex, prism, seconds, jobs } = JSON.parse(fs.readFileSync(0, "utf8"));
/** @type {Record<string, (mode: string, text: string) => string>} */
const tools = { katex: katex && formulaSetter(katex), prism: prism && highlighter(prism), sort: sortTerms };
send("ready");

const timed = vm.createContext();
const callJob = new vm.Script("job()");
for (const [tool, mode, text] of jobs) {
  timed.job = () => tools[tool](mode, text);
  try {
    send(`+${callJob.runInContext(timed, { timeout: seconds * 1000 })}`);
  } catch (error) {
    const { code, message } = /** @type {{code?: string, message: string}} */ (error);
    send(code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? `?it took more than ${seconds} s` : `-${message}`);
  }
}
