// Compiles this Galley and the released one from nothing, and has each build the released textbook.
// Usage: node bench/released.mjs [OPTION...]. The options go to CMake, for this Galley alone.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { jobs, run } from "./contenders.mjs";
import { hold, median, scratch, timed } from "./measure.mjs";

const checkout = fileURLToPath(new URL("..", import.meta.url));
const released = path.join(scratch, "released");
const commit = "db3b328ee1cb69acde14ec4a3719672b59f8e696";

/** @param {string} folder @param {string[][]} commands */
async function secondsOf(folder, ...commands) {
  const { seconds } = await timed(async () => {
    for (const command of commands) await run(folder, command);
    return {};
  });
  return seconds;
}

/** @param {string} source @param {string} build @param {string[]} options */
const compile = (source, build, options = []) =>
  secondsOf(scratch, ["cmake", "-S", source, "-B", build, "-G", "Ninja", ...options], ["ninja", "-C", build, "-j", "1", "galley"]);

/** @param {string} build */
function buildTextbook(build) {
  for (const made of [".galley", "_book"]) fs.rmSync(path.join(released, made), { recursive: true, force: true });
  return secondsOf(released, [path.join(scratch, build, "bin/galley"), "build", "--jobs", `${jobs}`]);
}

fs.mkdirSync(released);
await run(checkout, ["git", "archive", "-o", `${released}.tar`, commit]);
await run(released, ["tar", "-xf", `${released}.tar`]);
// At once, on a core each, since a shared machine changes its speed from minute to minute.
const [compileThen, compileNow] = await Promise.all([compile(released, "then"), compile(checkout, "now", process.argv.slice(2))]);
const rounds = [];
while (rounds.length < 3) rounds.push({ old: await buildTextbook("then"), now: await buildTextbook("now") });
const [bookThen, bookNow] = [median(rounds.map(({ old }) => old)), median(rounds.map(({ now }) => now))];

console.log("| measure | found | target | |\n|---|---|---|---|");
hold(`compiling Galley: ${compileNow.toFixed(0)} s / the released ${compileThen.toFixed(0)} s`, compileNow / compileThen, "≤", 1);
hold(`the released textbook, cold: ${bookNow.toFixed(1)} s / the released Galley's ${bookThen.toFixed(1)} s`, bookNow / bookThen, "≤", 0.6);
