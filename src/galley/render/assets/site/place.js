// Keeps the reader's place, open answers and lab settings through Back, Forward, the language switch,
// and a visit to a code page or the reference.
/* global galleySite */
(() => {
  "use strict";
  const { afterArrival, all, elementAt, keep, note, root, topOf } = galleySite;
  /** Where a link's target comes to rest, just under the bar. */
  const readingLine = () => parseFloat(getComputedStyle(all("main")[0]).scrollMarginTop);

  // Each entry of the history keeps its own Reading.
  const folds = () => /** @type {HTMLDetailsElement[]} */ (all("main details"));
  const links = () => all("main :is(a[href], .claim[tabindex], .math:has(.claim)):not(.claim-card *, .lab *)");
  const waysFromNotes = () => all(".endnotes a.back:not(.back ~ *)");

  /** @returns {Reading} */
  function currentReading() {
    const labs = all(".lab[data-settings]").map((lab) => [lab.id, lab.dataset.settings]);
    const mentions = waysFromNotes().map((link) => link.getAttribute("href") ?? "");
    return { open: folds().map((fold) => fold.open), labs: Object.fromEntries(labs), mentions };
  }

  /** @param {Reading} reading */
  const focusLink = ({ link = -1 }) => links()[link]?.focus({ preventScroll: true });

  /** @param {string} mention The fragment of a place that refers to a footnote. */
  function aimNoteAt(mention) {
    const footnote = elementAt(elementAt(mention)?.querySelector("a")?.hash ?? "");
    if (mention.startsWith("#")) footnote?.querySelector("a.back")?.setAttribute("href", mention);
  }

  /** @param {Reading | null | undefined} reading */
  function restore(reading) {
    if (!reading) return;
    // A translation, or a page that has been edited since, may have other folds.
    if (reading.open.length === folds().length) folds().forEach((fold, index) => (fold.open = reading.open[index]));
    for (const lab of all(".lab[data-lab]")) {
      const settings = reading.labs[lab.id] ?? "";
      if (settings !== (lab.dataset.settings ?? "")) lab.dispatchEvent(new CustomEvent("lab-set", { detail: settings }));
    }
    reading.mentions?.forEach(aimNoteAt);
    focusLink(reading);
  }

  /** Which of the links a click was on. A claim's card has given the focus to its claim. @param {Event} event */
  function clickedLink({ target }) {
    const element = target instanceof Element && target.closest(".claim-card") ? document.activeElement : target;
    return links().findIndex((each) => element instanceof Node && each.contains(element));
  }

  /** @param {Event} event */
  function remember(event) {
    const clicked = event.type === "click" ? clickedLink(event) : -1;
    keep({ reading: { ...currentReading(), link: clicked < 0 ? history.state?.reading?.link : clicked }, top: scrollY });
  }

  /** Acts only at the note, so that the entry which was left keeps its own way back. @param {Element} mention */
  function followMention(mention) {
    const isAtNote = () => location.hash === mention.querySelector("a")?.hash;
    const arrive = () => {
      if (!isAtNote()) return;
      aimNoteAt(`#${mention.id}`);
      keep({ reading: currentReading(), top: scrollY });
    };
    if (isAtNote()) setTimeout(arrive);
    else addEventListener("hashchange", arrive, { once: true });
  }

  /** @param {PopStateEvent} event */
  function revisit({ state }) {
    revisited = Boolean(state?.reading);
    if (!revisited) return;
    restore(state.reading);
    // After this event the browser goes to the entry's fragment, which may move the page and the focus.
    requestAnimationFrame(() => {
      restore(state.reading);
      scrollTo(0, state.top);
    });
  }

  /** Chromium 150 drops the focus of a page that enters its back-forward cache. @param {PageTransitionEvent} event */
  function refocus({ persisted }) {
    if (persisted && document.activeElement === document.body && history.state?.reading) focusLink(history.state.reading);
  }

  /** A link may lead into a folded answer, or to the code under a lab. */
  function unfoldTarget() {
    const target = revisited ? null : elementAt(location.hash);
    for (let folded; (folded = target?.closest("details:not([open])")); ) {
      folded.setAttribute("open", "");
      target?.scrollIntoView();
    }
  }

  // Editions share the ids of code, figures and exercises, and the order of their headings. A place
  // is the last of these above the reading line, and how far the reader is towards the next one.
  const headings = () => all("article :is(h1, h2, h3)");
  const landmarks = () =>
    all("article :is(h1, h2, h3, .listing[id], figure[id], .exercise[id], .statement[id], .lab[id])").filter((mark) => !mark.closest("details"));

  /** @param {HTMLElement} mark */
  function extent(mark) {
    const next = landmarks().find((other) => topOf(other) > topOf(mark));
    return (next ? topOf(next) : all("article")[0].getBoundingClientRect().bottom) - topOf(mark);
  }

  function describePlace() {
    /** @param {HTMLElement} mark */
    const passed = (mark) => topOf(mark) <= readingLine() + 2;
    const mark = landmarks().filter(passed).pop();
    const place = new URLSearchParams({ reading: JSON.stringify(currentReading()) });
    if (mark) {
      place.set("id", mark.id);
      place.set("heading", String(headings().filter(passed).length - 1));
      place.set("progress", ((readingLine() - topOf(mark)) / extent(mark)).toFixed(4));
    }
    return `#place:${place}`;
  }

  function returnToPlace() {
    if (!location.hash.startsWith("#place:")) return;
    const place = new URLSearchParams(location.hash.slice("#place:".length));
    // At the top of a page there is no mark.
    const mark = document.getElementById(place.get("id") ?? "") ?? headings().slice(0, Number(place.get("heading") ?? -1) + 1).pop();
    history.replaceState(history.state, "", mark ? `#${mark.id}` : location.pathname + location.search);
    restore(JSON.parse(place.get("reading") ?? "null"));
    if (mark) scrollBy(0, topOf(mark) + Number(place.get("progress")) * extent(mark) - readingLine());
  }

  function keepPlaceAcrossLanguages() {
    for (const link of /** @type {HTMLAnchorElement[]} */ (all("a.language"))) {
      const aim = () => (link.hash = describePlace());
      link.addEventListener("pointerdown", aim);
      link.addEventListener("click", aim);
    }
  }

  /** Notes the place that a link to a code page or the reference leaves, for way-back.js. @param {MouseEvent} event */
  function depart(event) {
    const to = event.target instanceof Element ? event.target.closest("a[href]") : null;
    if (!(to instanceof HTMLAnchorElement) || !to.href.startsWith(root)) return;
    const toCode = to.pathname.includes("/galley/code/") && all(".code-page").length === 0;
    if (!toCode && !to.href.startsWith(`${root}api/`)) return;
    const link = clickedLink(event);
    const from = new URL(location.href);
    from.hash = headings().filter((heading) => topOf(heading) < innerHeight / 2).pop()?.id ?? "";
    /** @type {Departure} */
    const departure = {
      from: from.href,
      to: to.href,
      title: document.title,
      language: document.documentElement.lang,
      reading: { ...currentReading(), link },
      top: scrollY,
      linkTop: link < 0 ? undefined : topOf(links()[link]),
    };
    note(toCode ? "code" : "reference", departure);
  }

  function returnFromAside() {
    if (!location.hash.startsWith("#return:")) return;
    const fragment = location.hash.slice("#return:".length);
    history.replaceState(history.state, "", fragment ? `#${fragment}` : location.pathname + location.search);
    elementAt(location.hash)?.scrollIntoView();
    /** @type {Departure | null} */
    const departure = note("return", null);
    if (!departure || new URL(departure.from).pathname !== location.pathname) return;
    const { reading, top, linkTop } = departure;
    restore(reading);
    keep({ reading });
    const link = links()[reading.link ?? -1];
    if (link && linkTop !== undefined) scrollBy(0, topOf(link) - Math.min(linkTop, innerHeight - readingLine() / 4));
    else scrollTo(0, top);
  }

  let revisited = Boolean(history.state?.reading);
  keepPlaceAcrossLanguages();
  restore(history.state?.reading);
  unfoldTarget();
  addEventListener("hashchange", unfoldTarget);
  for (const mention of all(".note-mark[id]")) mention.addEventListener("click", () => followMention(mention));
  for (const type of ["click", "change", "hashchange", "scrollend"]) addEventListener(type, remember);
  addEventListener("toggle", remember, true);
  for (const type of /** @type {const} */ (["click", "auxclick", "contextmenu"])) addEventListener(type, depart);
  addEventListener("popstate", revisit);
  addEventListener("pageshow", refocus);
  afterArrival(returnToPlace);
  afterArrival(returnFromAside);
})();
