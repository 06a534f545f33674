// A script cannot see pages. It can see columns, which Chromium breaks by the same rules.
/* exported PagesAsColumns */
"use strict";

/** One chapter, set for a while in columns of the size of a page. Pages count from 0. */
class PagesAsColumns {
  /** @param {HTMLElement} chapter */
  constructor(chapter) {
    this.chapter = chapter;
    // Columns would ignore the page breaks of the book's own CSS.
    const forced = ["page", "left", "right", "recto", "verso"];
    for (const element of chapter.querySelectorAll("article > *, article [style]")) {
      const { breakBefore, breakAfter } = getComputedStyle(element);
      if (forced.includes(breakBefore)) element.classList.add("starts-page");
      if (forced.includes(breakAfter)) element.classList.add("ends-page");
    }
  }

  open() {
    this.chapter.classList.add("in-columns");
  }

  close() {
    this.chapter.classList.remove("in-columns");
  }

  get height() {
    return this.chapter.clientHeight;
  }

  get count() {
    return this.chapter.firstElementChild?.getClientRects().length ?? 0;
  }

  /**
   * The parts of an element, one or more to a page. `top` and `bottom` are shares of a page.
   * @param {Element | Range} element
   */
  parts(element) {
    const frame = this.chapter.getBoundingClientRect();
    // print.css leaves a page's width between two columns.
    return [...element.getClientRects()].map((rect) => ({
      page: Math.floor((rect.left - frame.left) / (2 * frame.width) + 0.25),
      top: (rect.top - frame.top) / frame.height,
      bottom: (rect.bottom - frame.top) / frame.height,
    }));
  }

  /**
   * Where an element starts; NaN if it is not shown.
   * @param {Element} element
   */
  pageOf(element) {
    return this.parts(element)[0]?.page ?? NaN;
  }

  /**
   * The share of a page that is empty at its foot.
   * @param {number} page
   */
  gap(page) {
    return 1 - this.#lowest(this.chapter, page);
  }

  /**
   * @param {Element} parent
   * @param {number} page
   * @returns {number}
   */
  #lowest(parent, page) {
    let lowest = 0;
    for (const child of parent.children) {
      const parts = this.parts(child);
      const here = parts.filter((part) => part.page === page).at(-1);
      if (!here) continue;
      // A block that goes on overleaf reaches the foot of the page, whatever it holds.
      const isStretched = here !== parts.at(-1) && !getComputedStyle(child).display.startsWith("inline");
      lowest = Math.max(lowest, isStretched ? this.#lowest(child, page) : here.bottom);
    }
    for (const text of parent.childNodes) {
      if (!(text instanceof Text) || !text.data.trim()) continue;
      const range = new Range();
      range.selectNode(text);
      lowest = Math.max(lowest, this.parts(range).filter((part) => part.page === page).at(-1)?.bottom ?? 0);
    }
    return lowest;
  }
}
