// Checks the examples in three Debian packages' headers, with Galley and with a one-by-one script,
// and compares their verdicts and times.
// Usage: node bench/examples.mjs [--quick] [PROGRAM]. --quick leaves out ten times Thrust.
import fs from "node:fs";
import path from "node:path";
import { jobs, run } from "./contenders.mjs";
import { hold, quick, runGalley, scratch, timed, upTo } from "./measure.mjs";
import { checkOneByOne, findExamples } from "./one_by_one.mjs";

/** @typedef {import("./one_by_one.mjs").Library} Library */
/** @typedef {import("./one_by_one.mjs").Example} Example */

/**
 * @typedef {object} Findings What `galley check --json` prints.
 * @property {{file: string, line: number, status: string}[]} examples
 * @property {{file: string, line: number, severity: string, code: string}[]} diagnostics
 * @property {{checked: number, failed: number, unread: number}} results
 */

/** @param {string} folder @param {boolean} recursive */
const headersIn = (folder, recursive) =>
  fs
    .readdirSync(folder, { recursive, encoding: "utf8" })
    .filter((name) => /\.(h|hpp)$/.test(name))
    .map((name) => path.join(folder, name));

/** @type {Library} */
const thrust = {
  name: "Thrust",
  files: headersIn("/usr/include/thrust", false),
  prelude: ["device_vector", "execution_policy", "host_vector"].map((name) => `#include <thrust/${name}.h>\n`).join(""),
  macros: ["THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP"],
};
/** @type {Library[]} */
const libraries = [
  {
    name: "toml++",
    files: headersIn("/usr/include/toml++", true),
    prelude: "#include <toml++/toml.h>\nusing namespace std::literals;\n",
    macros: [],
    aliases: { cpp: "@code{.cpp}", ecpp: "@endcode", out: "@code{.output}", eout: "@endcode" },
  },
  thrust,
  {
    name: "Boost.URL",
    files: headersIn("/usr/include/boost/url", true),
    prelude: "#include <boost/url.hpp>\nusing namespace boost::urls;\n",
    macros: [],
    source: "#include <boost/url/src.hpp>\n",
    onlyUnderExample: true,
  },
];

/**
 * Writes what both tools need, and gives Galley's options. Neither tool's time has the source in it.
 * @param {Library} library @param {string[]} skipped
 */
async function prepare(library, skipped) {
  const folder = fs.mkdtempSync(path.join(scratch, "library-"));
  fs.writeFileSync(`${folder}/prelude.hpp`, library.prelude);
  const aliases = Object.entries(library.aliases ?? {}).map(([name, value]) => `ALIASES += "${name}=${value}"\n`);
  fs.writeFileSync(`${folder}/Doxyfile`, aliases.join(""));
  fs.writeFileSync(`${folder}/book.toml`, '[cpp]\ncompiler = "g++"\n');
  const options = ["--json", "--jobs", `${jobs}`, "--prelude", "prelude.hpp", "--doxyfile", "Doxyfile"];
  options.push(...library.macros.map((macro) => `-D${macro}`), ...skipped.flatMap((heading) => ["--skip", heading]));
  if (library.source) {
    fs.writeFileSync(`${folder}/source.cpp`, library.source);
    await run(folder, ["g++", "-std=c++20", "-c", "source.cpp"]);
    options.push("--link", "source.o");
  }
  return { folder, options };
}

/** @param {string} folder @param {string[]} words */
async function check(folder, words) {
  const outcome = await runGalley(folder, ["check", ...words]);
  if (outcome.status > 1) throw new Error(outcome.out);
  return { ...outcome, found: /** @type {Findings} */ (JSON.parse(outcome.out)) };
}

/**
 * Whether Galley ran an example that the script ran, and reports one that failed there in its lines.
 * @param {Example} example @param {Findings} found
 */
function agrees({ file, line, code, output, verdict }, found) {
  const status = found.examples.find((each) => each.file === file && each.line === line)?.status;
  const last = line + code.length + (output ? output.length + 4 : 0);
  const errors = found.diagnostics.filter(
    (each) => each.file === file && each.severity === "error" && line <= each.line && each.line <= last,
  );
  if (verdict === "fails when run") return status === "failed" && errors.length > 0;
  // The script reads no result comments.
  const onlyMisstates = errors.length > 0 && errors.every((each) => each.code === "result-mismatch");
  return verdict !== "runs" || status === "ran" || status === "compiled" || onlyMisstates;
}

/** @template T @param {T[]} items @param {keyof T} key @param {string[]} values */
const tally = (items, key, values) => values.map((value) => items.filter((each) => each[key] === value).length).join(", ");

/** @param {Library} library */
async function compare(library) {
  const { examples, skipped } = findExamples(library);
  const { folder, options } = await prepare(library, skipped);
  const script = await timed(() => checkOneByOne(folder, library, examples));
  const cold = await check(folder, [...library.files, ...options]);
  const warm = await check(folder, [...library.files, ...options]);
  const { checked, failed, unread } = cold.found.results;
  const cells = [
    library.name,
    tally(examples, "verdict", ["runs", "fails when run", "does not compile"]),
    tally(cold.found.examples, "status", ["ran", "compiled", "failed"]),
    `${checked}, ${failed}, ${unread}`,
    ...[script, cold, warm].map((each) => `${each.seconds.toFixed(1)} s`),
  ];
  console.log(`| ${cells.join(" | ")} |`);
  const disputed = examples.filter((example) => !agrees(example, cold.found));
  for (const { file, line, verdict } of disputed) console.error(`${file}:${line}: for the script it ${verdict}`);
  return { library, cold, ratio: cold.seconds / script.seconds, disputed: disputed.length };
}

/** Copies keep their times, so that `#pragma once` takes them for the originals. @param {number} times */
async function checkCopiesOfThrust(times) {
  const { folder, options } = await prepare(thrust, []);
  for (const copy of upTo(times)) {
    for (const file of thrust.files) fs.cpSync(file, `${folder}/copies/${copy}/${path.basename(file)}`, { preserveTimestamps: true });
  }
  return check(folder, ["copies", ...options]);
}

console.log("| library | script: run, fail, do not compile | Galley: ran, compiled, failed | results: checked, failed, unread | script | cold | unchanged |");
console.log("|---|---|---|---|---|---|---|");
const comparisons = [];
for (const library of libraries) comparisons.push(await compare(library));

console.log("\n| measure | found | target | |\n|---|---|---|---|");
for (const { library, cold, ratio, disputed } of comparisons) {
  hold(`${library.name}: verdicts that disagree`, disputed, "≤", 0);
  if (library.name !== "toml++") hold(`${library.name}: cold / script`, ratio, "≤", 0.5);
  if (library !== thrust) continue;
  hold("Thrust: result comments checked", cold.found.results.checked, "≥", 130);
  if (quick) continue;
  const large = await checkCopiesOfThrust(10);
  hold("ten times Thrust: examples that ran / Thrust's", Number(tally(large.found.examples, "status", ["ran"])) / Number(tally(cold.found.examples, "status", ["ran"])), "≥", 10);
  hold("ten times Thrust: time / Thrust's", large.seconds / cold.seconds, "≤", 12);
  hold("ten times Thrust: own memory / Thrust's", large.peak / cold.peak, "≤", 12);
  hold("ten times Thrust: own memory, MiB", large.peak / 1024, "≤", 500);
}
