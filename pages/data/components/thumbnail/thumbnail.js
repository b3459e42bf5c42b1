// A small picture of a table, with no axes: its rows as points, or its cells as tiles.
import { classColour, svg } from "../../../toolkit/js/dom.js";

/**
 * @typedef {object} Thumbnail
 * @property {[number, number][]} [points] In the unit square.
 * @property {number[][]} [tiles] A shade from 0 to 1 for each cell.
 * @property {number[] | null} classes
 */

// An element for each row would be slow to draw, and one for each class would hide the first class.
const ROWS_IN_LAYER = 50;

/**
 * @param {Thumbnail} thumbnail
 * @param {number} [dot] The size of a point, before crowding shrinks it.
 */
export function drawThumbnail({ points = [], tiles = [], classes }, dot = 26) {
  /** @param {number} row */
  const colour = (row) => (classes ? classColour(classes[row]) : "var(--accent)");
  const r = dot / Math.sqrt(points.length + 20);
  /** @type {Map<string, {d: string, stroke: string}>} */
  const layers = new Map();
  for (const [row, [x, y]] of points.entries()) {
    const key = `${Math.floor(row / ROWS_IN_LAYER)} ${colour(row)}`;
    layers.set(key, { d: `${layers.get(key)?.d ?? ""}M${8 + 84 * x} ${92 - 84 * y}h0`, stroke: colour(row) });
  }
  const dots = [...layers.values()].map((layer) => svg("path", { ...layer, "stroke-width": 2 * r }));
  const cells = tiles.flatMap((shades, row) => {
    const [across, down] = [88 / (shades.length + 1), 88 / tiles.length];
    /** @type {(at: number, fill: string, opacity: number) => SVGElement} */
    const tile = (at, fill, opacity) =>
      svg("rect", { x: 7 + at * across, y: 7 + row * down, width: across - 2, height: down - 2, rx: 2, fill, opacity });
    return [...shades.map((shade, at) => tile(at, "var(--muted)", 0.15 + 0.4 * shade)), tile(shades.length, colour(row), 1)];
  });
  return svg("svg", { class: "thumbnail", viewBox: "0 0 100 100", "aria-hidden": "true" }, ...dots, ...cells);
}

/** @param {HTMLElement} root */
export function mount(root) {
  return {
    /** @param {Thumbnail} data */
    update: (data) => root.replaceChildren(drawThumbnail(data, 14)),
  };
}
