// Shows the frames of a lab's animation, which come ready drawn.
/* exported LabPlayer, labPart */

/**
 * @param {Element} root
 * @param {string} name
 */
function labPart(root, name) {
  return /** @type {HTMLElement} */ (root.querySelector(`.lab-${name}`));
}

class LabPlayer {
  static #slowMotion = 0.2;

  /** @type {LabAnimation | null} */
  #film = null;
  /** In frames, with the part of a frame that has gone by. */
  #position = 0;
  #shown = -1;
  #playing = false;
  #visible = false;
  #request = 0;
  /** @type {number | undefined} */
  #lastTime;
  #root;
  #seek;
  #words;
  #onRest;

  /** True from the reader's pause, step or seek until the next play. */
  held = false;

  /**
   * @param {HTMLElement} root
   * @param {Record<string, string>} words
   * @param {() => void} onRest Called when the picture comes to a stand.
   */
  constructor(root, words, onRest) {
    this.#root = root;
    this.#words = words;
    this.#onRest = onRest;
    this.#seek = /** @type {HTMLInputElement} */ (labPart(root, "seek"));

    const slow = labPart(root, "slow");
    slow.onclick = () => slow.setAttribute("aria-pressed", String(!this.#isSlow()));
    labPart(root, "play").onclick = () => (this.#playing ? this.#hold(this.#shown) : this.play());
    labPart(root, "back").onclick = () => this.#hold(Math.max(this.#shown - 1, 0));
    labPart(root, "step").onclick = () => this.#hold(this.#atEnd() ? 0 : this.#shown + 1);
    this.#seek.oninput = () => this.#hold(this.#seek.valueAsNumber - 1);

    const watch = (/** @type {IntersectionObserverEntry[]} */ entries) => {
      this.#visible = entries[entries.length - 1].isIntersecting;
      this.#schedule();
    };
    new IntersectionObserver(watch, { threshold: 0.3 }).observe(labPart(root, "stage"));
  }

  /**
   * @param {LabAnimation | null} film
   * @param {"play" | "start" | "still" | "stay"} how Playing, or at its first frame, its still frame or this frame.
   */
  load(film, how) {
    const index = this.#shown;
    this.#film = film;
    this.#shown = -1;
    this.#root.hidden = !film;
    if (!film) return this.#setPlaying(false);

    this.#root.style.setProperty("--lab-aspect", film.aspect);
    labPart(this.#root, "view").setAttribute("style", film.view);
    labPart(this.#root, "stage").setAttribute("aria-label", film.description || this.#words.scene);
    labPart(this.#root, "backdrop").innerHTML = film.backdrop;
    labPart(this.#root, "trails").replaceChildren();
    this.#seek.max = String(film.frames.length);
    for (const input of this.#root.querySelectorAll(":disabled")) input.removeAttribute("disabled");

    this.#position = { play: 0, start: 0, still: film.still, stay: index < 0 ? film.still : index }[how];
    this.#show();
    this.held = how === "stay";
    this.#setPlaying(how === "play" && film.frames.length > 1);
  }

  play() {
    if (this.#atEnd()) this.#position = 0;
    this.held = false;
    this.#show();
    this.#setPlaying(true);
  }

  showStill() {
    this.load(this.#film, "still");
  }

  resetSpeed() {
    labPart(this.#root, "slow").setAttribute("aria-pressed", "false");
  }

  get ready() {
    return this.#film !== null;
  }

  get playing() {
    return this.#playing;
  }

  #isSlow() {
    return labPart(this.#root, "slow").getAttribute("aria-pressed") === "true";
  }

  #atEnd() {
    return this.#shown + 1 >= (this.#film?.frames.length ?? 0);
  }

  /** @param {number} index */
  #hold(index) {
    this.held = true;
    this.#position = index;
    this.#show();
    this.#setPlaying(false);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    this.#root.toggleAttribute("data-playing", playing);
    const button = labPart(this.#root, "play");
    button.title = playing ? this.#words.pause : this.#words.play;
    button.setAttribute("aria-label", button.title);
    this.#schedule();
    if (!playing) this.#onRest();
  }

  /** Time passes only while the picture can be seen. */
  #schedule() {
    cancelAnimationFrame(this.#request);
    this.#lastTime = undefined;
    if (this.#playing && this.#visible) this.#request = requestAnimationFrame(this.#tick);
  }

  /** @param {number} time */
  #tick = (time) => {
    if (!this.#film) return;
    const { fps, frames, loop } = this.#film;
    // After a stall or a hidden tab, go on from where the reader left off.
    const seconds = Math.min((time - (this.#lastTime ?? time)) / 1000, 0.1);
    this.#lastTime = time;
    this.#position += seconds * Number(fps) * (this.#isSlow() ? LabPlayer.#slowMotion : 1);
    if (loop) this.#position %= frames.length;
    this.#show();
    if (!loop && this.#atEnd()) return this.#setPlaying(false);
    this.#request = requestAnimationFrame(this.#tick);
  };

  #show() {
    if (!this.#film) return;
    const { frames } = this.#film;
    const index = Math.min(Math.floor(this.#position), frames.length - 1);
    if (index === this.#shown) return;

    const trails = labPart(this.#root, "trails");
    const first = index < this.#shown ? 0 : this.#shown + 1;
    if (first === 0) trails.replaceChildren();
    const added = frames.slice(first, index + 1).map((frame) => frame.trail);
    trails.insertAdjacentHTML("beforeend", added.join(""));
    labPart(this.#root, "shapes").innerHTML = frames[index].shapes;
    labPart(this.#root, "frame-readout").innerHTML = frames[index].readout;
    labPart(this.#root, "count").textContent = `${index + 1} / ${frames.length}`;
    this.#seek.value = String(index + 1);
    this.#shown = index;
  }
}
