// All the JavaScript that knows Streamlit's DOM. streamlit.css holds all the CSS that does.

const APP = '[data-testid="stApp"]';
const POPOVER_BUTTON = '[data-testid="stPopoverButton"]';
const POPOVER = '[data-testid="stPopoverBody"]';
const SCRIPT = "data-test-script-state";
const CONNECTION = "data-test-connection-state";

/** Copies Streamlit's theme to the root. Popovers lie outside the app's element, which has it. */
export function followTheme() {
  const isDark = getComputedStyle(document.querySelector(APP) ?? document.body).colorScheme === "dark";
  document.documentElement.classList.toggle("tl-dark", isDark);
  document.documentElement.classList.toggle("tl-light", !isDark);
}

/** Moves the focus into a popover that opens, and back to its button when it closes. */
export function managePopoverFocus() {
  /** @param {HTMLElement} button */
  function toggled(button) {
    const popover = [...document.querySelectorAll(POPOVER)].at(-1);
    if (button.ariaExpanded === "true" && popover instanceof HTMLElement) {
      popover.tabIndex = -1;
      popover.onkeydown = (event) => wrapTab(popover, event);
      if (!popover.contains(document.activeElement)) popover.focus({ preventScroll: true });
    } else if (document.activeElement?.contains(button)) {
      button.focus({ preventScroll: true }); // no other control has taken the focus
    }
  }
  new MutationObserver((changes) => {
    for (const { target } of changes) {
      if (target instanceof HTMLElement && target.matches(POPOVER_BUTTON)) {
        requestAnimationFrame(() => toggled(target)); // by then the popover is in its place
      }
    }
  }).observe(document.body, { subtree: true, attributeFilter: ["aria-expanded"] });
}

const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]";

/**
 * A popover is last in the document, so Tab would leave the page from its last control.
 * @param {HTMLElement} popover
 * @param {KeyboardEvent} event
 */
function wrapTab(popover, event) {
  if (event.key !== "Tab") return;
  const stops = [.../** @type {NodeListOf<HTMLElement>} */ (popover.querySelectorAll(CONTROLS))].filter(
    (control) => control.tabIndex >= 0 && control.getClientRects().length && !control.matches(":disabled"),
  );
  if (event.shiftKey) stops.reverse();
  if (event.target !== stops.at(-1) && event.target !== popover) return;
  event.preventDefault();
  stops[0]?.focus();
}

const SLOW_MS = 300;

/** Tells the stylesheet when a run has taken long enough to need a sign of life. */
export function markSlowRuns() {
  const app = document.querySelector(APP) ?? document.body;
  let timer = 0;
  function follow() {
    clearTimeout(timer);
    if (app.getAttribute(SCRIPT) === "notRunning") app.removeAttribute("data-slow");
    else timer = setTimeout(() => app.setAttribute("data-slow", ""), SLOW_MS);
  }
  new MutationObserver(follow).observe(app, { attributeFilter: [SCRIPT] });
  follow();
}

/** With no frame around it, Streamlit is its own host, and checks each report against a long list. */
export function ignoreOwnReports() {
  if (parent !== window) return;
  const post = postMessage.bind(window);
  /** @type {(message: any, ...rest: any[]) => void} */
  window.postMessage = (message, ...rest) => message?.stCommVersion || post(message, ...rest);
}

const SETTLED_MS = 3000;
const LINK_TO_PLOTLY = '[role="menu"] a[href$="/regression"]'; // the page that opens on a figure

/** Its name, which changes with each version, is written in Streamlit's own script. */
async function plotlyAddress() {
  const { src } = /** @type {HTMLScriptElement} */ (document.querySelector('script[src*="static/js/"]'));
  const source = await fetch(src, { cache: "force-cache" }).then((reply) => reply.text(), () => "");
  const [file] = source.match(/PlotlyChart\.[\w-]+\.js/) ?? [];
  return file && new URL(file, src).href;
}

/**
 * Streamlit loads Plotly, which is several megabytes, only as it draws the first figure. Once any
 * page has settled, it is fetched in the background. Running it holds up the page, so that waits
 * until the visitor reaches for a page that needs it.
 */
export function preloadPlotly() {
  setTimeout(async () => {
    const href = await plotlyAddress();
    if (!href) return;
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", fetchPriority: "low", href }));
    addEventListener("pointerover", ({ target }) => target instanceof Element && target.closest(LINK_TO_PLOTLY) && import(href));
  }, SETTLED_MS);
}

/** A Plotly figure is Streamlit's element, so it cannot say for itself that it is the main picture. */
export function markFigure() {
  if (!document.querySelector('[data-role="picture"]')) document.querySelector(".st-key-chart")?.setAttribute("data-role", "picture");
}

/** @param {() => void} reconnected */
export function onReconnect(reconnected) {
  const app = document.querySelector(APP) ?? document.body;
  new MutationObserver(() => app.getAttribute(CONNECTION) === "CONNECTED" && reconnected()).observe(app, {
    attributeFilter: [CONNECTION],
  });
}

/** Streamlit adds a step to the history for a new page, and another for its link. They are one. */
export function oneHistoryStepPerAction() {
  const push = history.pushState.bind(history);
  let hasActed = false;
  for (const type of ["pointerup", "keydown", "click", "change", "drop"]) {
    addEventListener(type, () => (hasActed = true), { capture: true });
  }
  history.pushState = (state, title, url) => {
    const isSamePage = new URL(url ?? "", location.href).pathname === location.pathname;
    if (isSamePage && !(hasActed && location.search)) history.replaceState(state, title, url);
    else push(state, title, url);
    hasActed = false;
  };
}

/** What the view on show has drawn, without the page's head and Streamlit's own controls. */
export function viewParts() {
  const parts = document.querySelectorAll('[class*="st-key-screen-"] :is(.tl, .js-plotly-plot)');
  return [...parts].filter((part) => !part.closest(".st-key-head") && !part.parentElement?.closest(".tl") && part.clientHeight);
}

const MAIN = '[data-testid="stMainBlockContainer"]';

/** Tells the stylesheet where a view's headline ends, since controls and notes may wrap. */
export function measureTop() {
  const block = document.querySelector(MAIN);
  const headline = block?.querySelector(".tl-headline")?.getBoundingClientRect();
  if (!block || !headline) return;
  // A phone scrolls anyway, and its picture should not shrink for that.
  const top = innerWidth < 768 ? null : `${Math.round(headline.bottom - block.getBoundingClientRect().top)}px`;
  const { style } = document.documentElement;
  if (style.getPropertyValue("--top") !== (top ?? "")) style.setProperty("--top", top);
}

export function followTop() {
  new ResizeObserver(() => requestAnimationFrame(measureTop)).observe(document.querySelector(MAIN) ?? document.body);
}
