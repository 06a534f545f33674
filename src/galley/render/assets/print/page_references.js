// Follows each link within the book with its page, as in "later (p. 12)".
/* exported PageReference */
"use strict";

class PageReference {
  #link;
  #label = Object.assign(document.createElement("span"), { className: "page-reference" });
  #digits = Object.assign(document.createElement("span"), { className: "digits", textContent: "00" });

  /**
   * The references of a chapter. Of several links to one place, a paragraph's first gets the page.
   * @param {Element} chapter
   */
  static addTo(chapter) {
    /** @type {Map<Element | null, Set<Element>>} */
    const linked = new Map();
    const references = [];
    for (const link of chapter.querySelectorAll('article a[href^="#"]:not(.pageless)')) {
      if (!(link instanceof HTMLAnchorElement) || link.closest("h1, h2, h3, h4, h5, h6, .citation, .note-mark, .katex")) continue;
      const target = document.getElementById(link.hash.slice(1)) ?? document.getElementById(decodeURI(link.hash.slice(1).replace(/%(?![\da-f]{2})/gi, "%25")));
      if (!target?.getClientRects().length) continue;
      const block = link.closest("p, li, dd, td, figcaption, .line");
      const targets = linked.get(block) ?? new Set();
      if (!block || !targets.has(target)) references.push({ link, target });
      linked.set(block, targets.add(target));
    }
    return references.map(({ link, target }) => new PageReference(link, target));
  }

  /**
   * @param {HTMLAnchorElement} link
   * @param {HTMLElement} target
   */
  constructor(link, target) {
    this.#link = link;
    this.target = target;
    const words = document.body.dataset;
    const isOfLab = link.matches(".lab-settings");
    const form = (isOfLab ? words.labPage : link.textContent?.endsWith(")") ? words.pageAfterBracket : words.pageReference) ?? "";
    const [before, after = ""] = form.split("{}");
    const isChinese = /\p{Script=Han}/u.test(form);
    const space = isChinese || /^[;,]/.test(before) ? "" : " ";
    this.#label.append(space + (isChinese ? before : before.replace(/ $/, "\u00a0")), this.#digits, after);
    (link.closest(".unbroken") ?? link).after(this.#label);
    // A full-width bracket brings its own space.
    if (after.endsWith("）") && /^\s/.test(this.#label.nextSibling?.nodeValue ?? "")) this.#label.style.marginRight = "-0.25em";
  }

  /**
   * A reader needs no page for what is on this one, nor for a numbered figure on the next.
   * @param {PagesAsColumns} pages
   */
  isNeeded(pages) {
    if (!pages.chapter.contains(this.target)) return true;
    const distance = Math.abs(pages.pageOf(this.target) - this.pageIn(pages));
    return distance > (this.#link.matches(".numbered") ? 1 : 0);
  }

  /** @param {PagesAsColumns} pages */
  pageIn(pages) {
    return pages.parts(this.#link).at(-1)?.page ?? NaN;
  }

  get shown() {
    return !this.#label.hidden;
  }

  set shown(shown) {
    if (shown !== this.shown) this.#label.hidden = !shown;
  }

  /**
   * Makes room for a number of this size, and says whether that changed anything.
   * @param {number} page
   */
  reserve(page) {
    const zeros = "0".repeat(String(page).length);
    if (zeros === this.#digits.textContent) return false;
    this.#digits.textContent = zeros;
    return this.shown;
  }

  /**
   * Writes the pages of the first print into the room that was kept for them, so that nothing moves.
   * @param {PageReference[]} references
   * @param {Record<string, number>} pages By id.
   */
  static fillIn(references, pages) {
    const widths = () => references.map((each) => each.#digits.getBoundingClientRect().width);
    const kept = widths();
    for (const each of references) {
      if (each.target.id in pages) each.#digits.textContent = String(pages[each.target.id]);
      else each.#label.style.visibility = "hidden";
    }
    widths().forEach((width, i) => {
      if (width !== kept[i]) references[i].#digits.style.marginRight = `${kept[i] - width}px`;
    });
  }
}
