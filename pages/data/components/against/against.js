// A small plot of each feature against the target. Every row is a dot in every plot.
import { pager } from "../sheet/pager.js";
import { placed } from "./placing.js";
import { clamp } from "../../../toolkit/js/axes.js";
import { chart, dots, ruleX } from "../../../toolkit/js/chart.js";
import { classColour, html, set, svg } from "../../../toolkit/js/dom.js";
import { fill } from "../../../toolkit/js/format.js";

/**
 * @typedef {import("./placing.js").Axis} Axis
 * @typedef {{column: number, name: string, gain: string, threshold: number | null, x: Axis, y: Axis}} Panel
 *
 * @typedef {object} Data
 * @property {Panel[]} panels
 * @property {number[] | null} classes Each row's.
 * @property {string} target
 * @property {number} targetColumn
 * @property {string} measure What the gain is a drop in.
 * @property {boolean} opens Whether a click shows a plot enlarged.
 * @property {number} first
 * @property {number} size
 * @property {number} count
 * @property {Record<string, string>} texts
 */

/** @type {(canvas: SVGSVGElement, panel: Panel, data: Data) => void} */
function draw(canvas, panel, { classes, texts }) {
  const [x, y] = [placed(panel.x, texts.gap), placed(panel.y, texts.gap)];
  const { width, height } = canvas.getBoundingClientRect();
  const r = clamp(Math.sqrt((width * height) / x.at.length) / 85, 0.1, 0.45);
  /** @type {(at: number[], code: number) => number[]} */
  const of = (at, code) => at.filter((_, row) => classes?.[row] === code);
  const groups = classes
    ? [...new Set(classes)].map((code) => dots(of(x.at, code), of(y.at, code), { r, shape: code, style: `--series:${classColour(code)}` }))
    : [dots(x.at, y.at, { r })];
  const threshold = panel.threshold !== null && ruleX(panel.threshold, { class: "against-threshold" });
  chart(canvas, { x: x.axis(panel.x.isDate ? 2.5 : 3), y: y.axis(3), marks: [...groups, threshold] });
}

/**
 * @param {HTMLElement} root
 * @param {import("../../../toolkit/js/host.js").Send | null} send
 */
export function mount(root, send) {
  const [grid, foot] = [html("div", { class: "against-grid" }), html("div", { class: "against-foot" })];
  root.append(html("div", { class: "against" }, grid, foot));

  /** @param {Data} data */
  function update(data) {
    const { panels, texts, target, measure } = data;
    const canvases = panels.map(({ name }) => svg("svg", { role: "img", "aria-label": fill(texts.alt, { name, target }) }));
    const cards = panels.map(({ column, name, gain }, at) => {
      const heading = html("span", { class: "against-heading" }, html("b", { title: name }, name), html("span", {}, fill(texts.gains, { gain })));
      const onclick = () => send?.({ data_x: column, data_y: data.targetColumn, data_tab: "pairs" });
      const card = send && data.opens ? html("button", { onclick }) : html("div");
      card.append(heading, canvases[at]);
      return set(card, { class: "against-card", "data-role": "feature" });
    });
    const rows = Math.min(3, Math.ceil(Math.sqrt(panels.length / 2.25)));
    set(grid, { style: `--across:${Math.ceil(panels.length / rows)}` }).replaceChildren(...cards);
    const turn = pager(data, send && ((first) => send({ data_feature: first })));
    foot.replaceChildren(html("span", {}, fill(texts.key, { target, measure })), turn ?? "");
    panels.forEach((panel, at) => draw(canvases[at], panel, data));
  }

  return { update };
}
