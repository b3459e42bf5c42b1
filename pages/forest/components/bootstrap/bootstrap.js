// One tree's sample: a tile for each training row, with the number of times it was drawn.
import { keyNumbers } from "../forest/scores.js";
import { em, html, set } from "../../../toolkit/js/dom.js";
import { fill } from "../../../toolkit/js/format.js";

/**
 * @typedef {object} Data
 * @property {number[]} draws Of the first rows.
 * @property {number} rows How many there are in all.
 * @property {string} title
 * @property {string[][]} numbers Pairs of a label and a value.
 * @property {string[]} key For rows drawn never, once and several times.
 * @property {string[]} remark Words, then perhaps an exponent and what follows it.
 * @property {Record<string, string>} texts
 */

const KINDS = ["never", "once", "several"];
const [SMALLEST, LARGEST, ROOM_FOR_NAME] = [1.6, 11, 4.5]; // a tile's side, in em

/**
 * The largest tiles that show every row; or else as many of the smallest as fit.
 * @param {HTMLElement} grid
 * @param {number} rows
 */
function arrange(grid, rows) {
  const [width, height, unit] = [grid.clientWidth, grid.clientHeight, em(grid)];
  let columns = Math.ceil(width / (LARGEST * unit));
  const room = () => columns * Math.floor(height / (width / columns));
  while (room() < rows && width / (columns + 1) >= SMALLEST * unit) columns += 1;
  return { columns, count: Math.min(rows, room()), named: width / columns >= ROOM_FOR_NAME * unit };
}

/** @param {HTMLElement} root */
export function mount(root) {
  const title = html("h3");
  const numbers = html("dl", { class: "tl-numbers" });
  const key = html("div", { class: "forest-key" });
  const grid = html("div", { class: "forest-rest bootstrap-grid", role: "img" });
  const remark = html("p", { class: "tl-small" });
  root.append(html("div", { class: "forest-panel bootstrap" }, title, numbers, key, grid, remark));

  return {
    /** @param {Data} data */
    update(data) {
      title.textContent = data.title;
      const [sentence, exponent = "", rest = ""] = data.remark;
      remark.replaceChildren(sentence, html("sup", {}, exponent), rest);
      numbers.replaceChildren(...keyNumbers(data.numbers));
      key.replaceChildren(
        ...data.key.map((text, kind) =>
          html("span", { class: "tl-class" }, html("i", { "data-drawn": KINDS[kind] }), text),
        ),
      );
      if (arrange(grid, data.draws.length).count < data.rows) {
        key.append(html("span", { class: "tl-small" }, data.texts.part));
      }
      const { columns, count, named } = arrange(grid, data.draws.length);
      set(grid, { style: `--columns:${columns}`, "data-named": named && "", "aria-label": data.key.join("; ") });
      // Tiles stay from tree to tree, so that their colours glide.
      while (grid.children.length > count) grid.lastChild?.remove();
      while (grid.children.length < count) grid.append(html("span"));
      [...grid.children].forEach((tile, row) => {
        const [times, name] = [data.draws[row], fill(data.texts.row, { row: row + 1 })];
        set(tile, { "data-drawn": KINDS[Math.min(times, 2)], title: name });
        if (named) tile.replaceChildren(name, html("b", {}, `× ${times}`));
        else tile.replaceChildren(times ? String(times) : "");
      });
    },
  };
}
