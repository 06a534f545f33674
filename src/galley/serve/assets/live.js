// Added to each page of the preview: reloads it when the site changes, and shows diagnostics.
(() => {
  "use strict";

  /** @typedef {{revision: string, site: string, failed: boolean, diagnostics: string}} Status */

  const shownSite = document.currentScript?.dataset.site;
  const scrollKey = `galley-scroll:${location.pathname}`;

  function reloadInPlace() {
    const unfolded = [...document.querySelectorAll("main details")].map((each) =>
      each.hasAttribute("open"),
    );
    sessionStorage.setItem(scrollKey, JSON.stringify({ top: scrollY, unfolded }));
    history.scrollRestoration = "manual";
    location.reload();
  }

  function restorePlace() {
    const saved = sessionStorage.getItem(scrollKey);
    if (saved === null) return;
    sessionStorage.removeItem(scrollKey);
    /** @type {{top: number, unfolded: boolean[]}} */
    const { top, unfolded } = JSON.parse(saved);
    document.querySelectorAll("main details").forEach((each, index) => {
      if (unfolded[index]) each.setAttribute("open", "");
    });
    const scroll = () => scrollTo({ top, behavior: "instant" });
    scroll();
    // Fonts and images move the text, and the browser may jump to the address's fragment.
    addEventListener("load", () => {
      scroll();
      history.scrollRestoration = "auto";
    });
  }

  /** @param {Status} status */
  function headline({ failed, site }) {
    if (!failed) return "The build passed, with warnings.";
    return site === "none" ? "The build failed. No build has passed yet." : "The build failed. The page is from the last one that passed.";
  }

  function showStopped() {
    document.getElementById("galley-diagnostics")?.remove();
    const textContent = "The preview has stopped. This page will follow your edits again once you run galley serve.";
    document.body.append(Object.assign(document.createElement("div"), { id: "galley-diagnostics", className: "stopped", role: "status", textContent }));
  }

  /** @param {Status} status */
  function showDiagnostics(status) {
    const { failed, diagnostics } = status;
    document.getElementById("galley-diagnostics")?.remove();
    if (diagnostics === "") return;
    const panel = document.createElement("details");
    panel.id = "galley-diagnostics";
    panel.open = failed;
    panel.classList.toggle("failed", failed);
    const summary = panel.appendChild(document.createElement("summary"));
    summary.textContent = headline(status);
    panel.appendChild(document.createElement("pre")).textContent = diagnostics;
    document.body.append(panel);
  }

  /** @param {number} milliseconds */
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

  async function follow() {
    for (let seen = "", failures = 0; ; ) {
      try {
        // A browser has few connections for one host, so a hidden page holds none open.
        if (document.hidden) await pause(500);
        const reply = await fetch(`/.preview/status?seen=${document.hidden ? "" : seen}`);
        /** @type {Status} */
        const status = await reply.json();
        if (status.site !== shownSite) return reloadInPlace();
        if (status.revision !== seen) showDiagnostics(status);
        seen = status.revision;
        failures = 0;
      } catch {
        // One request also fails when the reader leaves the page.
        if (++failures === 2) showStopped();
        seen = "";
        await pause(1000); // The preview may start again.
      }
    }
  }

  const style = document.head.appendChild(document.createElement("link"));
  style.rel = "stylesheet";
  style.href = "/.preview/live.css";
  restorePlace();
  follow();
})();
