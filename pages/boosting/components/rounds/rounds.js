// Boosting a round at a time. Python sends every step, so playing needs no answer from it.
import { legendKey } from "../../../toolkit/js/chart.js";
import { classColour, html, set } from "../../../toolkit/js/dom.js";
import { fill } from "../../../toolkit/js/format.js";
import { player } from "../../../tree/components/tree/player.js";
import { panel } from "./panel.js";
import { table } from "./table.js";

const CLASSES_IN_KEY = 6;

/** @param {import("./types.js").Data} data */
function legend({ classes, steps, note, texts }) {
  const keys = classes.slice(0, CLASSES_IN_KEY).map((name, code) => set(legendKey({ shape: code, hasLine: false }, name), { style: `--series:${classColour(code)}` }));
  const hasRings = steps[1].panels[0].ringed !== undefined;
  return [
    ...keys,
    classes.length > keys.length && fill(texts.more_classes, { count: classes.length - keys.length }),
    hasRings && legendKey({ class: "rounds-ring", shape: 0, hasLine: false }, texts.ringed),
    note,
  ].flatMap((entry) => (entry ? html("span", {}, entry) : []));
}

/**
 * @param {HTMLElement} root
 * @param {import("../../../toolkit/js/host.js").Send | null} send
 */
export function mount(root, send) {
  /** @type {import("./types.js").Data} */
  let data;
  /** @param {number | null} dot */
  const light = (dot) => [...panels, rows].forEach((part) => part.light(dot));
  const [panels, rows] = [[panel(light), panel(light)], table(light)];
  const steps = player((_, settled) => {
    draw();
    if (settled) send?.({ [data.setting]: steps.shown() });
  });
  const [title, key] = [html("h3", { "aria-live": "polite", "data-role": "round-title" }), html("div", { class: "tl-row rounds-key" })];
  const working = html("div", { class: "rounds-working", "data-role": "round-working", tabindex: 0 });
  const main = html("div", { class: "rounds-main" }, steps.element, html("div", { class: "rounds-panels" }, ...panels.map((each) => each.element)), key);
  root.append(html("div", { class: "rounds-frame" }, html("div", { class: "rounds" }, main, html("div", { class: "rounds-side" }, html("div", { class: "tl-card" }, title, working), rows.element))));

  // A presenter's clicker plays the rounds, and goes on to the next slide after the last.
  root.addEventListener("tl-advance", (event) => data && steps.advance() && event.preventDefault());

  function draw() {
    const step = Math.min(steps.shown(), data.steps.length - 1);
    title.textContent = data.steps[step].title;
    working.innerHTML = data.workings[Math.ceil(step / 2)];
    working.toggleAttribute("data-fitting", step % 2 === 1);
    rows.draw(data.table, step);
    panels.forEach((each, at) => each.draw(data, data.steps[step].panels[at]));
  }

  return {
    /** @param {import("./types.js").Data} next */
    update(next) {
      data = next;
      key.replaceChildren(...legend(data));
      steps.update(data.player);
      draw();
    },
    destroy: () => [steps, ...panels].forEach((part) => part.destroy()),
  };
}
