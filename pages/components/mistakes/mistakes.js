// Trees by rows, with a mark wherever a tree errs, and the whole forest beneath.
import { keyNumbers } from "../forest/scores.js";
import { em, html, lettering, set, svg } from "../shared/dom.js";
import { pointOn } from "../shared/drag.js";
import { fill } from "../shared/format.js";

/**
 * @typedef {object} Data
 * @property {number[][]} errors For each tree and last the forest: each row's, from −1 to 1.
 * @property {number[]} rows The position of each row shown.
 * @property {string[][]} numbers Pairs of a label and a value.
 * @property {string[]} key For an error above 0, and for one below.
 * @property {string} across
 * @property {Record<string, string>} words
 */

const COLOURS = ["var(--warning)", "var(--class-0)"];

/**
 * @param {SVGSVGElement} canvas
 * @param {Data} data
 */
function draw(canvas, { errors, rows, words }) {
  const { width, height } = canvas.getBoundingClientRect();
  const [unit, letters, trees] = [em(canvas), lettering(canvas, 650), errors.length - 1];
  /** @param {number} tree */
  const name = (tree) => (tree < trees ? fill(words.tree, { tree: tree + 1 }) : words.forest);
  const left = Math.max(letters.width(name(trees - 1)), letters.width(words.forest)) + unit / 2;
  const wide = Math.min(6 * unit, (width - left) / rows.length);
  const high = Math.min(2 * unit, (height - 2.3 * unit) / trees);
  /** @param {number} tree */
  const line = (tree) =>
    tree < trees
      ? { y: tree * high + 1, height: high }
      : { y: trees * high + 0.6 * unit, height: 1.5 * unit };
  const gap = wide > 8 ? 2 : 0.5;
  const every = [1, 2, 5, 10].find((step) => step * high >= 1.15 * unit) ?? 10;

  const parts = errors.flatMap((ofTree, tree) => {
    const { y, height: full } = line(tree);
    const cells = ofTree.map((error, column) => {
      const strength = `${100 * Math.abs(error)}%`;
      const colour = `color-mix(in srgb, ${COLOURS[+(error < 0)]} ${strength}, var(--faint))`;
      const box = { x: left + column * wide, y, width: wide - gap, height: full - gap };
      return svg("rect", { ...box, rx: gap, fill: error ? colour : "var(--faint)" });
    });
    const at = { x: left - unit / 2, y: y + full / 2 + unit / 4, "text-anchor": "end" };
    const css = tree < trees ? "mistakes-label" : "mistakes-forest";
    const named = tree === trees || ((tree + 1) % every === 0 && tree < trees - 1) || every === 1;
    return named ? [...cells, svg("text", { ...at, class: css }, name(tree))] : cells;
  });
  canvas.replaceChildren(...parts);

  /** @param {MouseEvent} event */
  return (event) => {
    const { x, y } = pointOn(canvas, event);
    const [column, tree] = [Math.floor((x - left) / wide), Math.min(trees, Math.floor(y / high))];
    if (rows[column] === undefined || tree < 0 || y > line(trees).y + line(trees).height) return null;
    const frame = { x: left + column * wide - gap / 2, width: wide, ...line(tree) };
    const label = fill(words.cell, { tree: name(tree), row: rows[column] + 1 });
    return { row: rows[column], tree: tree < trees ? tree : null, frame, label };
  };
}

/**
 * @param {HTMLElement} root
 * @param {import("../shared/host.js").Send | null} send
 */
export function mount(root, send) {
  const numbers = html("dl", { class: "tl-numbers" });
  const key = html("div", { class: "forest-key" });
  const canvas = svg("svg", { class: "forest-rest mistakes", role: "img" });
  const head = html("div", { class: "mistakes-head" }, numbers, key);
  const foot = html("p", { class: "tl-small" });
  root.append(html("div", { class: "forest-panel" }, head, canvas, foot));

  return {
    /** @param {Data & {opens: boolean}} data */
    update(data) {
      numbers.replaceChildren(...keyNumbers(data.numbers));
      key.replaceChildren(
        ...data.key.map((text, at) =>
          html("span", { class: "tl-class" }, html("i", { style: `background:${COLOURS[at]}` }), text),
        ),
      );
      foot.textContent = data.across;
      const cellAt = draw(canvas, data);
      const title = svg("title");
      const cursor = svg("rect", { class: "mistakes-cursor" }, title);
      canvas.append(cursor);
      canvas.classList.toggle("mistakes-opens", data.opens);
      set(canvas, {
        "aria-label": data.words.alt,
        onpointermove: (event) => {
          const cell = cellAt(event);
          set(cursor, cell?.frame ?? { width: 0 });
          title.textContent = cell?.label ?? "";
        },
        onpointerleave: () => set(cursor, { width: 0 }),
        onclick: (event) => {
          const cell = data.opens && cellAt(event);
          if (!cell) return;
          const tree = cell.tree === null ? {} : { forest_tree: cell.tree + 1 };
          send?.({ row: cell.row, cells: null, ...tree, votes_view: "row" });
        },
      });
    },
  };
}
