import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { accessibilityFaults, buildBook, desktop, openPage, phone, sidewaysScroll } from "./support.mjs";

const folder = fileURLToPath(new URL("../galley/render/course", import.meta.url));
const names = ["book.toml", ...fs.readdirSync(path.join(folder, "chapters")).map((name) => `chapters/${name}`)];
const site = buildBook(Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(folder, name))])));

test("an equation's number stands beside its formula, at any width", async (t) => {
  for (const viewport of [phone, desktop]) {
    const { page } = await openPage(t, site, "iteration.html", { viewport });
    const gaps = await page.locator(".katex-html > :is(.tag, .katex-tag)").evaluateAll((tags) =>
      tags.map((tag) => tag.getBoundingClientRect().left - tag.previousElementSibling.getBoundingClientRect().right),
    );
    assert.equal(gaps.length, 2);
    assert.ok(gaps.every((gap) => gap > -0.5), `${gaps}`);
    assert.equal(await sidewaysScroll(page), 0);
  }
});

test("a reference in a formula, and an entry of the index, lead to their places", async (t) => {
  const { page, problems } = await openPage(t, site, "norms.html");
  await page.locator("#triangle .katex-html a").click();
  assert.equal(await page.locator(":target .equation-number").textContent(), "(1.1)");
  await page.getByRole("link", { name: "Index" }).first().click();
  await page.locator(".index li", { hasText: "fixed point" }).getByRole("link", { name: "Words" }).click();
  assert.equal(await page.locator("dt :target").textContent(), "Fixed point");
  assert.deepEqual(problems, []);
});

test("statements, captions and the index are accessible in both themes", async (t) => {
  for (const [file, colorScheme] of [["iteration.html", "light"], ["zh/iteration.html", "dark"], ["book-index.html", "dark"]]) {
    const { page } = await openPage(t, site, file, { colorScheme });
    assert.deepEqual(await accessibilityFaults(page), []);
  }
});
