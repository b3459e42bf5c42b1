// Two columns against each other. Pointing reads a row, and dragging a box zooms into it.
import { placed } from "../against/placing.js";
import { clamp } from "../../../toolkit/js/axes.js";
import { chart, dots, legendKey } from "../../../toolkit/js/chart.js";
import { classColour, em, html, set, svg } from "../../../toolkit/js/dom.js";
import { pointOn } from "../../../toolkit/js/drag.js";
import { fill } from "../../../toolkit/js/format.js";
import { shade } from "../../../toolkit/js/shade.js";

/**
 * @typedef {import("../against/placing.js").Axis & {title: string}} Axis
 * @typedef {import("../../../toolkit/js/drag.js").Point} Point
 *
 * @typedef {object} Data
 * @property {Axis} x
 * @property {Axis} y
 * @property {number[]} groups Each row's class, or its shade from 0 to `shades`.
 * @property {number} shades
 * @property {string[]} classes None if the target is a number.
 * @property {string[]} ramp Then its name, and its lowest and highest values.
 * @property {number[]} rows Their numbers in the table.
 * @property {{name: string, cells: string[]}[]} columns As the table has them.
 * @property {string} alt
 * @property {Record<string, string>} texts
 */

const REACH = 24; // pixels from the pointer to the dot that it reads
const LEAST_BOX = 8; // pixels; a box that is thinner keeps all of that axis
const EMS_PER_TICK = { x: 10, y: 4 };

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {Data} */
  let data;
  /** @type {ReturnType<typeof chart>} */
  let frame;
  /** @type {{x: number[], y: number[], rows: number[], r: number}} */
  let shown;
  /** @type {{x?: number[], y?: number[]}} */
  let zoom = {};
  /** @type {Point | null} */
  let corner = null;
  const hidden = new Set();
  const box = svg("rect", { class: "pairs-box" });
  const canvas = svg("svg", { class: "tl-canvas", role: "img" }, box);
  const [key, tip] = [html("div", { class: "pairs-key" }), html("div", { class: "pairs-tip", "data-figure-skip": "", hidden: "" })];
  const zoomOut = html("button", { class: "tl-button", onclick: () => zoomTo({}) });
  root.append(html("div", { class: "pairs" }, html("div", { class: "pairs-head" }, key, zoomOut), html("div", { class: "pairs-plot" }, canvas, tip)));

  /** @param {number} group */
  const look = (group) => (data.classes.length ? { shape: group, style: `--series:${classColour(group)}` } : { style: `--series:${shade(group / data.shades)}` });

  function draw() {
    const [x, y] = [placed(data.x, data.texts.missing), placed(data.y, data.texts.missing)];
    const [{ width, height }, unit] = [canvas.getBoundingClientRect(), em(canvas)];
    const across = { ...x.axis(width / unit / EMS_PER_TICK.x, zoom.x), title: data.x.title };
    const up = { ...y.axis(height / unit / EMS_PER_TICK.y, zoom.y), title: data.y.title };
    /** @type {(value: number, domain: number[]) => boolean} */
    const within = (value, [low, high]) => value >= low && value <= high;
    const rows = [...data.groups.keys()].filter((row) => !hidden.has(data.groups[row]) && within(x.at[row], across.domain) && within(y.at[row], up.domain));
    shown = { x: x.at, y: y.at, rows, r: clamp(Math.sqrt((width * height) / rows.length) / unit / 10, 0.18, 0.55) };
    const members = [...new Set(data.groups)].map((group) => rows.filter((row) => data.groups[row] === group)).filter((own) => own.length);
    // The commonest lie beneath, so that they do not hide a rare class.
    const marks = members.toSorted((a, b) => b.length - a.length).map((own) => dots(own.map((row) => x.at[row]), own.map((row) => y.at[row]), { r: shown.r, ...look(data.groups[own[0]]) }));
    frame = chart(canvas, { x: across, y: up, marks });
    zoomOut.style.visibility = zoom.x || zoom.y ? "" : "hidden";
    read(null);
  }

  /** @param {typeof zoom} next */
  function zoomTo(next) {
    zoom = next;
    draw();
  }

  /** @param {Point | null} at */
  function read(at) {
    let [nearest, least] = [-1, REACH];
    for (const row of at ? shown.rows : []) {
      const distance = Math.hypot(frame.x.to(shown.x[row]) - Number(at?.x), frame.y.to(shown.y[row]) - Number(at?.y));
      if (distance < least) [nearest, least] = [row, distance];
    }
    tip.hidden = nearest < 0;
    frame.overlay(nearest >= 0 && dots([shown.x[nearest]], [shown.y[nearest]], { r: 1.4 * shown.r, class: "pairs-lit", ...look(data.groups[nearest]) }));
    if (nearest < 0) return;
    const lines = data.columns.map(({ name, cells }) => html("div", {}, html("span", {}, name), " ", cells[nearest]));
    tip.replaceChildren(html("b", {}, fill(data.texts.row, { row: String(data.rows[nearest]) })), ...lines);
    const [left, top] = [frame.x.to(shown.x[nearest]), frame.y.to(shown.y[nearest])];
    const inwards = [2 * left > frame.x.range[1], 2 * top > frame.y.range[0]].map((isPast) => (isPast ? "calc(-100% - 0.7em)" : "0.7em"));
    set(tip, { style: `left:${left}px;top:${top}px;translate:${inwards.join(" ")}` });
  }

  /** The box's ends along each axis in pixels, unless it is too thin there. @type {(from: Point, to: Point) => (number[] | undefined)[]} */
  const sides = (from, to) =>
    /** @type {const} */ (["x", "y"]).map((name) => {
      const { range } = frame[name];
      const ends = [from[name], to[name]].map((end) => clamp(end, Math.min(...range), Math.max(...range))).toSorted((a, b) => a - b);
      return ends[1] - ends[0] >= LEAST_BOX ? ends : undefined;
    });

  function dropBox() {
    corner = null;
    set(box, { width: 0, height: 0 });
  }
  set(canvas, {
    onpointerdown(event) {
      if (event.button) return;
      canvas.setPointerCapture(event.pointerId);
      read((corner = pointOn(canvas, event)));
    },
    onpointermove(event) {
      const [x, y] = corner ? sides(corner, pointOn(canvas, event)) : [];
      read(x || y ? null : pointOn(canvas, event));
      const [[left, right], [top, bottom]] = [x ?? frame.x.range, y ?? frame.y.range.toReversed()];
      if (corner) set(box, { x: left, y: top, width: x || y ? right - left : 0, height: bottom - top });
    },
    onpointerup(event) {
      const [x, y] = corner ? sides(corner, pointOn(canvas, event)) : [];
      dropBox();
      if (x || y) zoomTo({ x: x?.map(frame.x.from) ?? zoom.x, y: y?.map(frame.y.from).toReversed() ?? zoom.y });
    },
    onpointercancel: dropBox,
    onpointerleave: (event) => event.pointerType === "touch" || read(null),
    ondblclick: () => zoomTo({}),
  });

  /** @type {(name: string, code: number) => HTMLElement} */
  function classSwitch(name, code) {
    const entry = set(legendKey({ shape: code, hasLine: false }, name), { style: look(code).style });
    const button = html("button", { "aria-pressed": String(!hidden.has(code)) }, entry);
    button.onclick = () => {
      if (!hidden.delete(code)) hidden.add(code);
      button.ariaPressed = String(!hidden.has(code));
      draw();
    };
    return button;
  }

  function ramp() {
    const [name, low, high] = data.ramp;
    const bar = html("i", { style: `background:linear-gradient(90deg,${[0, 0.25, 0.5, 0.75, 1].map(shade)})` });
    return html("span", { class: "pairs-ramp" }, html("b", {}, name), low, bar, high);
  }

  return {
    /** @param {Data} next */
    update(next) {
      if (JSON.stringify(next.classes) !== JSON.stringify(data?.classes)) hidden.clear();
      if (next !== data) zoom = {};
      data = next;
      set(canvas, { "aria-label": data.alt });
      zoomOut.textContent = data.texts.zoom_out;
      key.replaceChildren(...(data.classes.length ? data.classes.map(classSwitch) : [ramp()]));
      draw();
    },
  };
}
