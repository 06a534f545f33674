// Marks whatever is cut off at its sides, so that no part of a formula or table passes for the whole.
/* global galleySite */
(() => {
  "use strict";
  const { all } = galleySite;
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  // The last three are Doxygen's.
  const scrollers = "pre, .scroll, .math, .fig, .lab-table, div.fragment, div.memproto, div.contents tbody";

  /** @param {Element} box */
  function markEdges(box) {
    const hidden = box.scrollWidth - box.clientWidth;
    box.classList.toggle("more-left", box.scrollLeft > 1);
    box.classList.toggle("more-right", hidden - box.scrollLeft > 1);
    // Row names stay in view, unless they would leave too little room for the rest.
    const first = box.querySelector(":scope > table tr > :first-child");
    if (first) box.classList.toggle("pinned", hidden > 1 && first.clientWidth < box.clientWidth / 2);
  }

  /** @param {Element} part */
  function scrollOverlongFormulas(part) {
    const formulas = all(".math:not(.scroll)", part);
    for (const formula of formulas) formula.classList.remove("overlong");
    const edge = main.getBoundingClientRect().right;
    const overlong = formulas.filter((formula) => !formula.closest(".scroll") && formula.getBoundingClientRect().right > edge);
    for (const formula of overlong) {
      formula.classList.add("overlong");
      formula.tabIndex = 0;
    }
  }

  /** @param {Element} part */
  function markWithin(part) {
    scrollOverlongFormulas(part);
    all(scrollers, part).forEach(markEdges);
  }
  const markAll = () => markWithin(main);

  // These events do not bubble, so they are caught on their way down.
  main.addEventListener("scroll", ({ target }) => target instanceof Element && target.matches(scrollers) && markEdges(target), true);
  for (const type of ["toggle", "lab-update"]) main.addEventListener(type, ({ target }) => markWithin(/** @type {Element} */ (target)), true);
  addEventListener("resize", markAll);
  addEventListener("load", () => document.fonts.ready.then(markAll));
})();
