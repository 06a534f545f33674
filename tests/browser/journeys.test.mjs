// What a reader meets only after several steps: Back and Forward, the language switch, a search.
import assert from "node:assert/strict";
import { test } from "node:test";
import { followLink, openLab } from "./lab-support.mjs";
import { buildBook, cutOff, desktop, openPage, phone, search } from "./support.mjs";

const filler = "Some words.\n\n".repeat(60);
const columns = Array.from({ length: 12 }, (_, index) => `column${index}`);
const ending = (answer) => `
[Small](#walk?size=3)

${filler}
[Large](#walk?size=8) and [on](2-wide.md).

::: exercise "Guess" {#guess}
What is it?

::: answer
${answer}
:::
:::

${filler}`;
const site = buildBook({
  "book.toml": 'translations = ["zh"]\n',
  "chapters/1-walk.md": `# Walk

\`\`\`cpp lab id=walk
const double size = book::slider("size", {.label = "Size", .min = 1, .max = 9, .step = 1, .start = 2});
book::show("area", size * size, {.label = "Area", .format = ".0f"});
book::animation film({.description = "A dot", .x = {0, 4}, .y = {0, 1}});
for (int i = 0; i < 4; ++i) film.next_frame().circle({double(i), 0.5}, 0.1, book::blue);
\`\`\`

${filler}${ending("A concealed walrus.")}`,
  "chapters/1-walk.zh.md": `# 走\n\n\`\`\`cpp from=walk\n\`\`\`\n\n${filler}${ending("海象。")}`,
  "chapters/2-wide.md": `# Wide

## Mentions

A warm start, another warm start, and a third warm start.

## Meaning

To **warm start** is to remember.

${filler}
Runge–Kutta is Kutta’s too.

## Cut

$$x(t) = a + b + c + d + e + f + g, \\qquad v(t) = h + i + j + k + l + m + n$$

\`\`\`cpp
book::table wide("wide", {"name", ${columns.map((name) => `"${name}"`).join(", ")}});
wide.row(std::string("aard") + "vark", ${columns.map((_, index) => index).join(", ")});
std::printf("%s%s\\n", "platy", "pus");
\`\`\`

\`\`\`table
id = "wide"
data = "wide"
\`\`\`
`,
});

const calm = { reducedMotion: "reduce" };
const link = (page, name) => page.getByRole("link", { name, exact: true });
const scrolled = (page) => page.evaluate(() => Math.round(scrollY));
const reaches = (page, y) => page.waitForFunction((wanted) => Math.abs(scrollY - wanted) < 3, y);
const shows = (lab, area) => lab.root.locator('[data-name="area"] dd', { hasText: new RegExp(`^${area}$`) }).waitFor();
const frames = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

for (const viewport of [desktop, phone]) {
  test(`at ${viewport.width} px, Back from a lab returns to the sentence, its link and the settings`, async (t) => {
    const { page, problems } = await openPage(t, site, "1-walk.html", { ...calm, viewport });
    const lab = await openLab(page, "walk");
    await followLink(lab, link(page, "Small"));
    await lab.slide("size", 4);
    await link(page, "Large").focus();
    const sentence = await scrolled(page);
    await page.keyboard.press("Enter");
    await shows(lab, 64);
    const atLab = await scrolled(page);
    assert.ok(sentence - atLab > 2000);

    await page.goBack();
    await shows(lab, 16);
    await frames(page);
    await reaches(page, sentence);
    assert.equal(await page.locator(":focus").textContent(), "Large");

    await page.goForward();
    await shows(lab, 64);
    await reaches(page, atLab);
    assert.deepEqual(problems, []);
  });
}

test("an open answer and a lab's settings outlast Back and the language switch", async (t) => {
  const { page, problems } = await openPage(t, site, "1-walk.html", calm);
  const lab = await openLab(page, "walk");
  await lab.slide("size", 5);
  await page.locator("#guess summary").click();
  await link(page, "on").click();
  await page.waitForURL(/2-wide/);
  await page.goBack();
  await page.getByText("walrus").waitFor();
  await shows(lab, 25);

  await link(page, "中文").click();
  await page.getByText("海象").waitFor();
  await shows(lab, 25);
  assert.deepEqual(problems, []);
});

test("Reset ends slow motion, and takes the link out of the address", async (t) => {
  const { page } = await openPage(t, site, "1-walk.html#walk?size=8", calm);
  const lab = await openLab(page, "walk");
  await lab.root.locator(".lab-slow").click();
  await lab.root.locator(".lab-reset").click();
  await shows(lab, 4);
  assert.equal(await lab.root.locator(".lab-slow").getAttribute("aria-pressed"), "false");
  assert.match(page.url(), /#walk$/);
});

test("search ignores how dashes and apostrophes are typed, and finds cells and output", async (t) => {
  const { page } = await openPage(t, site, "index.html");
  for (const [query, mark] of [["Runge-Kutta", "Runge–Kutta"], ["Kutta's", "Kutta’s"], ["aardvark", "aardvark"], ["platypus", "platypus"]]) {
    await (await search(page, query)).locator("mark", { hasText: mark }).waitFor();
  }
});

test("search puts the defining section first, and gives no answer away", async (t) => {
  const { page } = await openPage(t, site, "index.html");
  assert.deepEqual(await (await search(page, "warm-start")).locator("strong").allTextContents(), ["Meaning", "Mentions"]);
  const found = (await search(page, "walrus")).filter({ hasText: "Walk" });
  assert.doesNotMatch(await found.textContent(), /walrus/);
});

test("a result leads to the match, marked and in view, from another page and from its own", async (t) => {
  const { page, problems } = await openPage(t, site, "index.html");
  for (const [query, text] of [["runge kutta", "Runge–Kutta"], ["remember", "remember"], ["third", "third"]]) {
    await (await search(page, query)).filter({ hasText: text }).click();
    await page.waitForFunction((wanted) => {
      const [range] = CSS.highlights.get("found") ?? [];
      const { top, bottom } = range?.getBoundingClientRect() ?? {};
      return String(range) === wanted && top > 0 && bottom < innerHeight;
    }, text);
  }
  assert.deepEqual(problems, []);
});

test("what a phone cuts off has chevrons on the side that has more, and a table keeps its row names", async (t) => {
  const { page } = await openPage(t, site, "2-wide.html#cut", { viewport: phone });
  await page.locator(".equation .more-right").waitFor();
  assert.deepEqual(await cutOff(page), { count: 3, unmarked: [] });

  const table = page.locator("#wide .scroll");
  const name = table.getByText("aardvark");
  const before = (await name.boundingBox()).x;
  await table.evaluate((box) => (box.scrollLeft = box.scrollWidth));
  await table.and(page.locator(".more-left:not(.more-right)")).waitFor();
  assert.equal((await name.boundingBox()).x, before);

  await page.setViewportSize(desktop);
  await page.locator(".equation .more-right").waitFor({ state: "detached" });
});
