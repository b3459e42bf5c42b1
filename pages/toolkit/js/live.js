// The glue between Streamlit and a component.
import { set } from "./dom.js";
import { host } from "./host.js";
import { followTheme, measureTop } from "./streamlit.js";

/**
 * @typedef {object} Message
 * @property {string} module
 * @property {string} name As the view calls the picture.
 * @property {string} identity Its key and the settings that it edits.
 * @property {string[]} accepts Those settings, and its actions.
 * @property {boolean} isMain
 * @property {string} json
 * @property {number} seen The serial number of our last message that `json` takes account of.
 */

/**
 * @typedef {object} Call What Streamlit passes each time the data or the theme changes, decoded.
 * @property {HTMLElement} parentElement
 * @property {Message} data
 * @property {(name: string, value: unknown) => void} setStateValue
 */

// A key that an input method (IME) has used, such as the Enter that picks a word, is no command.
// Safari sends that Enter after the composition has ended, and only its keyCode tells it apart.
addEventListener("keydown", (event) => (event.isComposing || event.keyCode === 229) && event.stopPropagation(), true);

const LONGEST_CLICK_MS = 1000;

/** Resolves once a press on something that takes clicks has become one. @param {PointerEvent} press */
function clicked(press) {
  const inside = press.composedPath().filter((each) => each instanceof HTMLElement || each instanceof SVGElement);
  if (!inside.some((each) => each.closest(".tl") && (each.onclick || each.matches("button, label")))) return;
  return new Promise((resolve) => {
    addEventListener("pointerup", () => setTimeout(resolve), { capture: true, once: true });
    setTimeout(resolve, LONGEST_CLICK_MS);
  });
}

class Connection {
  /** @param {Call} call */
  constructor(call) {
    this.call = call;
    this.serial = 0;
    this.isClosed = false;
    this.drawn = "";
    /** @type {Record<string, unknown>} Sent, but perhaps overtaken before Python saw it. */
    this.unanswered = {};
    this.root = call.parentElement.appendChild(document.createElement("div"));
    this.root.ariaBusy = "true";
    /** @type {Promise<unknown> | undefined} */
    this.click = undefined;
    this.root.addEventListener("pointerdown", (press) => (this.click = clicked(press)), { capture: true });
    this.picture = import(`../../${call.data.module}`).then((module) =>
      host(this.root, module, (changes) => this.send(changes)),
    );
  }

  /** @param {Record<string, unknown>} changes */
  send(changes) {
    if (this.isClosed) return;
    const { accepts, module } = this.call.data;
    const unknown = Object.keys(changes).filter((id) => !accepts.includes(id.split(":")[0]));
    // Python would pass it over in silence. As a script error, it fails the browser tests.
    if (unknown.length) reportError(new Error(`${module} sent ${unknown}, which its view does not take`));
    this.serial = Math.max(this.serial + 1, Date.now());
    this.unanswered = { ...this.unanswered, ...changes };
    this.call.setStateValue("sent", { serial: this.serial, changes: this.unanswered });
  }

  /** @param {Call} call */
  async receive(call) {
    this.call = call;
    set(this.root, { "data-role": call.data.isMain && "picture", "data-component": call.data.module });
    const picture = await this.picture;
    await this.click; // which would be lost if its button were drawn anew
    const { json, seen } = this.call.data;
    // An answer to an older message would pull the picture back from under the pointer.
    if (seen < this.serial || this.isClosed) return;
    const answersUs = Object.keys(this.unanswered).length > 0;
    this.unanswered = {};
    if (json === this.drawn && !answersUs) return;
    this.drawn = json;
    if (this.call.data.isMain) measureTop(); // or it would be drawn again, at another height
    picture.update(JSON.parse(json));
    this.root.ariaBusy = null;
  }

  /** @param {string} json */
  async preview(json) {
    const picture = await this.picture;
    if (json !== this.drawn && !this.isClosed) picture.update(JSON.parse((this.drawn = json)));
  }

  async close() {
    this.isClosed = true;
    this.root.remove();
    (await this.picture).destroy();
  }
}

/** @type {Map<HTMLElement, Connection>} */
const connections = new Map();

/** @param {Record<string, string>} pictures The data that each would have, by its name. */
export function showPictures(pictures) {
  const named = [...connections.values()].filter(({ call }) => call.data.name in pictures);
  return Promise.all(named.map((connection) => connection.preview(pictures[connection.call.data.name])));
}

/** @param {Omit<Call, "data"> & {data: Uint8Array}} sent Its data is two lines of JSON: see mounting.py. */
export function connect(sent) {
  const [about, json] = new TextDecoder().decode(sent.data).split("\n");
  /** @type {Call} */
  const call = { ...sent, data: { ...JSON.parse(about), json } };
  const previous = connections.get(call.parentElement);
  // A new theme brings the same data again. Looking at any other time would force a restyle.
  if (!connections.size || previous?.call.data.json === json) followTheme();
  // Streamlit may hand one picture's element to another, which must not inherit its state.
  const isSame = previous?.call.data.identity === call.data.identity;
  if (!isSame) previous?.close();
  const connection = isSame ? previous : new Connection(call);
  connections.set(call.parentElement, connection);
  connection.receive(call);
  return () => {
    // Streamlit also cleans up a call that a newer one has overtaken. The picture is still wanted.
    if (connection.call !== call || connection.isClosed) return;
    connections.delete(call.parentElement);
    connection.close();
  };
}
