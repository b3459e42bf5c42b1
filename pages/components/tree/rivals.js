// Each feature's best question, ranked.
import { html } from "../shared/dom.js";
import { fill } from "../shared/format.js";
import { button } from "./buttons.js";

/**
 * @param {import("./types.js").Data} data
 * @param {import("./types.js").Why} why
 * @param {(feature: number) => void} pick
 */
export function rivalsTable({ texts, measure }, { rivals, made }, pick) {
  const hasRatio = rivals[0].ratio !== null;
  const titles = [texts.candidates, fill(texts.loss, { measure }), texts.gain];
  if (hasRatio) titles.push(texts.ratio);
  const rows = rivals.map((rival) => {
    const question = button(
      { class: "why-rival", "data-focus": `rival-${rival.feature}`, title: rival.name + rival.test },
      html("span", { class: "why-name" }, rival.name),
      html("span", { class: "why-test" }, rival.test),
      rival.feature === made && html("span", { class: "tl-unseen" }, texts.made),
      rival.tied && html("span", { class: "why-tie" }, texts.tie),
    );
    const numbers = [rival.loss, rival.gain, ...(hasRatio ? [rival.ratio] : [])];
    return html(
      "tr",
      {
        class: rival.feature === made && "why-made",
        "data-role": "tree-rival",
        onclick: () => pick(rival.feature),
      },
      html("td", { style: `--bar:${rival.bar * 100}%` }, question),
      ...numbers.map((text) => html("td", {}, text)),
    );
  });
  const head = html("tr", {}, ...titles.map((title) => html("th", { scope: "col" }, title)));
  return html("table", { class: "why-rivals" }, html("thead", {}, head), html("tbody", {}, ...rows));
}
