// The rows' dots, sticks and dashes, which glide from step to step. They are moved here, frame by
// frame: a CSS transition on each of several hundred elements would stall the page.
import { classColour, reducedMotion, set, svg } from "../../../toolkit/js/dom.js";
import { symbol } from "../../../toolkit/js/symbols.js";
import { clock } from "../../../tree/components/tree/clock.js";
import { eased, mix } from "../../../tree/components/tree/piles.js";

const GLIDE_MS = 600; // as --glide in rounds.css

/**
 * @typedef {object} Places In pixels, with a number for each row.
 * @property {number[]} x
 * @property {number[]} y
 * @property {number[]} radius
 * @property {number[]} end The height at which its stick ends; empty if there are no sticks.
 * @property {number[]} dash Likewise.
 *
 * @typedef {{name: string, code?: number, isWrong: boolean}} Row
 */

/** @type {(from: Places, to: Places, share: number) => Places} */
function between(from, to, share) {
  /** @param {keyof Places} name */
  const mixed = (name) => to[name].map((place, row) => Math.round(10 * mix(from[name][row] ?? place, place, share)) / 10);
  return { x: mixed("x"), y: mixed("y"), radius: mixed("radius"), end: mixed("end"), dash: mixed("dash") };
}

/** Changes an attribute only if it must, since any change has the element drawn again. @type {(element: Element, name: string, value: string | null) => void} */
const keep = (element, name, value) => void (element.getAttribute(name) !== value && set(element, { [name]: value }));

export function marks() {
  const [sticks, dashes, dots] = [svg("path", { class: "rounds-sticks" }), svg("path", { class: "rounds-dashes" }), svg("g")];
  const timer = clock();
  /** @type {Places | undefined} */
  let shown;
  let goal = "";

  /** @type {(places: Places, rows: Row[], reach: number) => void} */
  function show(places, rows, reach) {
    const { x, y, radius, end, dash } = (shown = places);
    keep(sticks, "d", end.map((height, row) => `M${x[row]} ${y[row]}V${height}`).join(""));
    keep(dashes, "d", dash.map((height, row) => `M${x[row] - reach} ${height}h${2 * reach}`).join(""));
    [...dots.children].forEach((dot, row) => keep(dot, "d", symbol(rows[row].code ?? 0, x[row], y[row], radius[row])));
  }

  return {
    sticks,
    dashes,
    dots,
    /**
     * @param {Row[]} rows
     * @param {Places} places
     * @param {number} reach Half the length of a dash.
     * @param {boolean} glides
     */
    draw(rows, places, reach, glides) {
      const from = glides && !reducedMotion() && dots.children.length === rows.length ? shown : undefined;
      if (dots.children.length !== rows.length) dots.replaceChildren(...rows.map(() => svg("path", { class: "rounds-dot" }, svg("title"))));
      [...dots.children].forEach((dot, row) => {
        const { name, code, isWrong } = rows[row];
        keep(dot, "style", `fill:${code === undefined ? "var(--ink)" : classColour(code)}`);
        keep(dot, "data-wrong", isWrong ? "" : null);
        if (dot.textContent !== name) dot.children[0].textContent = name;
      });
      const wanted = JSON.stringify([places, reach, rows.map(({ code }) => code)]);
      if (from && wanted === goal) return; // Python's answer to a step must not start its glide again
      goal = wanted;
      timer.stop();
      if (from) timer.run(0, 1, GLIDE_MS, (share) => show(between(from, places, eased(share)), rows, reach));
      else show(between(places, places, 1), rows, reach);
    },
    destroy: timer.stop,
  };
}
