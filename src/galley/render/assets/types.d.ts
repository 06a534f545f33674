// What the site's scripts hand on through the history and from page to page.

/** What the reader has changed on a page. */
interface Reading {
  open: boolean[];
  labs: Record<string, string>;
  /** Where the way back of each footnote leads. */
  mentions?: string[];
  /** Which link or claim was last followed. */
  link?: number;
}

/** The place from which the reader went to a code page or to the reference. */
interface Departure {
  from: string;
  to: string;
  title: string;
  language: string;
  reading: Reading;
  top: number;
  /** How far down the window the link was, unless it is outside the text. */
  linkTop?: number;
}
