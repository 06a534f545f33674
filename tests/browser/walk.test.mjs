// Long journeys, each step held against a model of what the reader should see: first a fixed tour,
// then a seeded random walk. GALLEY_BROWSER=firefox takes them in Firefox, and GALLEY_SEED others.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildBook, desktop, phone, serveSite } from "./support.mjs";
import { inFirefox, openReader } from "./walk-support.mjs";

function chapter(words, lab, other) {
  const filler = `${words}\n\n`.repeat(25);
  return `# ${words}

${lab}

${filler}## A {#first}

[a](#walk?size=3) [b](#last) [c](${other}) note[^n]

${filler}
[16](=area), \`lib::Clock\`, [d](#inner)

::: exercise "E" {#guess}
${words}

::: answer
${filler}### I {#inner}
:::
:::

${filler}## B {#last}

[e](#walk?size=8) note[^n]

${filler}[^n]: ${words}
`;
}
const code = `\`\`\`cpp lab id=walk
const double size = book::slider("size", {.label = "Size", .min = 1, .max = 99, .step = 1, .start = 2});
book::show("shown", size, {.label = "Size", .format = ".0f"});
\`\`\`

\`\`\`cpp hide
${"// A line.\n".repeat(80)}book::value("area", 4 * 4);
\`\`\``;
const placed = "```cpp from=walk\n```";
const site = buildBook({
  "book.toml": 'translations = ["zh"]\n[api]\nsources = ["src"]\n',
  "src/lib.hpp": `namespace lib {\n/// Ticks.\n///\n${"/// More.\n///\n".repeat(80)}struct Clock {};\n}\n`,
  "chapters/a.md": chapter("Some words.", code, "b.md"),
  "chapters/b.md": chapter("Other words.", code, "a.md"),
  "chapters/a.zh.md": chapter("一些字。", placed, "b.md"),
  "chapters/b.zh.md": chapter("别的字。", placed, "a.md"),
});

/** What the reader sees. It runs in the page. */
function look() {
  const isInView = (element) => {
    const [box] = element.getClientRects();
    const bar = element.closest(".bar") ? 0 : document.querySelector(".bar").getBoundingClientRect().bottom;
    return box !== undefined && box.top >= bar - 1 && box.top < innerHeight;
  };
  const headings = [...document.querySelectorAll("article h2[id]")];
  const focused = document.activeElement;
  return {
    ready: document.readyState === "complete" && !document.querySelector("[data-state=running]"),
    page: location.pathname.replace(/.*\/_book/, "").replace(/^\/api\/.*/, "/api/"),
    address: location.href,
    top: Math.round(scrollY),
    open: document.querySelector("details.answer")?.open,
    size: document.querySelector("input[data-name=size]")?.valueAsNumber,
    dark: document.documentElement.dataset.theme === "dark",
    focus: focused.closest("article") && !focused.closest(".lab") ? focused.textContent : "",
    section: headings.filter((heading) => heading.getBoundingClientRect().top < 100).length,
    inView: [...document.querySelectorAll("article [id], .way-back")].filter(isInView).map((each) => each.id || "way-back"),
    marked: [...document.querySelectorAll(".line > mark")].filter(isInView).map((line) => line.textContent.trim()),
    fromCache: window.fromCache,
  };
}

/** The model: the entries of the history, each as the reader left it, and the theme. */
class Journey {
  entries = [];
  at = -1;
  dark = false;
  cacheHits = 0;

  constructor(reader, byKeyboard) {
    Object.assign(this, { reader, byKeyboard });
  }

  get here() {
    return this.entries[this.at];
  }

  /** `wanted` has some of the fields of `look`, and `sees`, an id that must be in view. */
  async expect({ sees, ...wanted }) {
    const all = { ...wanted, dark: this.dark, ready: true };
    const agrees = (key, value) => (key === "top" ? Math.abs(value - all.top) < 3 : String(value) === String(all[key]));
    return this.reader.expect(look, (seen) => [
      ...Object.keys(all).filter((key) => !agrees(key, seen[key])).map((key) => `${key} should be ${all[key]}`),
      ...(sees && !seen.inView.includes(sees) ? [`${sees} should be in view`] : []),
    ]);
  }

  async arrive(wanted, memory = {}) {
    const { page, open, size, top, address } = await this.expect(wanted);
    // A link to the present address makes no new entry.
    if (address !== this.here?.address) this.at++;
    this.entries.splice(this.at, address === this.here?.address ? 1 : Infinity, { page, open, size, top, address, ...memory });
  }

  /** Comes to a control, which may scroll the page, and changes nothing else. */
  async reach(selector) {
    await this.reader.reach(selector);
    const { page, open, size } = this.here;
    const seen = await this.expect({ page, open, size });
    this.here.top = seen.top;
    return seen;
  }

  /** `next` gives what the link should lead to, from what was seen before. */
  async follow(selector, next, memory = {}) {
    const before = await this.reach(selector);
    const { page, open, size, mention } = this.here;
    this.here.focus = await this.reader.page.$eval(selector, (link) => (link.closest("article") ? link.textContent : undefined));
    if (selector === ".claim" && !this.byKeyboard) {
      await this.reader.page.waitForSelector(".claim-card a", { visible: true });
      await this.reader.reach(".claim-card a");
    }
    // The entry may change later, when Back returns to it.
    if (memory.leaves) memory = { origin: { ...this.here } };
    await this.reader.activate();
    const wanted = next({ page, open, size }, before);
    await this.arrive(wanted, { mention: wanted.page === page ? mention : undefined, ...memory });
  }

