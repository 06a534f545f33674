// The script that a project would write for itself. It takes each example out of the headers, lifts
// its definitions, drops its `...` lines, compiles it alone and runs it. It reads no result comments.
import { execFile } from "node:child_process";
import fs from "node:fs";
import { promisify } from "node:util";
import { jobs } from "./contenders.mjs";

/**
 * @typedef {object} Library
 * @property {string} name
 * @property {string[]} files
 * @property {string} prelude
 * @property {string[]} macros
 * @property {string} [source] Code that is compiled once, and linked with each example.
 * @property {Record<string, string>} [aliases] Doxygen commands of its own.
 * @property {boolean} [onlyUnderExample] Blocks under another `@par` are no examples.
 */

/**
 * @typedef {object} Example
 * @property {string} file
 * @property {number} line
 * @property {string[]} code
 * @property {string[]} [output]
 * @property {"runs" | "fails when run" | "does not compile"} [verdict]
 */

const standardHeaders = ["algorithm", "cassert", "cstdio", "fstream", "iostream", "map", "sstream", "string", "vector"];
const run = promisify(execFile);

/** The examples, and the headings whose blocks were passed over. @param {Library} library */
export function findExamples(library) {
  /** @type {Example[]} */
  const examples = [];
  /** @type {Set<string>} */
  const skipped = new Set();
  for (const file of library.files) {
    let heading = "";
    /** @type {string[] | undefined} */
    let block;
    for (const [index, raw] of fs.readFileSync(file, "utf8").split("\n").entries()) {
      const line = raw.replace(/^\s*(\/\/[/!]|\*(?= |$))/, "").replace(/[\\@](\w+)/g, (all, name) => library.aliases?.[name] ?? all);
      const [, language] = line.match(/[\\@]code\b(?:\{\.(\w+)\})?/) ?? [];
      if (block) {
        if (/[\\@]endcode/.test(line)) block = undefined;
        else block.push(line);
      } else if (/[\\@]code\b/.test(line) && !/[\\@]endcode/.test(line)) {
        block = [];
        const last = examples.at(-1);
        if (language === "output" && last) last.output = block;
        else if (library.onlyUnderExample && heading && !heading.startsWith("Example")) skipped.add(heading);
        else if ((language ?? "cpp") === "cpp") examples.push({ file, line: index + 1, code: block });
      } else {
        heading = /\/\*\*|@(param|return|see)\b/.test(raw) ? "" : (line.match(/@par (.*\S)/)?.[1] ?? heading);
      }
    }
  }
  return { examples, skipped: [...skipped] };
}

/** @param {Example} example */
function programOf({ file, code }) {
  const lines = code.filter((line) => line.trim() !== "...");
  const text = lines.join("\n");
  const own = file.includes("/impl/") ? "" : `#include "${file}"\n`;
  if (/\bint\s+main\s*\(/.test(text)) return `${own}${text}\n`;
  /** @type {string[]} */
  const outside = [];
  /** @type {string[]} */
  const inside = [];
  let depth = 0;
  let isLifting = false;
  for (const [index, line] of lines.entries()) {
    const rest = lines.slice(index).join("\n");
    const startsDefinition =
      /^\s*(struct|class|template|namespace|__\w+__)\b/.test(line) ||
      /^[ \t]*(?!else|return|for|if|while)[\w:<>]+[ \t&*]+[\w:]+\s*\([^;{}]*\)\s*(const\s*)?\{/.test(rest);
    isLifting ||= depth === 0 && startsDefinition;
    (isLifting || line.trim().startsWith("#") ? outside : inside).push(line);
    depth += line.split("{").length - line.split("}").length;
    if (depth === 0 && /[;}]\s*(\/\/.*)?$/.test(line)) isLifting = false;
  }
  return `${own}${outside.join("\n")}\nint main() {\n${inside.join("\n")}\n}\n`;
}

/** @param {string} text */
const withoutLayout = (text) => text.replace(/\s*\n\s*/g, "\n").trim();

/**
 * Gives each example its verdict.
 * @param {string} folder Has prelude.hpp. @param {Library} library @param {Example[]} examples
 */
export async function checkOneByOne(folder, library, examples) {
  const flags = ["-std=c++20", "-O0", "-w", ...library.macros.map((macro) => `-D${macro}`)];
  const includes = standardHeaders.map((name) => `#include <${name}>\n`).join("");
  fs.writeFileSync(`${folder}/all.hpp`, `${includes}#include "prelude.hpp"\n`);
  await run("g++", [...flags, "-x", "c++-header", "all.hpp"], { cwd: folder });
  const pending = [...examples.entries()];
  const worker = async () => {
    for (let next; (next = pending.shift()); ) {
      const [number, example] = next;
      const cwd = `${folder}/${number}`;
      fs.mkdirSync(cwd);
      fs.writeFileSync(`${cwd}/example.cpp`, programOf(example));
      const objects = library.source ? ["../source.o"] : [];
      try {
        example.verdict = "does not compile";
        await run("g++", [...flags, "-include", "../all.hpp", "-fuse-ld=mold", "example.cpp", ...objects], { cwd, maxBuffer: Infinity });
        example.verdict = "fails when run";
        const { stdout } = await run("./a.out", { cwd, timeout: 60_000 });
        if (!example.output || withoutLayout(stdout) === withoutLayout(example.output.join("\n"))) example.verdict = "runs";
      } catch {
        // The verdict says how far it got.
      }
      fs.rmSync(cwd, { recursive: true });
    }
  };
  await Promise.all(Array.from({ length: jobs }, worker));
  return {};
}
