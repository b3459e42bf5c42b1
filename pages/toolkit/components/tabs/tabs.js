// A page's row of tabs. Streamlit's own are drawn afresh at each step of every rerun.
import { html, set } from "../../js/dom.js";

/**
 * @typedef {object} Data
 * @property {string} id Of the setting.
 * @property {string} label
 * @property {[string, string][]} options Each tab's id and name.
 * @property {string} opened
 */

/**
 * @param {HTMLElement} root
 * @param {import("../../js/host.js").Send | null} send
 * @returns {import("../../js/host.js").Picture}
 */
export function mount(root, send) {
  /** @type {Data} */
  let data;
  /** @type {HTMLButtonElement[]} */
  let tabs = [];
  let opened = 0;
  const list = root.appendChild(html("div", { class: "tabs", role: "tablist", onkeydown: pressed }));

  /** @param {number} position */
  function show(position) {
    opened = position;
    tabs.forEach((tab, at) => set(tab, { "aria-selected": String(at === opened), tabindex: at === opened ? 0 : -1 }));
  }
  /** @param {number} position */
  function open(position) {
    tabs[position].focus();
    if (position === opened) return;
    show(position);
    send?.({ [data.id]: data.options[position][0] });
  }
  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const next = { ArrowLeft: opened - 1, ArrowRight: opened + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    open((next + tabs.length) % tabs.length);
  }
  return {
    /** @param {Data} next */
    update(next) {
      data = next;
      list.ariaLabel = data.label;
      if (tabs.length !== data.options.length) {
        tabs = data.options.map((_, at) => html("button", { role: "tab", onclick: () => open(at) }));
        list.replaceChildren(...tabs);
      }
      data.options.forEach(([, name], at) => tabs[at].textContent !== name && (tabs[at].textContent = name));
      show(data.options.findIndex(([id]) => id === data.opened));
    },
  };
}
