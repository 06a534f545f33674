// The report that a lab writes (src/book/lab/main.cpp), and what the page adds to it.

interface LabControl {
  name: string;
  text: string;
  why_idle: string;
}

/** What asked for a run. A button, a link, Reset and the first run are "fresh". */
type LabCause = "slider" | "choice" | "handle" | "fresh";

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
  frames: LabFrame[];
}

interface LabReport {
  controls: LabControl[];
  values: string;
  plots: string;
  tables: string;
  animation: LabAnimation | null;
  faults: string[];
}

/** `failure` is empty if the lab ran to its end. */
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