  async travel(steps) {
    await this.reader.travel(steps);
    this.at += steps;
    const { page, open, size, top, focus, address } = this.here;
    const seen = await this.expect({ page, open, size, top, address, ...(focus ? { focus } : {}) });
    this.cacheHits += seen.fromCache ? 1 : 0;
  }
}

const inChapter = ({ here }) => /^(\/zh)?\/[ab]\.html$/.test(here.page);
const link = (selector, next) => [inChapter, (journey) => journey.follow(selector, next)];
const mention = (id) => [inChapter, (journey) => journey.follow(`[id="${id}"] a`, (state) => ({ ...state, sees: "note:1" }), { mention: id })];
const aside = (selector, next) => [inChapter, (journey) => journey.follow(selector, next, { leaves: true })];

/** For each step, when it can be taken, and how. */
const steps = {
  small: link('a[href="#walk?size=3"]', (state) => ({ ...state, size: 3, sees: "walk" })),
  large: link('a[href="#walk?size=8"]', (state) => ({ ...state, size: 8, sees: "walk" })),
  section: link('p > a[href="#last"]', (state) => ({ ...state, sees: "last" })),
  intoAnswer: link('p > a[href="#inner"]', (state) => ({ ...state, open: true, sees: "inner" })),
  chapter: link('article p > a:is([href="a.html"], [href="b.html"])', ({ page }) => ({ page: page.replace(/[ab]/, (key) => (key === "a" ? "b" : "a")), open: false, size: 2, top: 0 })),
  language: link("a.language", (state, { section }) => ({ ...state, section, page: state.page.startsWith("/zh") ? state.page.slice(3) : `/zh${state.page}` })),
  firstMention: mention("to-note:1"),
  secondMention: mention("to-note:1:2"),
  fromNote: [({ here }) => here.mention, (journey) => journey.follow("a.back", (state) => ({ ...state, sees: journey.here.mention }))],
  claim: aside(".claim", ({ page }) => ({ page: page.replace(/\w\.html/, "galley/code/$&"), marked: ['book::value("area", 4 * 4);'], sees: "way-back" })),
  reference: aside("a.api", () => ({ page: "/api/", sees: "way-back" })),
  browse: [
    ({ here }) => here.page === "/api/" && !here.address.endsWith("files.html"),
    (journey) => journey.follow('#top a[href="files.html"]', () => ({ page: "/api/", address: new URL("files.html", journey.here.address).href }), { origin: journey.here.origin }),
  ],
  wayBack: [
    ({ here }) => here.origin,
    (journey) => {
      const { page, open, size, top, focus } = journey.here.origin;
      return journey.follow(":not([hidden]) > .way-back", () => ({ page, open, size, top, focus }));
    },
  ],
  answer: [
    inChapter,
    async (journey) => {
      await journey.reach(".answer summary");
      await journey.reader.activate();
      journey.here.open = !journey.here.open;
      journey.here.top = (await journey.expect({ open: journey.here.open })).top;
    },
  ],
  slider: [
    inChapter,
    async (journey) => {
      await journey.reach("input[data-name=size]");
      await (journey.byKeyboard ? journey.reader.page.keyboard.press("ArrowRight") : journey.reader.activate());
      journey.here.size = journey.byKeyboard ? journey.here.size + 1 : 50;
      await journey.expect({ size: journey.here.size });
    },
  ],
  theme: [
    () => true,
    async (journey) => {
      await journey.reach("button.theme");
      await journey.reader.activate();
      journey.dark = !journey.dark;
      await journey.expect({ top: journey.here.top });
    },
  ],
  back: [({ at }) => at > 0, (journey) => journey.travel(-1)],
  forward: [({ at, entries }) => at + 1 < entries.length, (journey) => journey.travel(1)],
};

const tour = `small slider large back forward answer chapter theme back language claim wayBack reference browse theme
  wayBack secondMention fromNote back back intoAnswer answer chapter back`.split(/\s+/);
const randomSteps = 30;

/** Whole numbers below a limit, from the Park–Miller generator. */
const randomFrom = (seed) => (limit) => (seed = (seed * 48271) % 2147483647) % limit;

const walks = [
  { viewport: desktop, byKeyboard: false },
  { viewport: phone, byKeyboard: true },
  { viewport: phone, byKeyboard: false },
  { viewport: desktop, byKeyboard: true },
  // These pages are never cached, so each is made anew from the history. Firefox gives each its own storage.
  ...(inFirefox ? [] : [{ viewport: desktop, byKeyboard: false, fromDisk: true }]),
];

for (const [index, { viewport, byKeyboard, fromDisk }] of walks.entries()) {
  const seed = Number(process.env.GALLEY_SEED ?? 1) * 1000 + index;
  test(`a journey at ${viewport.width} px by ${byKeyboard ? "keyboard" : "mouse"}${fromDisk ? ", from file://" : ""}`, async (t) => {
    const base = fromDisk ? pathToFileURL(site).href : await serveSite(t, site);
    const reader = await openReader(t, `${base}/a.html`, viewport, byKeyboard);
    const journey = new Journey(reader, byKeyboard);
    await journey.arrive({ page: "/a.html" });

    const random = randomFrom(seed);
    const taken = [];
    while (taken.length < tour.length + randomSteps) {
      const possible = [...Object.keys(steps), "back", "back", "back", "forward", "forward"].filter((name) => steps[name][0](journey));
      taken.push(tour[taken.length] ?? possible[random(possible.length)]);
      await steps[taken.at(-1)][1](journey).catch((error) => assert.fail(`after ${taken.join(" ")}:\n${error.message}`));
    }
    assert.equal(journey.cacheHits > 0, !fromDisk);
    assert.deepEqual(reader.problems, []);
  });
}
