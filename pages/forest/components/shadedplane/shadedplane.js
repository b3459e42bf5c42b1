// What an ensemble predicts across a plane: the surer it is of a class, the deeper the colour.
import { drawPlane, outlineOf } from "../forest/plane.js";
import { em, html, set, svg } from "../../../toolkit/js/dom.js";
import { pointOn } from "../../../toolkit/js/drag.js";
import { fill, number, percent } from "../../../toolkit/js/format.js";
import { cellsOf, drawKey, drawPoints, isStaircase, paintGrid } from "../../../tree/components/regions/painting.js";

/**
 * @typedef {import("../forest/plane.js").Grid} Grid
 * @typedef {import("../forest/plane.js").Plane & {grid: Grid, shares?: Grid, readout: string}} Data
 *   `shares` is the winning class's, in per cent.
 */

const [FULL_WASH, NUMERIC_WASH] = [0.46, 0.62];

/** @param {HTMLElement} root */
export function mount(root) {
  const [title, key] = [html("h3"), html("div", { class: "tl-row regions-key" })];
  const canvas = svg("svg", { class: "forest-rest forest-chart", role: "img" });
  const note = html("div", { class: "forest-note", "data-role": "plane-note" });
  const readout = html("span", { class: "shadedplane-readout" });
  root.append(html("div", { class: "forest-panel shadedplane" }, html("header", {}, title, key), canvas, note));

  return {
    /** @param {Data} data */
    update(data) {
      const { grid } = data;
      const [cells, shares] = [cellsOf(grid), data.shares && cellsOf(data.shares)];
      title.textContent = data.title;
      key.replaceChildren(...drawKey(data));
      note.replaceChildren(data.note, readout);
      const placeOf = drawPlane(canvas, data.axes, (size) => {
        const points = drawPoints(data, size, 0.85 * em(canvas));
        if (isStaircase(data)) return [...points, svg("path", { class: "regions-stairs", d: outlineOf(data, grid, size) })];
        const even = 1 / Math.max(2, data.classes.length);
        const image = paintGrid(data, grid, size, (at) => (shares ? (FULL_WASH * (shares[at] / 100 - even)) / (1 - even) : NUMERIC_WASH));
        return [image, svg("path", { class: "forest-border", d: shares && outlineOf(data, grid, size) }), ...points];
      });

      /** @param {PointerEvent} event */
      function describe(event) {
        const [across, up] = placeOf(pointOn(canvas, event));
        if (Math.min(across, up) < 0 || Math.max(across, up) >= 1) return "";
        const at = Math.floor(up * grid.rows) * grid.columns + Math.floor(across * grid.columns);
        if (shares) return fill(data.readout, { name: data.classes[cells[at]], share: percent(shares[at] / 100, 0) });
        const [low, high] = data.target.domain;
        return `${data.target.name} ≈ ${number(low * (1 - cells[at]) + high * cells[at], 3)}`;
      }
      set(canvas, {
        "aria-label": data.alt,
        onpointermove: (event) => (readout.textContent = describe(event)),
        onpointerleave: () => (readout.textContent = ""),
      });
    },
  };
}
