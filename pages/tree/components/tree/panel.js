// Why this split: one node's rows and impurity, its candidates, and any candidate in full.
import { html, set } from "../../../toolkit/js/dom.js";
import { fill, number } from "../../../toolkit/js/format.js";
import { button } from "./buttons.js";
import { tries } from "./card.js";
import { shortLabel } from "./legend.js";
import { candidatesTable } from "./candidates.js";
import { groupsTrial, thresholdTrial, questionLine } from "./trial.js";

/**
 * @typedef {import("./types.js").Data} Data
 * @typedef {import("./types.js").Card} Card
 * @typedef {import("./types.js").Explanation} Explanation
 * @typedef {import("./types.js").Split} Split
 * @typedef {import("./types.js").ViewState} ViewState
 * @typedef {import("../../../toolkit/js/dom.js").Child} Child
 */

const MOST_CLASSES = 6;
const FEW_CANDIDATES = 6;

/** @param {string} markup From pages/toolkit/text/markup.py, which has escaped the user's text. */
const typeset = (markup) => Object.assign(html("div", { class: "why-typeset" }), { innerHTML: markup });

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * @param {(changes: Partial<ViewState>) => void} change
 * @param {(leaf: number, split: Split) => void} splitByHand
 * @param {boolean} canAsk Whether Python is there to work out what has not been sent.
 */
