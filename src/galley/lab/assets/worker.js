// A thread that runs a lab, so that a lab that never returns cannot freeze the page.
/* exported LabWorker */
/* global unpackLabModule, runLabModule */

/** The worker's own code. Its first message is the module, and each later one a LabRequest. */
function serveLab() {
  /**
   * @param {WebAssembly.Module} module
   * @param {LabRequest} request
   * @returns {LabAnswer}
   */
  function run(module, { input, budgetMs }) {
    const start = performance.now();
    let begun = false;
    const { output, failure } = runLabModule(module, input, (line) => {
      self.postMessage({ [begun ? "frame" : "opening"]: JSON.parse(line) });
      begun = true;
      return performance.now() - start < budgetMs;
    });
    if (!output) return { done: true, failure };
    const end = output.lastIndexOf("\0");
    return { done: true, printed: output.slice(0, end), report: JSON.parse(output.slice(end + 1)) };
  }

  /** @type {Promise<WebAssembly.Module> | undefined} */
  let loading;
  self.onmessage = async ({ data }) => {
    try {
      if (loading) return self.postMessage(run(await loading, data));
      await (loading = unpackLabModule(data));
      self.postMessage({ done: true });
    } catch (error) {
      self.postMessage({ done: true, failure: String(error) });
    }
  };
}

class LabWorker {
  static #url = "";
  #thread;
  /** @type {((answer: LabAnswer) => void) | undefined} */
  #settle;

  /** @param {string} packed The lab's module. */
  constructor(packed) {
    const code = `${unpackLabModule}\n${runLabModule}\n(${serveLab})();`;
    LabWorker.#url ||= URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    this.#thread = new Worker(LabWorker.#url);
    this.#thread.onerror = ({ message }) => this.stop({ failure: message || "the worker failed" });
    this.stopped = false;
    this.loaded = this.ask(packed, 60);
  }

  /**
   * Call it again only when the last call has settled.
   * @param {string | LabRequest} message
   * @param {number} seconds
   * @param {(part: LabAnswer) => void} [onPart] Also gets the last.
   * @returns {Promise<LabAnswer>}
   */
  ask(message, seconds, onPart) {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.stop({ timedOut: true }), seconds * 1000);
      this.#settle = (answer) => {
        clearTimeout(timer);
        resolve(answer);
      };
      this.#thread.onmessage = ({ data }) => {
        onPart?.(data);
        if (data.done) this.#settle?.(data);
      };
      this.#thread.postMessage(message);
    });
  }

  /** @param {LabAnswer} answer For the call that is waiting. */
  stop(answer) {
    this.stopped = true;
    this.#thread.onmessage = null;
    this.#thread.terminate();
    this.#settle?.(answer);
  }
}
