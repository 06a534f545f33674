// Shows the frames of a lab's animation, which come ready drawn, and may still be coming.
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
  /** Of the last film that was complete: the best guess at the length of one that is not. */
  #length = 0;
  /** Whether it stands at the still frame, or will once that is known. */
  #atStill = true;
  /** Whether the position is in the frames of the film before, until this one's length is known. */
  #borrowed = false;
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
    this.#length = Number(this.#seek.max);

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
   * Call it whenever a film has grown. The last film stays until this one has the frame to show.
   * @param {LabAnimation | null} film
   * @param {LabCue} cue
   * @returns {boolean} Whether the film is shown.
   */
  offer(film, cue) {
    this.#root.hidden = !film;
    if (!film) {
      this.#film = null;
      this.#setPlaying(false);
      return true;
    }
    const isNew = film !== this.#film;
    if (isNew && !this.#reaches(film, cue)) return false;
    this.#film = film;
    if (isNew || film.complete) this.#drawScene(film);
    if (isNew) {
      this.#borrowed = cue === "keep";
      this.#takeUp(cue);
    }
    if (film.complete) this.#complete(film);
    this.#show();
    if (isNew) this.#root.dispatchEvent(new Event("lab-film", { bubbles: true }));
    return true;
  }

  /** @param {LabCue} cue For the film that is shown. */
  cue(cue) {
    if (!this.#film) return;
    this.#takeUp(cue);
    this.#show();
  }

  /** The run has failed, so no more frames will come. */
  giveUp() {
    if (this.#film && !this.#film.complete) this.offer(Object.assign(this.#film, { complete: true }), "keep");
  }

  play() {
    if (this.#atEnd()) this.#position = 0;
    this.held = this.#atStill = false;
    this.#show();
    this.#setPlaying(true);
  }

  resetSpeed() {
    labPart(this.#root, "slow").setAttribute("aria-pressed", "false");
  }

  get playing() {
    return this.#playing;
  }

  #isSlow() {
    return labPart(this.#root, "slow").getAttribute("aria-pressed") === "true";
  }

  #atEnd() {
    return this.#film?.complete === true && this.#shown + 1 >= this.#film.frames.length;
  }

  /**
   * @param {LabAnimation} film
   * @param {LabCue} cue
   */
  #reaches(film, cue) {
    if (film.complete || cue === "play" || cue === "start") return true;
    return cue === "keep" && !this.#atStill && film.frames.length > this.#position + 1 && !this.#atEnd();
  }

  /** @param {LabAnimation} film */
  #drawScene(film) {
    this.#root.style.setProperty("--lab-aspect", film.aspect);
    labPart(this.#root, "view").setAttribute("style", film.view);
    labPart(this.#root, "stage").setAttribute("aria-label", film.description || this.#words.scene);
    labPart(this.#root, "backdrop").innerHTML = film.backdrop;
    // The lines of later frames are not known yet, and what is below must not move up meanwhile.
    const readout = labPart(this.#root, "frame-readout");
    readout.style.minHeight = film.complete ? "" : readout.style.minHeight || `${readout.getBoundingClientRect().height}px`;
    for (const input of this.#root.querySelectorAll(":disabled")) input.removeAttribute("disabled");
    this.#shown = -1;
  }

  /** @param {LabCue} cue */
  #takeUp(cue) {
    if (cue === "keep") return;
    this.#position = 0;
    this.#atStill = cue === "still";
    this.held = this.#borrowed = false;
    this.#setPlaying(cue === "play");
  }

  /** @param {LabAnimation} film */
  #complete({ frames }) {
    const [last, lastBefore] = [frames.length - 1, this.#length - 1];
    if (this.#borrowed) this.#position = this.#position >= lastBefore ? last : (this.#position * last) / lastBefore;
    this.#borrowed = false;
    this.#length = frames.length;
    if (last === 0) this.#setPlaying(false);
  }

  /** @param {number} index */
  #hold(index) {
    this.held = true;
    this.#atStill = this.#borrowed = false;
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
    const { fps, frames, loop, complete } = this.#film;
    // After a stall or a hidden tab, go on from where the reader left off.
    const seconds = Math.min((time - (this.#lastTime ?? time)) / 1000, 0.1);
    this.#lastTime = time;
    this.#position += seconds * Number(fps) * (this.#isSlow() ? LabPlayer.#slowMotion : 1);
    if (loop && complete) this.#position %= frames.length;
    this.#show();
    if (!loop && this.#atEnd()) return this.#setPlaying(false);
    this.#request = requestAnimationFrame(this.#tick);
  };

  #show() {
    if (!this.#film) return;
    const { frames, still, complete } = this.#film;
    if (this.#atStill && complete) this.#position = still;
    // Play waits for frames that have not come.
    if (this.#position >= frames.length) this.#position = frames.length - 1;
    const index = Math.floor(this.#position);
    if (index === this.#shown) return;

    const trails = labPart(this.#root, "trails");
    const first = index < this.#shown ? 0 : this.#shown + 1;
    if (first === 0) trails.replaceChildren();
    const added = frames.slice(first, index + 1).map((frame) => frame.trail);
    trails.insertAdjacentHTML("beforeend", added.join(""));
    labPart(this.#root, "shapes").innerHTML = frames[index].shapes;
    labPart(this.#root, "frame-readout").innerHTML = frames[index].readout;
    this.#seek.max = String(complete ? frames.length : Math.max(frames.length, this.#length));
    labPart(this.#root, "count").textContent = `${index + 1} / ${complete ? frames.length : "…"}`;
    this.#seek.value = String(index + 1);
    this.#shown = index;
  }
}
