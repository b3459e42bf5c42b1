// Asks for a file, as a button, a box to drop it on or a box to paste it in, and sends it to the server.
import { html } from "../../js/dom.js";
import { atHand, newKey, sendFile } from "../../js/files.js";
import { fill } from "../../js/format.js";

/**
 * @typedef {object} Data
 * @property {string} label
 * @property {string[]} lines Small print, which makes it a box.
 * @property {string} [button] Sends pasted text, which is then asked for in place of a file.
 * @property {number} largest In bytes, for a table.
 * @property {number} largestWorkspace
 * @property {Record<string, string>} texts
 */

/**
 * @param {HTMLElement} root
 * @param {import("../../js/host.js").Send | null} send
 * @returns {import("../../js/host.js").Picture}
 */
export function mount(root, send) {
  /** @type {Data} */
  let data;
  let latest = "";
  const face = html("span");
  const status = html("p", { role: "status", class: "tl-small" });
  // The input covers its label, so the browser itself takes a dropped file.
  const input = html("input", { type: "file", onchange: takeFile });
  const pasted = html("textarea", { class: "tl-field", rows: 7, spellcheck: "false" });
  const button = html("button", { class: "tl-button tl-primary", onclick: takeText });
  const label = html("label", {}, face);
  root.append(html("div", { class: "upload" }, label, status));

  /** @type {(text: string, isFailure?: boolean) => void} */
  function report(text, isFailure = false) {
    Object.assign(status, { textContent: text, className: isFailure ? "tl-error" : "tl-small" });
    status.role = isFailure ? "alert" : "status";
  }

  function takeFile() {
    const file = input.files?.[0];
    input.value = ""; // so that the same file can be chosen again
    if (file) void take(file);
  }

  async function takeText() {
    if (await take(new File([pasted.value], data.texts.pasted))) pasted.value = "";
  }

  /** @param {File} file */
  async function take(file) {
    const [key, { name }, { texts }] = [(latest = newKey()), file, data];
    if (file.size > (/\.(json|toml)$/.test(name) ? data.largestWorkspace : data.largest)) {
      return report(fill(texts.too_large, { limit: Math.ceil(data.largest / 2 ** 20) }), true);
    }
    report(fill(texts.sending, { name }));
    // A copy, since the file on disk may change before it is stored or sent again.
    const copy = await file.arrayBuffer().then((bytes) => new Blob([bytes]), () => null);
    const failure = copy ? await sendFile(key, copy, texts) : texts.unreadable;
    if (key !== latest) return; // a later file has overtaken this one
    report(failure ?? "", Boolean(failure));
    if (failure || !copy) return;
    atHand.set(key, copy);
    send?.({ [`file:${key}`]: { key, name } });
    return true;
  }

  return {
    /** @param {Data} next */
    update(next) {
      data = next;
      if (label.lastChild === face) label.append(data.button ? pasted : input);
      if (data.button && !button.parentNode) label.after(button);
      button.textContent = data.button ?? "";
      label.className = data.button ? "upload-text" : data.lines.length ? "upload-box" : "tl-button";
      input.ariaLabel = data.label;
      face.replaceChildren(html("b", {}, data.label), ...data.lines.map((line) => html("span", { class: "tl-small" }, line)));
    },
  };
}
