// What only the browser can do for the frame around a page.
import { html } from "../../../toolkit/js/dom.js";
import { followTop, ignoreOwnReports, managePopoverFocus, markSlowRuns, preloadPlotly } from "../../../toolkit/js/streamlit.js";

// Once for the whole visit, and last in the document, so that it wins ties with Streamlit's rules.
const href = new URL("../../../style.css", import.meta.url).href;
document.body.append(html("link", { rel: "stylesheet", href }));
managePopoverFocus();
markSlowRuns();
ignoreOwnReports();
followTop();
preloadPlotly();

const PRELOAD_MS = 200; // the pictures on show come first
const preloaded = new Set();

/**
 * Otherwise a tab's first picture would wait for its modules, one level of imports after another.
 * @param {string[]} topics
 */
async function preloadModules(topics) {
  const folder = new URL("../../../", import.meta.url);
  /** @type {string[]} */
  const paths = await fetch(new URL("modules.json", folder)).then((reply) => reply.json(), () => []);
  const wanted = paths.filter((path) => [...topics, "prediction"].includes(path.split("/")[0]));
  document.head.append(...wanted.map((path) => html("link", { rel: "modulepreload", fetchpriority: "low", href: new URL(path, folder).href })));
}

/**
 * @param {HTMLElement} root
 * @param {import("../../../toolkit/js/host.js").Send | null} send
 * @returns {import("../../../toolkit/js/host.js").Picture}
 */
export function mount(root, send) {
  const page = root.ownerDocument.documentElement;
  let isPresenting = page.classList.contains("tl-presenting");
  /** @param {KeyboardEvent} event */
  const leave = (event) => {
    if (event.key === "Escape" && isPresenting && !event.defaultPrevented) send?.({ present: null });
  };
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("keydown", leave, { signal });
  // In full screen the browser keeps Escape to itself.
  const leftFullScreen = () => !document.fullscreenElement && isPresenting && send?.({ present: null });
  document.addEventListener("fullscreenchange", leftFullScreen, { signal });
  return {
    /** @param {{language: string, presenting: boolean, group: string, topics: string[]}} data */
    update(data) {
      // Screen readers choose a voice by this, and browsers the Chinese forms of shared characters.
      page.lang = data.language;
      page.dataset.group = data.group;
      if (!preloaded.has(data.group)) setTimeout(preloadModules, PRELOAD_MS, data.topics);
      preloaded.add(data.group);
      page.classList.toggle("tl-presenting", data.presenting);
      if (data.presenting === isPresenting) return;
      isPresenting = data.presenting;
      // It is refused unless a click led here, as when a link asks for Present.
      if (isPresenting) page.requestFullscreen?.().catch(() => {});
      else if (document.fullscreenElement) document.exitFullscreen();
    },
    destroy: () => listening.abort(),
  };
}
