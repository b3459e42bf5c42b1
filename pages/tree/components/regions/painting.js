// The parts of the picture that do not change as the tree grows: colours, points, grid and key.
import { clamp } from "../../../toolkit/js/axes.js";
import { classColour, html, set, svg } from "../../../toolkit/js/dom.js";
import { fill, number } from "../../../toolkit/js/format.js";
import { shade } from "../../../toolkit/js/shade.js";
import { symbol } from "../../../toolkit/js/symbols.js";

/**
 * @typedef {import("./types.js").Data} Data
 * @typedef {import("./types.js").Grid} Grid
 * @typedef {import("./types.js").Size} Size
 */

const [SHADES, GRID_SHADES] = [24, 100]; // of a numeric target
const CLASSES_IN_KEY = 6;
const ROW_COLOURS = ["var(--muted)", "var(--accent)"]; // of training and test rows, as on every page

/** The colour of a class, or of a share of the target's range. @type {(data: Pick<Data, "classes">, value: number) => string} */
export const colour = (data, value) => (data.classes.length ? classColour(value) : shade(value));

/** A staircase needs no colours: its height is the prediction. @param {Data} data */
export const isStaircase = (data) => data.isLine && !data.classes.length;

/** Training rows are solid, and test rows hollow. @type {(data: Data, size: Size, unit: number) => SVGElement[]} */
export function drawPoints(data, size, unit) {
  const radius = unit * (data.points.length > 500 ? 0.17 : data.points.length > 30 ? 0.27 : 0.42);
  /** @type {Map<string, string>} */
  const paths = new Map();
  for (const [across, up, value, isTest] of data.points) {
    const rounded = data.classes.length ? value : Math.round(value * SHADES) / SHADES;
    const key = `${isTest}|${isStaircase(data) ? ROW_COLOURS[isTest] : colour(data, rounded)}`;
    const path = symbol(data.classes.length ? value : 0, across * size.x, (1 - up) * size.y, radius);
    paths.set(key, (paths.get(key) ?? "") + path);
  }
  return [...paths].map(([key, d]) => {
    const [isTest, tone] = key.split("|");
    return svg("path", { d, class: isTest === "1" ? "regions-test" : "regions-train", style: `--tone:${tone}` });
  });
}

/** @param {Grid} grid */
export function cellsOf({ values, lengths, columns, rows }) {
  /** @type {number[]} */
  const cells = Array(columns * rows);
  let first = 0;
  values.forEach((value, at) => cells.fill(value, first, (first += lengths[at])));
  return cells;
}

/**
 * An image with one pixel for each cell.
 * @param {Pick<Data, "classes">} data
 * @param {Grid} grid
 * @param {Size} size
 * @param {(cell: number) => number} [opacityOf]
 */
export function paintGrid(data, grid, size, opacityOf = () => 1) {
  const [{ columns, rows }, isClass] = [grid, data.classes.length > 0];
  const canvas = html("canvas", { width: columns, height: rows });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  const style = getComputedStyle(document.documentElement);
  const tones = Array.from({ length: data.classes.length || GRID_SHADES + 1 }, (_, at) => {
    pen.fillStyle = colour(data, isClass ? at : at / GRID_SHADES).replace(/var\((.*)\)/, (_all, name) => style.getPropertyValue(name));
    return [1, 3, 5].map((from) => parseInt(String(pen.fillStyle).slice(from, from + 2), 16));
  });
  const image = pen.createImageData(columns, rows);
  const pixels = image.data;
  cellsOf(grid).forEach((value, at) => {
    const pixel = 4 * ((rows - 1 - Math.floor(at / columns)) * columns + (at % columns));
    const tone = tones[isClass ? value : clamp(Math.round(value * GRID_SHADES), 0, GRID_SHADES)];
    for (let part = 0; part < 3; part++) pixels[pixel + part] = tone[part];
    pixels[pixel + 3] = 255 * opacityOf(at);
  });
  pen.putImageData(image, 0, 0);
  return svg("image", { href: canvas.toDataURL(), width: size.x, height: size.y, preserveAspectRatio: "none" });
}

/** @type {(data: Pick<Data, "classes">, grid: Grid, size: Size) => SVGElement} */
export const drawGrid = (data, grid, size) => set(paintGrid(data, grid, size), { class: "regions-grid" });

/** @type {(kind: number, tone: string, look: string, name: string) => HTMLElement} */
function entry(kind, tone, look, name) {
  const sample = svg("path", { class: look, style: `--tone:${tone}`, d: symbol(kind, 7, 7.5, 4.2) });
  const icon = svg("svg", { viewBox: "0 0 14 14", "aria-hidden": "true" }, sample);
  return html("span", { class: "tl-class", title: name }, icon, html("span", {}, name));
}

/** @param {Data} data */
export function drawKey(data) {
  const { classes, texts, target } = data;
  const key = classes.slice(0, CLASSES_IN_KEY).map((name, code) => entry(code, classColour(code), "regions-train", name));
  if (classes.length > key.length) key.push(html("span", {}, fill(texts.more_classes, { count: classes.length - key.length })));
  if (!classes.length && !data.isLine) {
    const ramp = html("i", { class: "regions-ramp", style: `background:linear-gradient(90deg,${[0, 0.25, 0.5, 0.75, 1].map(shade)})` });
    const [low, high] = target.domain.map((end) => number(end, 3));
    key.push(html("span", { class: "tl-class" }, html("span", {}, target.name), low, ramp, high));
  }
  if (data.points.some((point) => point[3])) {
    key.push(entry(0, ROW_COLOURS[Number(isStaircase(data))], "regions-test", texts.test));
  }
  return key;
}
