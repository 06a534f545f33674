// The report that a lab writes (src/book/lab/report.cpp), and what the page adds to it.

interface LabControl {
  name: string;
  text: string;
  why_idle: string;
}

/** What asked for a run. A button, a link, Reset and the first run are "fresh"; a held handle that keeps still is at "rest". */
type LabCause = "slider" | "choice" | "handle" | "fresh" | "rest";

interface LabFrame {
  shapes: string;
  trail: string;
  readout: string;
}

interface LabAnimation {
  description: string;
  aspect: string;
  view: string;
  fps: string;
  loop: boolean;
  still: number;
  backdrop: string;
  from: number;
  frames: LabFrame[];
  /** Until then its frames are still coming. */
  complete?: boolean;
}

/** What a lab streams when its first frame is ready. */
interface LabOpening {
  controls: LabControl[];
  animation: LabAnimation;
}

/** Where a new film is taken up: playing from its start, at its first or still frame, or as far in as the last. */
type LabCue = "play" | "start" | "still" | "keep";

interface LabReport {
  controls: LabControl[];
  values: string;
  plots: string;
  tables: string;
  animation: LabAnimation | null;
  faults: string[];
}

interface LabRequest {
  input: string;
  budgetMs: number;
}

/** A message from the worker. Only the last of a run is `done`. */
interface LabAnswer {
  opening?: LabOpening;
  frame?: LabFrame;
  done?: boolean;
  printed?: string;
  report?: LabReport;
  failure?: string;
  timedOut?: boolean;
}

/** Both are empty if the run was ended early on request. */
interface LabRun {
  output: string;
  failure: string;
}

/** The `data-lab` attribute of a lab's element. */
interface LabSetup {
  module: string;
  seconds: number;
  strings: [string, string][];
  words: Record<string, string>;
}

interface LabScript extends HTMLScriptElement {
  labModule?: string;
}
