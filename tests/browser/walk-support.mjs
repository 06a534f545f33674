// A reader at Chromium or Firefox. Playwright drives neither a stock Firefox nor a page that comes
// from the back-forward cache, so this uses Puppeteer.
import assert from "node:assert/strict";
import { after } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findProgram } from "./support.mjs";

export const inFirefox = process.env.GALLEY_BROWSER === "firefox";
let browser;

after(async () => (await browser)?.close());

function launch() {
  if (!inFirefox) return puppeteer.launch({ executablePath: findProgram("chromium", "chromium-browser"), args: ["--no-sandbox", "--disable-gpu", "--force-prefers-reduced-motion"] });
  const extraPrefsFirefox = { "ui.prefersReducedMotion": 1, "general.smoothScroll": false, "fission.bfcacheInParent": true };
  return puppeteer.launch({ browser: "firefox", executablePath: findProgram("firefox-esr", "firefox"), extraPrefsFirefox });
}

/** Opens `url` until test `t` ends. The reader has only a mouse, or only a keyboard. */
export async function openReader(t, url, viewport, byKeyboard) {
  const context = await (await (browser ??= launch())).createBrowserContext();
  t.after(() => context.close());
  const page = await context.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  await page.setViewport(viewport);
  await page.evaluateOnNewDocument(() => addEventListener("pageshow", ({ persisted }) => (window.fromCache = persisted)));
  // Chromium 150 drops the focus as a page is left. The keyboard's journeys meet that in every browser.
  if (byKeyboard) await page.evaluateOnNewDocument(() => addEventListener("pagehide", () => document.activeElement?.blur()));
  await page.goto(url);

  async function tabTo(selector) {
    for (let presses = 0; ; presses++) {
      const way = await page.evaluate((wanted) => {
        const [target, active] = [document.querySelector(wanted), document.activeElement];
        if (target === active) return "there";
        return active.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING ? "back" : "on";
      }, selector);
      if (way === "there") return;
      assert.ok(presses < 120, `Tab does not reach ${selector}`);
      if (way === "back") await page.keyboard.down("Shift");
      await page.keyboard.press("Tab");
      if (way === "back") await page.keyboard.up("Shift");
    }
  }

  const frames = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done()))));

  async function pointAt(selector) {
    await page.$eval(selector, (target) => target.closest(".bar, .trace, .claim-card") || target.scrollIntoView({ block: "center" }));
    await frames();
    const [x, y] = await page.$eval(selector, (target) => {
      const [{ left, top, width, height }] = target.getClientRects();
      return [left + width / 2, top + height / 2];
    });
    await page.mouse.move(x, y);
  }

  /** Waits until `faults` of what `look` returns in the page is empty, and returns that. */
  async function expect(look, faults) {
    const deadline = Date.now() + 20000;
    for (let held = 0; ; await pause(30)) {
      // The page may be on its way out.
      const seen = await Promise.race([page.evaluate(look), pause(3000, new Error("no answer"), { ref: false })]).catch((error) => error);
      const found = seen instanceof Error ? [seen.message] : faults(seen);
      held = found.length === 0 ? held + 1 : 0;
      if (held === 3) return seen;
      if (held === 0 && Date.now() > deadline) assert.fail(`${found.join("; ")}\n${JSON.stringify(seen)}`);
    }
  }

  return {
    page,
    problems,
    expect,
    reach: (selector) => (byKeyboard ? tabTo(selector) : pointAt(selector)).then(frames),
    activate: () => (byKeyboard ? page.keyboard.press("Enter") : page.mouse.down().then(() => page.mouse.up())),
    travel: (steps) => page.evaluate((by) => void setTimeout(() => history.go(by)), steps),
  };
}
