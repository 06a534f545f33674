// Settles what stands on which page, just before Chromium prints. Both prints come to the same result.
/* global fitToPaper, PagesAsColumns, PageFiller, PageReference */
(() => {
  "use strict";

  class ChapterLayout {
    /** @param {HTMLElement} chapter */
    constructor(chapter) {
      this.pages = new PagesAsColumns(chapter);
      this.filler = new PageFiller(this.pages);
      this.references = PageReference.addTo(chapter);
    }

    /** Page by page, since dropping a reference or moving a float changes all that follows. */
    layOut() {
      this.filler.fitLabs();
      for (let page = 0; page < this.pages.count; page++) {
        this.#weighReferencesFrom(page);
        this.filler.fill(page);
        this.#weighReferencesFrom(page);
      }
      this.#showMissingReferences();
      if (this.filler.tighten()) this.refill();
    }

    refill() {
      for (let page = 0; page + 1 < this.pages.count; page++) this.filler.fill(page);
      this.#showMissingReferences();
    }

    /** @param {number} page */
    #weighReferencesFrom(page) {
      const open = this.references.filter((each) => each.pageIn(this.pages) >= page);
      open.map((each) => each.isNeeded(this.pages)).forEach((needed, i) => (open[i].shown = needed));
    }

    /** None is dropped any more, so this comes to an end. */
    #showMissingReferences() {
      const missing = this.references.filter((each) => !each.shown && each.isNeeded(this.pages));
      for (const each of missing) each.shown = true;
      if (missing.length > 0) this.refill();
    }
  }

  /**
   * Gives each reference the width of its number, and returns the chapters where one changed.
   * @param {ChapterLayout[]} chapters
   */
  function reserveNumbers(chapters) {
    let next = 2;
    const firstPages = chapters.map(({ pages }) => (next += pages.count) - pages.count);
    const pageOf = (/** @type {Element} */ target) => {
      const i = chapters.findIndex(({ pages }) => pages.chapter.contains(target));
      return i < 0 ? next : firstPages[i] + chapters[i].pages.pageOf(target);
    };
    const numbers = chapters.map(({ references }) => references.map((each) => pageOf(each.target)));
    return chapters.filter(({ references }, i) => references.filter((each, k) => each.reserve(numbers[i][k])).length > 0);
  }

  function paginate() {
    fitToPaper();
    const parts = document.querySelectorAll("body > .front-matter, body > div:has(> article:not(.index))");
    const chapters = [...parts].filter((each) => each instanceof HTMLElement).map((each) => new ChapterLayout(each));
    for (const { pages } of chapters) pages.open();
    reserveNumbers(chapters);
    for (const chapter of chapters) chapter.layOut();
    for (const chapter of reserveNumbers(chapters)) chapter.refill();
    PageReference.fillIn(
      chapters.flatMap(({ references }) => references),
      JSON.parse(document.body.dataset.pages ?? "{}"),
    );
    for (const { pages } of chapters) pages.close();
    // Galley looks for this link in the PDF.
    const done = Object.assign(document.createElement("a"), { id: "galley:paginated", href: "#galley:paginated" });
    document.querySelector(".cover")?.append(done);
  }

  // Chromium waits for the fonts that have been asked for.
  addEventListener("DOMContentLoaded", () => document.body.getBoundingClientRect());
  addEventListener("beforeprint", paginate, { once: true });
})();
