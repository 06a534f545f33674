// Search in the real book.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, realSite, search } from "./support.mjs";

/** The text of each element of the section that the address names. It runs in the page. */
function textsInSection(selector) {
  const headings = [...document.querySelectorAll("article :is(h1, h2, h3, h4)[id]")];
  const start = document.querySelector(":target") ?? headings[0];
  const end = headings[headings.indexOf(start) + 1];
  const follows = (element, other) => element.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
  const within = (element) => (element === start || follows(start, element)) && (!end || follows(element, end));
  return [...document.querySelectorAll(`article ${selector}`)].filter(within).map((element) => element.textContent);
}

// The defining section is the one that has such an element, whatever it is called today.
for (const [edition, query, selector, definition] of [
  ["", "warm start", "strong", /warm start/i],
  ["", "restitution", "strong", /restitution/i],
  ["", "sim::Clock", "strong", /^accumulator$/],
  ["zh/", "积压", "strong", /积压/],
  ["", "Runge-Kutta", "strong", /Runge–Kutta/],
  ["", "Exercise 2.1", ".exercise .label", /^Exercise 2\.1$/],
]) {
  test(`the first result for ${query} is the section that defines it`, async (t) => {
    const { page } = await openPage(t, realSite(), `${edition}index.html`);
    await (await search(page, query)).first().click();
    await page.waitForURL((url) => !url.pathname.endsWith("/index.html"));
    const texts = await page.evaluate(textsInSection, selector);
    assert.ok(texts.some((text) => definition.test(text)), `${page.url()}: ${texts}`);
  });
}

test("a work in a list of references is found, and its entry is the target", async (t) => {
  const { page } = await openPage(t, realSite(), "04-constraints.html");
  const title = await page.locator(".references li cite").first().textContent();
  await page.goto(new URL("index.html", page.url()).href);
  await (await search(page, title)).filter({ hasText: "References" }).first().click();
  await page.locator(".references li:target", { hasText: title }).waitFor();
});
