// Brings the labs of a page to life. The lab computes, formats and draws; this only shows the result.
/* global LabControls, LabEngine, LabPlayer, labPart */

const labFolder = /** @type {HTMLScriptElement} */ (document.currentScript).src;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Its element's `data-state` is still, running, ready or failed; each result fires `lab-update`.
 * `data-settings` is the query that sets it as it stands, and the event `lab-set` takes such a query.
 */
class Lab {
  #root;
  #controls;
  #engine;
  #words;
  /** @type {LabPlayer | undefined} */
  #player;
  /** What each part shows, so that one that has not changed keeps its focus and scroll. */
  #contents = new Map();
  #running = false;
  #outdated = false;
  #replay = false;
  #announcement = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    /** @type {LabSetup} */
    const setup = JSON.parse(root.dataset.lab ?? "");
    this.#root = root;
    this.#words = setup.words;
    this.#controls = new LabControls(root, setup.words, (cause) => this.#update(cause === "fresh" || cause === "handle"), () => this.#update(true));
    this.#engine = new LabEngine(new URL(setup.module, labFolder), setup);
    const film = labPart(root, "film");
    if (film) this.#player = new LabPlayer(film, setup.words, () => this.#announce());

    this.#listen();
    const watcher = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      if (root.dataset.state === "still") this.#update(true);
    });
    watcher.observe(root);
  }

  /**
   * Sets the controls that `query` names, and puts the others back to their defaults.
   * @param {string} query
   */
  set(query) {
    this.#controls.set(query);
    this.#update(true);
  }

  #listen() {
    labPart(this.#root, "reset").onclick = () => this.#reset();
    this.#root.addEventListener("lab-set", (event) => this.set(/** @type {CustomEvent<string>} */ (event).detail));
    addEventListener("beforeprint", () => this.#player?.ready && this.#player.showStill());
  }

  #reset() {
    this.#player?.resetSpeed();
    this.set("");
    if (linkedLab()?.root === this.#root) history.replaceState(history.state, "", `#${this.#root.id}`);
  }

  /**
   * Of the changes that come during a run, only the last is run.
   * @param {boolean} replay Whether to play even if the reader has paused.
   */
  async #update(replay) {
    this.#root.dataset.settings = this.#controls.settings.map((setting) => setting.map(encodeURIComponent).join("=")).join("&");
    this.#replay ||= replay;
    this.#outdated = true;
    if (this.#running) return;
    this.#running = true;
    this.#root.dataset.state = "running";
    let message = "";
    while (this.#outdated) {
      this.#outdated = false;
      message = await this.#runOnce();
    }
    this.#running = false;
    labPart(this.#root, "message").textContent = message;
    this.#root.dataset.state = message ? "failed" : "ready";
    this.#root.dispatchEvent(new Event("lab-update"));
    this.#announce();
  }

  /** @returns {Promise<string>} What went wrong, if anything. */
  async #runOnce() {
    try {
      const { printed, report } = await this.#engine.run(this.#controls.settings);
      this.#show(printed, report);
      return report.faults.length > 0 ? `${this.#words.fault} (${report.faults.join("; ")})` : "";
    } catch (error) {
      this.#controls.showUnformatted();
      return error instanceof Error ? error.message : String(error);
    }
  }

  /**
   * @param {string} printed
   * @param {LabReport} report
   */
  #show(printed, report) {
    this.#controls.show(report.controls);
    // Until a button or link starts afresh, the results may grow but not shrink, so that the page
    // does not bob while a slider is dragged.
    const body = labPart(this.#root, "results");
    body.style.minHeight = this.#replay ? "" : `${body.getBoundingClientRect().height}px`;
    this.#fill("values", report.values);
    this.#fill("plots", report.plots);
    this.#fill("tables", report.tables);
    labPart(this.#root, "output").textContent = printed;

    const paused = this.#player?.held && !this.#replay;
    this.#player?.load(report.animation, this.#controls.aiming ? "start" : paused ? "stay" : reducedMotion.matches ? "still" : "play");
    this.#replay &&= this.#outdated;
  }

  /**
   * @param {string} name
   * @param {string} html
   */
  #fill(name, html) {
    if (this.#contents.get(name) === html) return;
    this.#contents.set(name, html);
    labPart(this.#root, name).innerHTML = html;
  }

  /** Tells a screen reader the read-outs once they have settled, if the reader is in this lab. */
  #announce() {
    clearTimeout(this.#announcement);
    this.#announcement = setTimeout(() => {
      if (!this.#root.contains(document.activeElement)) return;
      const lines = this.#player?.playing ? ".lab-values > div" : ".lab-readout > div";
      labPart(this.#root, "status").textContent = [...this.#root.querySelectorAll(lines)]
        .map((line) => [...line.children].map((part) => part.textContent).join(" "))
        .join(". ");
    }, 500);
  }

  /** Lets the results find their height again, after the page has changed its width. */
  relax() {
    labPart(this.#root, "results").style.minHeight = "";
  }
}

const labs = new Map(
  [...document.querySelectorAll(".lab[data-lab]")].map((root) => [
    root.id,
    new Lab(/** @type {HTMLElement} */ (root)),
  ]),
);

/** The lab and settings in a fragment such as "#plate?speed=12". */
function linkedLab() {
  const [, escaped, query] = /^#([^?]+)\?(.*)$/.exec(location.hash) ?? [];
  const root = document.getElementById(new URLSearchParams(`id=${escaped ?? ""}`).get("id") ?? "");
  return root && labs.has(root.id) ? { root, query } : undefined;
}

function followLabLink() {
  const { root, query = "" } = linkedLab() ?? {};
  if (!root) return;
  labs.get(root.id)?.set(query);
  root.scrollIntoView();
  root.focus({ preventScroll: true });
}

// An entry of the history that was visited before has a state, and comes back as the reader left it.
// That is noted on arrival: by the time of `hashchange`, a new entry may have been given one too.
let revisited = history.state !== null;
addEventListener("popstate", ({ state }) => (revisited = state !== null));
addEventListener("hashchange", () => revisited || followLabLink());
addEventListener("click", ({ target }) => {
  // A link to the address that the page already has fires no hashchange.
  const link = target instanceof Element ? target.closest("a") : null;
  if (link?.href === location.href) followLabLink();
});
addEventListener("resize", () => labs.forEach((lab) => lab.relax()));

if (!revisited) followLabLink();
