// From each claim of the real book to its code, and back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, openPage, phone, realSite } from "./support.mjs";

const site = realSite();
const withoutFragment = (address) => address.split("#")[0];

/** The rows of claims.html, which has the claims in figures too. */
const listedClaims = (page) =>
  page.locator(".audit tbody tr").evaluateAll((rows) =>
    rows.map(({ cells: [text, expression, , code] }) => ({
      place: text.querySelector("a").href,
      expression: expression.textContent,
      code: code.querySelector("a")?.href,
    })),
  );

/** What is wrong on a code page for these claims. It runs in the page. */
function faultsOf(claims) {
  const lines = [...document.querySelectorAll("[data-publishes]")];
  const faults = [...document.querySelectorAll(".needs a")].filter((link) => !document.getElementById(link.hash.slice(1))).map((link) => `no ${link.hash}`);
  for (const { place, expression, code } of claims) {
    const fault = (what) => faults.push(`${place} (${expression}): ${what}`);
    const url = new URL(code);
    const entry = document.querySelector(`[data-claim="${url.searchParams.get("claim")}"]`);
    if (entry.querySelector("code").textContent !== expression) fault("another expression");
    if (entry.querySelector(".way-back").href !== place) fault("no way back");
    const target = document.getElementById(url.hash.slice(1));
    for (const [index, { dataset }] of [...entry.querySelectorAll("[data-reads]")].entries()) {
      const marked = lines.filter((line) => line.dataset.publishes.split(" ").includes(dataset.reads));
      if (index === 0 && !marked.some((line) => target.contains(line))) fault("the link leads to no marked line");
      if (!marked.some((line) => line.querySelector("span"))) fault(`no coloured line for ${dataset.reads}`);
      const text = marked.map((line) => line.textContent).join("");
      const parts = dataset.reads.replace("[]", "").split(".");
      const publishes = /book::\w+|BOOK_VALUES/.test(text);
      // A name may be put together at run time, or be handed to a function that publishes it.
      if (!(publishes && /name|\+/.test(text)) && !parts.some((part) => text.includes(part))) fault(`${dataset.reads} is not in ${text}`);
      if (target.matches(".line") && index === 0 && !publishes) fault(`nothing is published by ${text}`);
    }
  }
  return faults;
}

for (const edition of ["", "zh/"]) {
  test(`each claim of ${edition}claims.html leads to marked lines, as it does from its chapter, and has a way back`, async (t) => {
    const { page, problems } = await openPage(t, site, `${edition}claims.html`);
    const claims = await listedClaims(page);
    assert.ok(claims.length > 400);
    assert.deepEqual(claims.filter(({ code, place }) => !code || !place.includes("#")), []);

    for (const chapter of new Set(claims.map(({ place }) => withoutFragment(place)))) {
      await page.goto(chapter);
      const marked = await page.locator(".claim[id]").evaluateAll((all) => all.map(({ id, dataset }) => [id, new URL(dataset.source, location.href).href]));
      const listed = claims.filter(({ place }) => place.startsWith(`${chapter}#claim:`)).map(({ place, code }) => [place.split("#")[1], code]);
      assert.deepEqual(Object.fromEntries(marked), Object.fromEntries(listed));
    }
    for (const address of new Set(claims.map(({ code }) => code.split("?")[0]))) {
      await page.goto(address);
      assert.deepEqual(await page.evaluate(faultsOf, claims.filter(({ code }) => code.startsWith(`${address}?`))), []);
    }
    assert.deepEqual(problems, []);
  });
}

const isInView = (locator) =>
  locator.evaluate((element) => {
    const [{ left, top, height }] = element.getClientRects();
    return element.contains(document.elementFromPoint(left + 2, top + height / 2));
  });

for (const [file, viewport] of [["02-fixed-steps.html", desktop], ["zh/04-constraints.html", phone]]) {
  test(`at ${viewport.width} px, ${file} leads to each of its snippets with one click, and back with one`, async (t) => {
    const { page, problems } = await openPage(t, site, file, { viewport, reducedMotion: "reduce" });
    const ids = await page.locator(".claim[id]:visible").evaluateAll((all) => [
      ...new Map(all.map(({ id, dataset }) => [dataset.source.replace(/\?.*#|:\d+$/g, ""), id])).values(),
    ]);
    assert.ok(ids.length > 5);
    for (const id of ids) {
      const claim = page.locator(`[id="${id}"]`);
      await claim.click();
      await page.locator(".claim-card a").click();
      await page.locator(".way-back:focus").waitFor();
      const line = page.locator(`[id="${await page.locator(":focus").getAttribute("aria-describedby")}"]`);
      assert.ok(await isInView(line.locator("mark")), id);
      await page.locator(".way-back:visible").click();
      await page.waitForFunction((wanted) => document.querySelector(":focus")?.contains(document.getElementById(wanted)), id).catch(() => assert.fail(`no way back to ${id}`));
      const { y } = await claim.boundingBox();
      assert.ok(y > 0 && y < viewport.height, id);
    }
    assert.deepEqual(problems, []);
  });
}

test("from claims.html the way back leads to the row, and the language switch keeps the claim", async (t) => {
  const { page, problems } = await openPage(t, site, "claims.html");
  const link = page.locator(".audit td:last-child a").nth(300);
  await link.click();
  await page.locator(".way-back:focus").click();
  await link.and(page.locator(":focus")).waitFor();
  assert.ok(await isInView(link));

  await link.click();
  await page.locator(".way-back:focus").waitFor();
  const marked = await page.locator(".line > mark").allTextContents();
  await page.getByRole("link", { name: "中文" }).click();
  await page.waitForURL(/\/zh\/galley\/code\//);
  assert.deepEqual(await page.locator(".line > mark").allTextContents(), marked);
  assert.match(await page.locator(".way-back:visible").evaluate(({ href }) => href), /\/zh\/[^/]+#./);
  assert.deepEqual(problems, []);
});
