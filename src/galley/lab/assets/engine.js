// Runs one lab, hands on its frames as they come, and gives up a run that is no longer wanted.
/* exported LabEngine */
/* global LabWorker */

class LabEngine {
  /** A run that ends within this time is never given up. A brief run ends itself sooner. */
  static #patienceMs = 40;
  static #briefMs = 20;
  /** A browser may let a stopped worker compute for a while, so they must not pile up. */
  static #betweenStopsMs = 250;

  /** @type {LabWorker | undefined} */
  #worker;
  /**
   * A busy worker hears no message and can only be stopped, so a slow lab keeps a second one ready.
   * @type {LabWorker | undefined}
   */
  #spare;
  /** @type {{start: number, brief: boolean} | undefined} */
  #current;
  #lastStop = -Infinity;
  #stopTimer = 0;
  #packed = "";
  #url;
  #setup;

  /**
   * @param {URL} url The script that holds the module.
   * @param {LabSetup} setup
   */
  constructor(url, setup) {
    this.#url = url;
    this.#setup = setup;
  }

  /**
   * Rejects with a message for the reader. Call it again only when the last call has settled.
   * @param {[string, string][]} settings
   * @param {boolean} brief Whether the run may end early, once it has given its first frame.
   * @param {(film: LabAnimation, controls: LabControl[]) => void} onFrames Gets one film, as it grows.
   * @returns {Promise<LabAnswer>} Without a report if the run ended early or was given up.
   */
  async run(settings, brief, onFrames) {
    const { strings, seconds, words } = this.#setup;
    const fields = [
      ...settings.flatMap((pair) => ["set", ...pair]),
      ...strings.flatMap((pair) => ["string", ...pair]),
      ...["want", "stream", ""],
    ];
    const request = { input: fields.map((field) => `${field}\0`).join(""), budgetMs: brief ? LabEngine.#briefMs : Infinity };
    const worker = await this.#ready();
    this.#current = { start: performance.now(), brief };
    const spareTimer = setTimeout(() => (this.#spare ??= new LabWorker(this.#packed)), LabEngine.#patienceMs);

    /** @type {LabOpening | undefined} */
    let begun;
    const answer = await worker.ask(request, seconds, ({ opening, frame }) => {
      begun ??= opening;
      if (frame) begun?.animation.frames.push(frame);
      if (begun && (opening || frame)) onFrames(begun.animation, begun.controls);
    });
    this.#current = undefined;
    clearTimeout(spareTimer);
    clearTimeout(this.#stopTimer);
    if (answer.timedOut) throw new Error(words.endless);
    if (answer.failure) throw new Error(`${words.stopped} (${answer.failure})`);

    const { report } = answer;
    if (report?.animation) {
      const frames = (begun?.animation.frames ?? []).slice(0, report.animation.from).concat(report.animation.frames);
      report.animation = Object.assign(begun?.animation ?? {}, report.animation, { frames, complete: true });
    }
    return answer;
  }

  /**
   * Gives up the run in progress, unless it ends soon.
   * @param {number} delayMs It gets at least this long. A later call starts that time again.
   */
  abandon(delayMs) {
    clearTimeout(this.#stopTimer);
    if (!this.#current) return;
    const { start, brief } = this.#current;
    const due = Math.max(start + LabEngine.#patienceMs * (brief ? 4 : 1), this.#lastStop + LabEngine.#betweenStopsMs);
    const stop = () => {
      this.#lastStop = performance.now();
      this.#worker?.stop({});
    };
    this.#stopTimer = setTimeout(stop, Math.max(due - performance.now(), delayMs));
  }

  async #ready() {
    try {
      this.#packed ||= await this.#download();
      if (!this.#worker || this.#worker.stopped) {
        this.#worker = this.#spare ?? new LabWorker(this.#packed);
        this.#spare = undefined;
      }
      const { failure, timedOut } = await this.#worker.loaded;
      if (failure || timedOut) throw new Error(failure);
      return this.#worker;
    } catch (error) {
      this.#worker?.stop({});
      throw new Error(this.#setup.words.unavailable, { cause: error });
    }
  }

  /** @returns {Promise<string>} */
  #download() {
    return new Promise((resolve, reject) => {
      /** @type {LabScript} */
      const script = document.createElement("script");
      script.src = this.#url.href;
      script.onload = () => resolve(script.labModule ?? "");
      script.onerror = reject;
      document.head.append(script);
    });
  }
}