export function panel(change, splitByHand, canAsk) {
  const head = html("div", { class: "why-head" });
  const tabs = html("div", { class: "why-tabs", role: "group" });
  const body = html("div", { class: "why-body", tabindex: 0, role: "group" });
  const foot = html("div", { class: "why-foot" });
  // Made once: an answer may come in the middle of a click or a key press, which a new button would lose.
  const splitHere = button({ class: "tl-button tl-primary", "data-role": "tree-split" });
  const element = html("section", { class: "why", "data-role": "tree-why" }, head, tabs, body, foot);
  let isHeld = false;
  let showing = "";
  let listed = ""; // the candidates on show, which a held slider seldom changes
  let scrolled = 0; // kept here, since asking the element would lay out the whole page
  body.onscroll = () => (scrolled = body.scrollTop);
  /** @param {boolean} held A threshold under the pointer must not be drawn anew. */
  const hold = (held) => (isHeld = held);

  /** @type {(data: Data, card: Card, why: Explanation) => Child[]} */
  function heading(data, card, why) {
    const { texts } = data;
    const mix = card.counts.flatMap((count, code) =>
      count ? shortLabel(code, data.classes[code], `: ${number(count)}`) : [],
    );
    const more = mix.length - MOST_CLASSES;
    return [
      html(
        "div",
        { class: "why-node" },
        html("h2", { title: card.rule }, card.rule ?? texts.root),
        html("span", {}, card.drawn ?? card.rowsText),
        data.weighted && mix.length > 0 && html("span", {}, texts.by_weight),
        ...mix.slice(0, MOST_CLASSES),
        more > 0 && html("span", {}, fill(texts.more_classes, { count: more })),
        !mix.length && html("span", {}, fill(texts.mean, { value: card.prediction })),
      ),
      typeset(why.formula),
      card.tries && html("p", { class: "tl-small" }, tries(data, card.tries)),
    ];
  }

  /** @type {(data: Data, state: ViewState, card: Card, why: Explanation) => void} */
  function explain(data, state, card, why) {
    const { texts, building } = data;
    const { tried } = state;
    const sent = /** @type {import("./types.js").Panel} */ (data.panel);
    const isBuilding = Boolean(building && !building.finished && !card.branches && why.candidates.length);
    // Someone who builds by hand picks a feature before they are shown the best.
    const feature = tried?.[0] ?? (isBuilding ? null : (why.made ?? why.candidates[0]?.feature ?? null));
    const isAnswered = sent.detail?.node === card.id && sent.detail.split[0] === feature;
    const isWanted = tried && (tried.length === 3 || same(tried, sent.tried));
    const detail = (isAnswered && isWanted ? sent.detail : why.details[feature ?? -1]) ?? null;
    const split = tried?.length === 3 ? tried : detail?.split;

    const hasTable = data.dots?.hasTable; // which shows the rows all the time
    const parts = why.candidates.length ? ["rivals", "working", "threshold"] : [];
    if (!hasTable || !parts.length) parts.push("rows");
    if (building) parts.push("compare");
    const isBuilt = building && state.node === null;
    const usual = isBuilding ? "threshold" : isBuilt ? "compare" : parts[0];
    const part = state.part && parts.includes(state.part) ? state.part : usual;
    const list = part === "rivals" && !building ? JSON.stringify([card.id, card.rule, card.tries, why, parts, texts, data.presenting, data.rootNote, data.classes]) : "";
    if (list && list === listed) return;
    listed = list;
    const missing = html("p", { class: "tl-small" }, canAsk ? texts.waiting : texts.not_offline);
    const notes = [...why.notes, (card.id === 0 && data.rootNote) || ""].filter(Boolean);
    const noted = notes.map((note) => html("p", { class: "tl-note why-note" }, note));
    const hint = html("p", { class: "tl-small" }, texts.candidates_hint);
    const isNominal = why.candidates.find((candidate) => candidate.feature === feature)?.isNominal;
    const byColumn = why.candidates.toSorted((a, b) => a.feature - b.feature);

    /** @param {(menu: HTMLElement) => Child[]} content Of the chosen feature. */
    function ofFeature(content) {
      if (feature === null) {
        const choices = byColumn.map((candidate) =>
          button({ onclick: () => change({ tried: [candidate.feature] }) }, html("span", {}, candidate.name)),
        );
        const list = html("div", { class: "why-chips", "data-role": "tree-features" }, ...choices);
        return [html("p", {}, texts.choose_feature), list];
      }
      const options = byColumn.map((candidate) =>
        html("option", { value: candidate.feature, selected: candidate.feature === feature }, candidate.name),
      );
      const attributes = { class: "tl-field", "data-focus": "feature", "aria-label": texts.feature };
      const menu = html("select", attributes, ...options);
      menu.onchange = () => change({ tried: [Number(menu.value)] });
      const shown = content(menu);
      return shown.length ? shown : [html("div", { class: "why-question" }, menu), missing];
    }

    /** @param {HTMLElement} menu */
    function splitEditor(menu) {
      if (!detail || !split) return [];
      /** @param {Split} next */
      const attempt = (next) => change({ tried: next });
      const trial = { data, detail, split, menu, body, hold, attempt, canAsk };
      return detail.sweep ? thresholdTrial(trial, detail.sweep) : groupsTrial(trial);
    }

    /** @param {HTMLElement} menu */
    function working(menu) {
      if (!detail || !(same(detail.split, split) || same(sent.tried, tried))) return [];
      return [questionLine({ data, detail, menu }).element, typeset(detail.working)];
    }

    /** @param {number} picked */
    const pick = (picked) => change({ tried: [picked], part: isBuilding ? "threshold" : "working" });
    /** @type {Record<string, () => Child[]>} */
    const contents = {
      // Beneath a long table, the notes would be out of sight.
      rivals: () =>
        why.made === null || why.candidates.length > FEW_CANDIDATES
          ? [...noted, candidatesTable(data, why, pick)]
          : [candidatesTable(data, why, pick), ...noted, !data.presenting && !hasTable && hint],
      working: () => ofFeature(working),
      threshold: () => ofFeature(splitEditor),
      rows: () => [...(why.candidates.length ? [] : noted), !hasTable && (why.rows ? typeset(why.rows) : missing)],
      compare: () => [typeset(building?.comparison ?? "")],
    };

    /** @param {string} name */
    const tab = (name) =>
      button(
        {
          class: "why-tab",
          "aria-pressed": String(name === part),
          "data-focus": name + "-tab",
          "data-part": name,
          onclick: () => change({ part: name }),
        },
        texts[`parts.${name === "threshold" && isNominal ? "categories" : name}`],
      );
    splitHere.onclick = () => split && splitByHand(card.id, split);
    if (splitHere.textContent !== texts.split_here) splitHere.textContent = texts.split_here;
    const isMoved = showing !== card.id + part;
    showing = card.id + part;
    fillWith(head, heading(data, card, why));
    fillWith(tabs, parts.map(tab));
    fillWith(body, contents[part]());
    if (!(isBuilding && canAsk && split)) splitHere.remove();
    else if (!splitHere.parentNode) foot.append(splitHere);
    const next = body.querySelector("button, select") ?? tabs.querySelector("[aria-pressed=true]");
    next?.setAttribute("data-focus-next", "");
    set(body, { "aria-label": texts[`parts.${part}`] });
    if (scrolled) body.scrollTop = isMoved ? 0 : scrolled;
  }

  return {
    element,
    /** @type {(data: Data, state: ViewState, focus: number | null) => void} */
    draw(data, state, focus) {
      if (isHeld && body.querySelector("[role=slider]:is(:active, :focus)")) return;
      const card = data.cards.find(({ id }) => id === focus);
      const why = card && data.panel?.why[card.id];
      set(element, { "aria-label": data.texts.panel });
      set(tabs, { "aria-label": data.texts["parts.label"] });
      // The last node's reasons stay, inert, for the moment that the next one's take to come.
      set(element, { "aria-busy": String(canAsk && !why), inert: canAsk && !why });
      if (card && why) explain(data, state, card, why);
      else if (!canAsk) {
        listed = "";
        for (const each of [head, tabs, foot]) each.replaceChildren();
        fillWith(body, [html("p", { class: "tl-small" }, data.texts.not_offline)]);
      }
    },
  };
}

/** @type {(element: HTMLElement, children: Child[]) => void} */
const fillWith = (element, children) =>
  element.replaceChildren(.../** @type {Node[]} */ (children.filter(Boolean)));
