// One picture of a round.
import { plot, scale, ticksOf } from "../../../toolkit/js/axes.js";
import { em, html, patch, set, svg } from "../../../toolkit/js/dom.js";
import { fill } from "../../../toolkit/js/format.js";
import { cellsOf, drawGrid } from "../../../tree/components/regions/painting.js";
import { marks } from "./marks.js";

/** @typedef {import("./types.js").Data} Data */

const LEAST_RADIUS = 1.6; // pixels
const PAST_MISSING = 0.09;

/** The axis with its values turned into places. @type {(axis: import("./types.js").Axis, room: number, missing: string) => import("../../../toolkit/js/axes.js").Axis} */
function inPlaces(axis, room, missing) {
  const { to } = scale(axis.domain, [0, 1]);
  const ticks = ticksOf(axis, room).map(({ value, label }) => ({ value: to(value), label }));
  if (!axis.missing) return { title: axis.title, domain: [0, 1], ticks };
  const clear = axis.ticks ? ticks : ticks.filter(({ value }) => value < 0.94);
  return { title: axis.title, domain: [0, axis.missing + PAST_MISSING], ticks: [...clear, { value: axis.missing, label: missing }] };
}

/** @param {(dot: number | null) => void} onPoint */
export function panel(onPoint) {
  const [title, canvas] = [html("h3"), svg("svg", { class: "tl-canvas", role: "img" })];
  const [backdrop, moving] = [svg("g"), marks()];
  const { sticks, dashes, dots } = moving;
  let drawnAt = "";
  const [ghost, curve] = [svg("path", { class: "rounds-ghost" }), svg("path", { class: "rounds-curve" })];
  canvas.append(backdrop, sticks, ghost, curve, dashes, dots);
  set(dots, {
    onpointerover: (event) => onPoint([...dots.children].indexOf(event.target.closest(".rounds-dot"))),
    onpointerleave: () => onPoint(null),
  });

  return {
    element: html("div", { class: "rounds-panel" }, title, canvas),
    /** @param {number | null} dot */
    light(dot) {
      dots.querySelector(".rounds-lit")?.classList.remove("rounds-lit");
      if (dot !== null) dots.children[dot]?.classList.add("rounds-lit");
    },
    /** @type {(data: Data, shown: import("./types.js").Panel) => void} */
    draw(data, shown) {
      /** @param {number | null | undefined} position */
      const part = (position) => data.shared[position ?? -1];
      const [unit, count] = [em(canvas), data.numbers.length];
      title.textContent = title.title = shown.title;
      set(canvas, { "aria-label": `${data.texts.alt}. ${shown.title}`, "data-dots": count > 30 ? "many" : "few" });
      const room = [canvas.clientWidth, canvas.clientHeight];
      const across = inPlaces(part(shown.x), room[0] / (4.5 * unit), data.texts.missing);
      const { x, y, axes } = plot(canvas, across, inPlaces(part(shown.y), room[1] / (4.5 * unit), ""));
      const size = { x: Math.max(1, x.to(1) - x.to(0)), y: Math.max(1, y.to(0) - y.to(1)) };

      const ground = part(shown.ground) && drawGrid(data, part(shown.ground), size);
      const cuts = (part(shown.cuts) ?? []).map((/** @type {number} */ cut) => `M${x.to(cut)},${y.range.join("V")}`);
      patch(backdrop, [
        axes,
        svg("g", {}, ground && set(ground, { class: "rounds-ground", x: x.to(0), y: y.to(1) })),
        svg("path", { class: "rounds-zero", d: shown.hasZero ? `M${x.range[0]},${y.to(0.5)}H${x.range[1]}` : "" }),
        svg("path", { class: "rounds-cut", d: cuts.join("") }),
      ]);
      // A step for every cell, so that any two curves have the same commands and one can become the other.
      /** @param {import("../../../tree/components/regions/types.js").Grid | undefined} grid */
      const stairs = (grid) =>
        grid && cellsOf(grid).map((height, at) => `${at ? "V" : `M${x.to(0)},`}${y.to(height).toFixed(1)}H${x.to((at + 1) / grid.columns).toFixed(1)}`).join("");
      set(curve, { d: stairs(part(shown.curve)) });
      set(ghost, { d: stairs(part(shown.ghost)) });

      /** @type {number[][]} */
      const [xs, ys, sizes, ringed] = [shown.xs, shown.ys, shown.sizes, shown.ringed].map(part);
      const usual = count > 30 ? unit * (count > 120 ? 0.22 : 0.3) : Math.min(unit * (sizes ? 0.8 : 0.45), size.x / 30);
      const rows = data.numbers.map((row, dot) => ({ name: fill(data.texts.row, { row: String(row) }), code: data.codes?.[dot], isWrong: Boolean(ringed?.[dot]) }));
      const [heights, end, dash] = [ys, part(shown.ends) ?? [], part(shown.dashes) ?? []].map((own) => own.map(y.to));
      const radius = ys.map((_, dot) => Math.min(2 * unit, Math.max(LEAST_RADIUS, usual * Math.sqrt(sizes?.[dot] ?? 1))));
      const isResized = drawnAt !== (drawnAt = room.join());
      moving.draw(rows, { x: xs.map(x.to), y: heights, radius, end, dash }, unit * (count > 30 ? 0.25 : 0.6), !isResized);
    },
    destroy: moving.destroy,
  };
}
