// Every page of the real book, as a reader meets it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { accessibilityFaults, brokenNumbers, clipped, cutOff, desktop, openPage, phone, realSite, sidewaysScroll, wholeSite } from "./support.mjs";

const site = realSite();
const everyPage = fs.readdirSync(site, { recursive: true }).filter((name) => name.endsWith(".html")).sort();
// The reference, the code pages and the whole files are hundreds of pages from three templates.
const isSampled = (name) => /^(zh\/)?(api|downloads|galley)\//.test(name);
const samples = [
  "api/namespacesim.html",
  "api/classsim_1_1_clock.html",
  "galley/code/07-polygons.html",
  "zh/galley/code/04-constraints.html",
  everyPage.findLast((name) => name.startsWith("downloads/09-stacks/")),
];
const pages = everyPage.filter((name) => !isSampled(name) || samples.includes(name));

// axe takes several seconds on a chapter. Every page is measured, and these are audited too.
const audited = ["index.html", "edge-cases.html", "03-tunnelling.html", "zh/07-polygons.html", ...samples];

test("the book has pages", () => assert.deepEqual(audited.filter((name) => !pages.includes(name)), []));

for (const file of pages) {
  test(`${file} is accessible in both themes, fits a phone, and stays off the network`, async (t) => {
    const { page, problems } = await openPage(t, site, file);
    await page.evaluate(() => document.querySelectorAll("details").forEach((each) => (each.open = true)));
    // A lab starts when it comes into view, and is dimmed while it runs.
    for (const lab of await page.locator(".lab[data-state]").all()) {
      await lab.scrollIntoViewIfNeeded();
      await lab.and(page.locator("[data-state=ready]")).waitFor();
    }
    await page.evaluate(() => scrollTo(0, 0));
    for (const [colorScheme, viewport] of [["light", desktop], ["dark", phone]]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize(viewport);
      if (wholeSite || audited.includes(file)) assert.deepEqual(await accessibilityFaults(page), [], colorScheme);
      assert.equal(await sidewaysScroll(page), 0, `${viewport.width} px`);
      assert.deepEqual((await cutOff(page)).unmarked, [], `${viewport.width} px`);
      assert.deepEqual(await clipped(page), [], `${viewport.width} px`);
      assert.deepEqual(await brokenNumbers(page, ".audit td"), [], `${viewport.width} px`);
    }
    assert.deepEqual(problems, []);
  });
}

test("no page of the reference clips anything on a phone, and each keeps its way back in view", async (t) => {
  const { page } = await openPage(t, site, "api/index.html", { viewport: phone });
  for (const file of fs.readdirSync(`${site}/api`).filter((name) => name.endsWith(".html") && name !== "doxygen_crawl.html")) {
    await page.goto(new URL(file, page.url()).href);
    await page.evaluate(() => document.fonts.ready.then(() => scrollTo(0, document.documentElement.scrollHeight)));
    const faults = [await sidewaysScroll(page), await clipped(page), (await cutOff(page)).unmarked];
    assert.deepEqual(faults, [0, [], []], file);
    assert.ok((await page.locator(".way-back").boundingBox()).y >= 0, file);
  }
});
