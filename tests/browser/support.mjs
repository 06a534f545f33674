// What the browser tests share: building a small book, and opening its pages in Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const phone = { width: 360, height: 740 };
export const desktop = { width: 1400, height: 900 };

const folders = [];
// Playwright turns this cache off, and readers have it on.
const readersDefaults = ["--disable-back-forward-cache"];
let browser;

after(async () => {
  await (await browser)?.close();
  for (const folder of folders) fs.rmSync(folder, { recursive: true, force: true });
});

function setting(name, meaning) {
  assert.ok(process.env[name], `set ${name} to ${meaning}`);
  return path.resolve(process.env[name]);
}

export const galleyProgram = () => setting("GALLEY", "the galley program");
/** `.ci/full whole_site` sets this, so that the slowest sweeps take every page and not only samples. */
export const wholeSite = process.env.GALLEY_WHOLE_SITE === "1";

export const realSite = () => setting("GALLEY_SITE", "the folder of the built book");

/** Writes `{path: text}` to a new folder, which is removed after the tests. */
export function writeBook(files) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "galley-browser-"));
  folders.push(root);
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  }
  return root;
}

/** Builds a book of these files and returns the folder of its site. */
export function buildBook(files, environment = {}) {
  const root = writeBook(files);
  const env = { ...process.env, ...environment };
  const run = spawnSync(galleyProgram(), ["build"], { cwd: root, env, encoding: "utf8" });
  assert.equal(run.status, 0, run.stderr);
  return path.join(root, "_book");
}

/** Serves a site on loopback until test `t` ends. Pages from file:// never enter the back-forward cache. */
export async function serveSite(t, site) {
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
  const server = http.createServer((request, response) => {
    const file = path.join(site, new URL(request.url, "http://localhost").pathname);
    response.setHeader("content-type", types[path.extname(file)] ?? "application/octet-stream");
    fs.readFile(file, (error, content) => response.writeHead(error ? 404 : 200).end(content));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** The first on PATH with one of these names. */
export function findProgram(...names) {
  const found = process.env.PATH.split(path.delimiter)
    .flatMap((folder) => names.map((name) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
  assert.ok(found, `${names[0]} is not on PATH`);
  return found;
}

/**
 * Opens `file` of `site` (it may end in "#id"), or a loopback URL, until test `t` ends. `options`
 * are those of a Playwright context. `problems` gathers console errors, uncaught exceptions, files
 * that failed to load, and requests that leave the site, which are also blocked.
 */
export async function openPage(t, site, file = "", options = {}) {
  browser ??= chromium.launch({ executablePath: findProgram("chromium", "chromium-browser"), args: ["--disable-gpu"], ignoreDefaultArgs: readersDefaults });
  const context = await (await browser).newContext({ viewport: desktop, ...options });
  t.after(() => context.close());

  const base = site.startsWith("http://") ? site : pathToFileURL(site).href;
  const problems = [];
  await context.route(
    (url) => /^https?:$/.test(url.protocol) && url.origin !== new URL(base).origin,
    (route) => {
      problems.push(`network request: ${route.request().url()}`);
      return route.abort();
    },
  );
  const page = await context.newPage();
  page.on("console", (message) => {
    if (message.type() === "error") problems.push(`console: ${message.text()}`);
  });
  page.on("pageerror", (error) => problems.push(`exception: ${error.message}`));
  await page.goto(`${base.replace(/\/$/, "")}/${file}`);
  return { page, problems };
}

/** What axe-core finds wrong with the page as it now stands, a line for each element. */
export async function accessibilityFaults(page) {
  const axeFile = createRequire(import.meta.url).resolve("axe-core/axe.min.js");
  await page.evaluate(fs.readFileSync(axeFile, "utf8"));
  const { violations } = await page.evaluate(() =>
    window.axe.run({ resultTypes: ["violations"], preload: false }),
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`),
  );
}

/** How many pixels the page can be scrolled sideways. */
export const sidewaysScroll = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

/** What is cut off at its right with no chevrons beside it, and how many things are cut off in all. */
export const cutOff = (page) =>
  page.evaluate(() => {
    const cut = [...document.querySelectorAll("main *")].filter(
      (box) => box.scrollWidth > box.clientWidth + 1 && /auto|scroll/.test(getComputedStyle(box).overflowX) && box.checkVisibility(),
    );
    const hasCue = (box) => {
      const { borderImageSource, borderImageWidth } = getComputedStyle(box);
      return borderImageSource !== "none" && parseFloat(borderImageWidth.split(" ")[1]) > 0;
    };
    return { count: cut.length, unmarked: cut.filter((box) => !hasCue(box)).map((box) => box.outerHTML.slice(0, 120)) };
  });

/** The text that is clipped for good, since it lies past the edge of a box that cannot be scrolled. */
export const clipped = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("main *:not(.katex *, svg, svg *, input, .lab *)")]
      .filter((box) => box.scrollWidth > box.clientWidth + 1 && box.clientWidth > 1 && /hidden|clip/.test(getComputedStyle(box).overflowX))
      .map((box) => box.outerHTML.slice(0, 120)),
  );

/** The numbers within `selector` that a line end parts. */
export const brokenNumbers = (page, selector) =>
  page.locator(selector).evaluateAll((boxes) =>
    boxes.flatMap((box) => {
      const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
      const broken = [];
      for (let text; (text = walker.nextNode()); ) {
        for (const { 0: number, index } of text.data.matchAll(/[-−]?\d[\d.,]*(e[-+]?\d+|×10[⁻⁰¹²³⁴-⁹]+)?/g)) {
          const range = new Range();
          range.setStart(text, index);
          range.setEnd(text, index + number.length);
          if (new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size > 1) broken.push(number);
        }
      }
      return broken;
    }),
  );

/** Types a query, and gives the links of its results. */
export async function search(page, query) {
  await page.getByRole("searchbox").fill(query);
  await page.locator(".search-results").waitFor();
  return page.locator(".search-results a");
}
