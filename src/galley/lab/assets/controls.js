// The controls of a lab: what they are set to, and what the lab says about them.
/* exported LabControls */
/* global LabHandle, labPart */

class LabControls {
  #form;
  #handles;
  #words;
  /** @type {Map<string, number>} */
  #presses = new Map();

  /**
   * @param {HTMLElement} root
   * @param {Record<string, string>} words
   * @param {(cause: LabCause) => void} onChange
   * @param {() => void} onHold Called when `aiming` may have changed.
   */
  constructor(root, words, onChange, onHold) {
    this.#form = /** @type {HTMLFormElement} */ (labPart(root, "controls"));
    this.#words = words;
    this.#handles = [...root.querySelectorAll(".lab-handle")].map(
      (element) => new LabHandle(/** @type {HTMLElement} */ (element), () => onChange("handle"), onHold),
    );
    for (const input of this.#form.querySelectorAll(":disabled")) input.removeAttribute("disabled");
    this.#form.oninput = ({ target }) => onChange(/** @type {HTMLInputElement} */ (target).type === "range" ? "slider" : "choice");
    this.#form.onsubmit = (event) => event.preventDefault();
    for (const button of this.#inputs().filter((input) => input.type === "button")) {
      const name = button.dataset.name ?? "";
      button.onclick = () => {
        this.#presses.set(name, (this.#presses.get(name) ?? 0) + 1);
        onChange("fresh");
      };
    }
  }

  /** Whether a handle is being dragged. */
  get aiming() {
    return this.#handles.some((handle) => handle.dragged);
  }

  /** @returns {[string, string][]} */
  get settings() {
    const inputs = this.#inputs()
      .filter((input) => input.type !== "radio" || input.checked)
      .map(({ type, value, dataset: { name = "" } }) => ({
        name,
        value: type === "button" ? String(this.#presses.get(name) ?? 0) : value,
      }));
    return [...inputs, ...this.#handles].map(({ name, value }) => [name, value]);
  }

  /**
   * Sets the controls that `query` names, and puts the others back to their defaults.
   * @param {string} query
   */
  set(query) {
    // A control may be called "reset", which would hide the form's method.
    HTMLFormElement.prototype.reset.call(this.#form);
    this.#presses.clear();
    const settings = new URLSearchParams(query.replaceAll("+", "%2B"));
    for (const [name, setting] of settings) {
      for (const input of this.#inputs().filter((each) => each.dataset.name === name)) {
        if (input.type === "range") input.value = setting;
        if (input.type === "radio" && input.value === setting) input.checked = true;
        if (input.type === "button") this.#presses.set(name, Number.parseInt(setting) || 0);
      }
    }
    for (const handle of this.#handles) handle.set(settings.get(handle.name) ?? "");
  }

  /** @param {{name: string, text: string}[]} controls As a run describes them. */
  showSettings(controls) {
    for (const { name, text } of controls) {
      const { box, grip } = this.#partsOf(name);
      box?.querySelector(".lab-setting")?.replaceChildren(text);
      (grip ?? box?.querySelector("[type=range]"))?.setAttribute("aria-valuetext", text);
    }
  }

  /** @param {LabControl[]} controls As a run describes them at its end. */
  showReasons(controls) {
    for (const { name, why_idle: why } of controls) {
      const { box, grip } = this.#partsOf(name);
      if (!box) continue;
      for (const part of [box, grip]) part?.toggleAttribute("data-idle", why !== "");
      labPart(box, "why").textContent = why;
      const description = why || (grip ? this.#words.handle : "");
      for (const input of grip ? [grip] : box.querySelectorAll("input, button")) {
        if (description) input.setAttribute("aria-description", description);
        else input.removeAttribute("aria-description");
      }
    }
  }

  /** For a run that stopped before it had described them. */
  showUnformatted() {
    const controls = this.settings.map(([name, text]) => ({ name, text, why_idle: "" }));
    this.showSettings(controls);
    this.showReasons(controls);
  }

  /** @param {string} name */
  #partsOf(name) {
    const box = this.#form.querySelector(`[data-control="${CSS.escape(name)}"]`);
    return { box, grip: this.#handles.find((handle) => handle.name === name)?.element };
  }

  #inputs() {
    return /** @type {HTMLInputElement[]} */ ([...this.#form.querySelectorAll("input[data-name], button[data-name]")]);
  }
}
