// A forest as a wall of thumbnails. A branch is as thick as its rows, and has its prediction's colour.
import { rovingChoice } from "../forest/roving.js";
import { em, html, patch, set, svg } from "../../../toolkit/js/dom.js";
import { fill } from "../../../toolkit/js/format.js";
import { colour } from "../../../tree/components/regions/painting.js";

/**
 * @typedef {object} Thumbnail
 * @property {number[]} parents Of each node. A node comes after its parent.
 * @property {number[]} rows
 * @property {number[]} values A class's code; or for numbers, from 0 (low) to 1 (high).
 *
 * @typedef {object} Data
 * @property {Thumbnail[]} thumbnails
 * @property {string} title
 * @property {string} setting The id of the setting that holds the chosen tree, counted from 1.
 * @property {number} chosen
 * @property {boolean} [toggles] Choosing that tree again chooses none, which is 0.
 * @property {Record<string, unknown>} [also] Sent with a choice.
 * @property {number} [added] Trees after so many are faint.
 * @property {boolean} [isNumbered]
 * @property {string[]} classes
 * @property {Record<string, string>} texts
 */

// In units so small that lengths can be whole numbers, which are much quicker to write.
const [WIDTH, HEIGHT, TRUNK, TWIG] = [1000, 840, 50, 9]; // the last two are half of a thickness
const [SMALLEST, SMALLEST_NUMBERED] = [2.2, 4.6]; // a tile's side, in em

/**
 * Leaves stand evenly spaced, and a parent midway above its children.
 * @param {Thumbnail} top
 * @param {string[]} classes
 */
function thumbnail({ parents, rows, values }, classes) {
  /** @type {number[][]} */
  const children = parents.map(() => []);
  const depths = [0];
  parents.forEach((parent, node) => {
    children[parent]?.push(node);
    depths[node] = node && depths[parent] + 1;
  });
  const [gap, step] = [WIDTH / children.filter((below) => !below.length).length, HEIGHT / Math.max(2, ...depths)];
  /** @type {Map<number, string>} One path for all the branches of a colour: a wall has thousands. */
  const paths = new Map();
  let leaves = 0;
  /** @type {(node: number, from: number, to: number, y: number) => void} */
  const branch = (node, from, to, y) => {
    const half = Math.max(TWIG, TRUNK * Math.sqrt(rows[node] / rows[0]));
    const [left, top, wide, across, down] = [from - half, y, 2 * half, to - from, step].map(Math.round);
    paths.set(values[node], `${paths.get(values[node]) ?? ""}M${left} ${top}h${wide}l${across} ${down}h-${wide}z`);
  };
  /** @type {(node: number) => number} */
  const place = (node) => {
    if (!children[node].length) return gap * (leaves++ + 0.5);
    const below = children[node].map(place);
    const x = (below[0] + below[below.length - 1]) / 2;
    children[node].forEach((child, at) => branch(child, x, below[at], depths[node] * step));
    return x;
  };
  const x = place(0);
  if (parents.length === 1) branch(0, x, x, 0);
  const shapes = [...paths].map(([value, d]) => svg("path", { d, fill: colour({ classes }, value) }));
  return svg("svg", { viewBox: `-40 -60 ${WIDTH + 80} ${HEIGHT + 120}`, "aria-hidden": "true" }, ...shapes);
}

/** The fewest columns that show every tree; or else as many as there is room for. @type {(wall: HTMLElement, data: Data) => number} */
function columnsFor(wall, { thumbnails, isNumbered }) {
  const [width, height] = [wall.offsetWidth - 4, wall.offsetHeight - 4];
  const most = Math.max(1, Math.floor(width / (em(wall) * (isNumbered ? SMALLEST_NUMBERED : SMALLEST))));
  let columns = 1;
  while (columns < most && Math.ceil(thumbnails.length / columns) * (width / columns) > height) columns += 1;
  return columns;
}

/**
 * @param {HTMLElement} root
 * @param {import("../../../toolkit/js/host.js").Send | null} send
 */
export function mount(root, send) {
  /** @type {Data} */
  let data;
  /** @type {string[]} */
  let drawn = [];
  const title = html("h3");
  const wall = html("div", { class: "forest-rest treewall", role: "group" });
  root.append(html("div", { class: "forest-panel treewall-panel" }, title, wall));
  const mark = rovingChoice(wall, (tree) => {
    if (!send) return;
    data.chosen = data.toggles && data.chosen === tree + 1 ? 0 : tree + 1;
    mark(data.chosen - 1);
    send({ [data.setting]: data.chosen, ...data.also });
  });

  return {
    /** @param {Data} next */
    update(next) {
      data = next;
      const { thumbnails, chosen, added = Infinity, texts } = data;
      title.textContent = wall.ariaLabel = data.title;
      wall.style.setProperty("--columns", String(columnsFor(wall, data)));
      while (wall.children.length > thumbnails.length) wall.lastChild?.remove();
      // A slider leaves many trees as they were, and those are not drawn again.
      drawn = thumbnails.map((top, tree) => {
        const [name, button] = [fill(texts.open, { tree: tree + 1 }), wall.children[tree] ?? wall.appendChild(html("button"))];
        const content = JSON.stringify([top, name, data.classes.length, data.isNumbered]);
        if (content === drawn[tree]) return content;
        set(button, { "data-number": tree, "data-role": "forest-thumbnail", "aria-label": name, title: name });
        patch(button, [thumbnail(top, data.classes), new Text(data.isNumbered ? String(tree + 1) : "")]);
        return content;
      });
      [...wall.children].forEach((button, tree) => button.classList.toggle("treewall-to-add", tree >= added));
      mark(chosen - 1);
      const shown = /** @type {HTMLElement | undefined} */ (wall.children[chosen - 1]);
      if (!shown) return;
      // Scrolls the wall alone: scrollIntoView would move the page too.
      const least = shown.offsetTop + shown.offsetHeight + 4 - wall.clientHeight;
      wall.scrollTop = Math.min(Math.max(wall.scrollTop, least), shown.offsetTop - 4);
    },
  };
}
