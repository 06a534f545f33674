// Unfolds each <details>, and shrinks each table or formula that is wider than its place on the paper.
/* exported fitToPaper */
"use strict";

const fitToPaper = (() => {
  /** Below this scale a table is hard to read, so its cells wrap instead. */
  const smallestTable = 0.62;

  /**
   * @param {HTMLElement} content
   * @param {Element} place
   */
  function fit(content, place) {
    // Borders and padding do not shrink in proportion, so one pass may not be enough.
    for (let pass = 0; pass < 4 && place.scrollWidth > place.clientWidth + 1; pass++) {
      const scale = (Number(content.style.zoom || 1) * place.clientWidth) / place.scrollWidth;
      const squeeze = content.matches("table") && scale < smallestTable;
      content.style.zoom = String(squeeze ? smallestTable : scale);
      if (squeeze) content.classList.add("squeezed");
    }
  }

  function fitAll() {
    // A link in the author's HTML would lead to the folder that the page was printed in.
    for (const link of document.querySelectorAll("a")) {
      if (link.protocol === "file:" && !link.getAttribute("href")?.startsWith("#")) link.removeAttribute("href");
    }
    for (const details of document.querySelectorAll("details")) {
      // Of those that share a name, only one can be open.
      details.removeAttribute("name");
      details.open = true;
    }
    for (const content of document.querySelectorAll("table, .math > *")) {
      const place = content.parentElement?.closest(".scroll, p, li, div, article");
      if (!(content instanceof HTMLElement) || !place) continue;
      const wide = place.matches(".scroll") || content.getBoundingClientRect().right > place.getBoundingClientRect().right;
      if (wide) fit(content, place);
    }
  }

  return fitAll;
})();
