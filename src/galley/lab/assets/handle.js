// A point that the reader drags in a lab's picture, or moves with the arrow keys.
/* exported LabHandle */

/** The positions of a handle along one axis. */
class LabTrack {
  /** @param {string[]} numbers Its min, max and step, as the lab wrote them. */
  constructor(numbers) {
    const [min, max, step] = numbers.map(Number);
    this.min = min;
    this.max = max;
    this.step = step;
    this.steps = Math.round((this.max - this.min) / this.step);
    const exponent = numbers.join().includes("e");
    this.decimals = exponent ? undefined : Math.max(...numbers.map((text) => text.split(".")[1]?.length ?? 0));
  }

  /**
   * The nearest position, as a link writes it.
   * @param {number} wanted
   */
  snap(wanted) {
    const steps = Math.min(Math.max(Math.round((wanted - this.min) / this.step), 0), this.steps);
    const position = this.min + steps * this.step;
    return String(this.decimals === undefined ? position : Number(position.toFixed(this.decimals)));
  }
}

class LabHandle {
  /** @type {Record<string, number[]>} */
  static #arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
  static #stepsWithShift = 10;

  #tracks;
  #position = ["", ""];
  #onMove;
  /**
   * Where the drag began. The picture's scale is kept from then, since it may follow the handle.
   * @type {{pointer: number, x: number, y: number, from: number[], scale: number} | undefined}
   */
  #drag;

  /**
   * @param {HTMLElement} element
   * @param {() => void} onMove
   * @param {() => void} onHold Called when `dragged` changes.
   */
  constructor(element, onMove, onHold) {
    const { name = "", min = "", max = "", step = "" } = element.dataset;
    this.element = element;
    this.name = name;
    this.#onMove = onMove;
    this.#tracks = [0, 1].map((axis) => new LabTrack([min, max, step].map((pair) => pair.split(",")[axis])));
    element.setAttribute("role", "slider");
    element.tabIndex = 0;
    this.set("");

    // As other controls do when a move is over. The page's history listens for it.
    const commit = () => element.dispatchEvent(new Event("change", { bubbles: true }));
    element.onkeyup = commit;
    element.onkeydown = (event) => this.#press(event);
    element.onpointermove = (event) => this.#follow(event);
    element.onpointerdown = (event) => {
      if (event.button !== 0 || this.#drag) return;
      this.#grab(event);
      onHold();
    };
    element.onlostpointercapture = ({ pointerId }) => {
      if (pointerId !== this.#drag?.pointer) return;
      this.#drag = undefined;
      element.removeAttribute("data-dragged");
      onHold();
      commit();
    };
  }

  get value() {
    return this.#position.join(",");
  }

  get dragged() {
    return this.#drag !== undefined;
  }

  /** @param {string} setting "1.5,0.2". Anything but two numbers puts it back to its start. */
  set(setting) {
    const numbers = (/** @type {string} */ pair) => pair.split(",").map(Number.parseFloat);
    const wanted = numbers(setting);
    this.#place(wanted.length === 2 && wanted.every(Number.isFinite) ? wanted : numbers(this.element.dataset.start ?? ""));
  }

  /** @param {number[]} wanted */
  #place(wanted) {
    this.#position = this.#tracks.map((track, axis) => track.snap(wanted[axis]));
    this.element.style.setProperty("--lab-x", this.#position[0]);
    this.element.style.setProperty("--lab-y", this.#position[1]);
    // A slider has one number. Screen readers say `aria-valuetext`, which has both.
    const axis = this.#tracks[0].steps > 0 ? 0 : 1;
    this.element.ariaValueMin = String(this.#tracks[axis].min);
    this.element.ariaValueMax = String(this.#tracks[axis].max);
    this.element.ariaValueNow = this.#position[axis];
  }

  /** @param {number[]} wanted */
  #move(wanted) {
    const before = this.value;
    this.#place(wanted);
    if (this.value !== before) this.#onMove();
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    const view = /** @type {HTMLElement} */ (this.element.parentElement);
    const [left, right] = ["--lab-left", "--lab-right"].map((side) => Number(view.style.getPropertyValue(side)));
    const scale = (right - left) / view.getBoundingClientRect().width;
    this.#drag = { pointer: event.pointerId, x: event.clientX, y: event.clientY, from: this.#position.map(Number), scale };
    this.element.setPointerCapture(event.pointerId);
    this.element.toggleAttribute("data-dragged", true);
    this.element.focus({ preventScroll: true });
  }

  /** @param {PointerEvent} event */
  #follow({ pointerId, clientX, clientY }) {
    if (pointerId !== this.#drag?.pointer) return;
    const { x, y, from, scale } = this.#drag;
    this.#move([from[0] + (clientX - x) * scale, from[1] - (clientY - y) * scale]);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const arrow = LabHandle.#arrows[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const steps = event.shiftKey ? LabHandle.#stepsWithShift : 1;
    // With one axis fixed, every arrow moves it along the other, as on a slider.
    const way = this.#tracks.some((track) => track.steps === 0) ? [0, 1].map(() => arrow[0] + arrow[1]) : arrow;
    this.#move(this.#tracks.map((track, axis) => Number(this.#position[axis]) + way[axis] * steps * track.step));
  }
}
