// @ts-check
// Draws the controls that Python describes. Each maker returns a node and a way to update it, so
// that a control keeps its focus, and a slider its drag, while the game changes.

import { deviceMarkup, isTouchScreen } from "./device.js";
import { element, saveFile, setMarkup, setText } from "./dom.js";
import { icon } from "./icons.js";

/** @import * as Data from "./messages.js" */

/**
 * @typedef {object} Actions
 * @property {(id: string, value?: string) => void} use
 * @property {(id: string, value: string | number) => void} useLatest
 * @property {(id: string, file: File) => Promise<void>} upload
 * @property {() => Promise<unknown>} caughtUp
 * @property {() => string} backup
 * @property {Map<string, string>} drafts Text typed in a box that has left the panel.
 *
 * @typedef {Partial<Omit<Data.Button, "kind">> & { label: string }} Look
 */

/**
 * @template T
 * @typedef {{ node: HTMLElement, update: (control: T) => void }} Made
 */

/** @type {Record<string, string | undefined>} */
const KEY_SIGNS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Enter: "↵" };

/** @type {WeakMap<HTMLElement, Map<string, Made<any>>>} */
const madeIn = new WeakMap();

/**
 * @param {HTMLElement} parent
 * @param {Data.ControlData[]} controls
 * @param {Actions} actions
 */
export function renderControls(parent, controls, actions) {
  const old = madeIn.get(parent);
  const kept = new Map();
  const wanted = controls.map((control) => {
    let name = `${control.kind} ${nameOf(control)}`;
    while (kept.has(name)) name += "+";
    /** @type {(control: any, actions: Actions) => Made<any>} */
    const make = MAKERS[control.kind];
    const made = old?.get(name) ?? make(control, actions);
    kept.set(name, made);
    made.update(control);
    return made.node;
  });
  madeIn.set(parent, kept);
  for (const child of [...parent.children]) {
    if (!wanted.some((node) => node === child)) child.remove();
  }
  wanted.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
}

/**
 * Those in rows included.
 * @param {Data.ControlData[]} controls
 * @returns {Data.ControlData[]}
 */
export function allControls(controls) {
  return controls.flatMap((each) => (each.kind === "Row" ? allControls(each.controls) : [each]));
}

/**
 * A button that the overlay has for itself.
 * @param {Look} look
 * @param {() => void} onClick
 */
export function localButton(look, onClick) {
  const made = makeButton(onClick);
  made.update(look);
  return made.node;
}

/**
 * @param {Data.ControlData} control
 * @returns {string}
 */
function nameOf(control) {
  if (control.kind === "Row") return control.controls.slice(-1).map(nameOf).join();
  if ("id" in control) return control.id;
  return "label" in control ? control.label : "";
}

/**
 * @param {() => void} onClick
 * @returns {Made<Look>}
 */
export function makeButton(onClick) {
  const node = element("button", "", { type: "button" });
  let contents = "";
  node.onclick = () => node.ariaDisabled === "true" || onClick();
  const update = (/** @type {Look} */ look) => {
    const { label, key, tip, style, enabled, selected, svg } = look;
    const sign = key && (KEY_SIGNS[key] ?? (key.length === 1 ? key.toUpperCase() : key));
    node.className = `hexw-button hexw-${style ?? "plain"}`;
    node.ariaLabel = label;
    node.ariaDisabled = enabled === false; // Unlike `disabled`, this keeps the keyboard's place.
    node.ariaPressed = selected ?? null;
    node.ariaKeyShortcuts = key ?? null;
    node.title = (tip || label) + (sign ? ` (${sign})` : "");
    // Replacing the children between a press and its release would lose the click.
    const wanted = JSON.stringify([label, key, svg, look.icon]);
    if (wanted === contents) return;
    contents = wanted;
    node.replaceChildren();
    if (svg) setMarkup(node.appendChild(element("span", "hexw-picture")), svg);
    if (look.icon) node.append(icon(look.icon));
    node.append(element("span", "hexw-caption", {}, label));
    if (sign && key !== label) node.append(element("kbd", "", {}, sign));
  };
  return { node, update };
}

/**
 * @param {HTMLElement} input
 * @param {HTMLElement[]} rest
 */
function makeField(input, ...rest) {
  const caption = element("span", "hexw-label");
  const setLabel = (/** @type {string} */ label, shown = true) => {
    input.ariaLabel = label;
    caption.hidden = !shown;
    setText(caption, label);
  };
  return { node: element("label", "hexw-field", {}, caption, input, ...rest), setLabel };
}

/** @type {{ [Control in Data.ControlData as Control["kind"]]: (control: Control, actions: Actions) => Made<Control> }} */
const MAKERS = {
  Button: ({ id }, actions) => makeButton(() => actions.use(id)),

  Download(control, actions) {
    const made = makeButton(async () => {
      await actions.caughtUp(); // A name that was only just typed belongs in the file.
      saveFile(control.filename, control.text ?? actions.backup());
    });
    const update = (/** @type {Data.Download} */ latest) => {
      control = latest;
      made.update(latest);
    };
    return { node: made.node, update };
  },

  Upload({ id, accept }, actions) {
    const input = element("input", "", { type: "file", accept });
    input.onchange = async () => {
      if (input.files[0]) await actions.upload(id, input.files[0]);
      input.value = "";
    };
    return makeButton(() => input.click());
  },

  Choice({ id }, actions) {
    const select = element("select", "");
    const { node, setLabel } = makeField(select);
    let listed = "";
    select.onchange = () => actions.use(id, select.value);
    const update = (/** @type {Data.Choice} */ { label, options, value }) => {
      const all = options.includes(value) ? options : [value, ...options];
      if (listed !== JSON.stringify([value, options])) {
        listed = JSON.stringify([value, options]);
        select.replaceChildren(...all.map((text) => new Option(text, text)));
        select.options[0].disabled = all !== options;
      }
      select.value = value;
      setLabel(label);
    };
    return { node, update };
  },

  Slider(control, actions) {
    const input = element("input", "", { type: "range" });
    const number = element("span", "hexw-number");
    const { node, setLabel } = makeField(input, number);
    const showReading = () => {
      input.ariaValueText = control.readings[input.valueAsNumber - control.low] ?? input.value;
      setText(number, input.ariaValueText);
    };
    input.oninput = () => {
      showReading();
      actions.useLatest(control.id, input.valueAsNumber);
    };
    const update = (/** @type {Data.Slider} */ latest) => {
      control = latest;
      const { label, labeled, value, low, high, readings } = latest;
      Object.assign(input, { min: low, max: high, disabled: low === high, title: label });
      if (!input.matches(":active")) input.value = value;
      // A reading that grew would shrink the slider under the mouse.
      number.style.minWidth = `${Math.max(2, ...readings.map(({ length }) => length))}ch`;
      showReading();
      setLabel(label, labeled);
    };
    return { node, update };
  },

  Entry({ id, live, takes_typing, on_enter, wraps, value: given }, actions) {
    const input = wraps
      ? element("textarea", "", { rows: 5, enterKeyHint: "send" })
      : element("input", "", { type: "text", spellcheck: false, size: 1 });
    const { node, setLabel } = makeField(input);
    input.toggleAttribute("data-takes-typing", takes_typing);
    input.value = actions.drafts.get(id) ?? given;
    input.oninput = () => {
      input.dataset.edited = "true";
      if (live) actions.useLatest(id, input.value);
      else actions.drafts.set(id, input.value);
    };
    input.onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      delete input.dataset.edited;
      actions.drafts.delete(id);
      actions.use(id, input.value);
      if (on_enter) actions.use(on_enter);
    };
    const update = (/** @type {Data.Entry} */ latest) => {
      const { label, tip, value } = latest;
      on_enter = latest.on_enter;
      // What was typed stays until the view has something new to put there.
      if (value !== given && !(live && document.activeElement === input)) {
        input.value = value;
        actions.drafts.delete(id);
      }
      given = value;
      input.title = tip;
      setLabel(label);
    };
    return { node, update };
  },

  Readout({ label }) {
    const [figure, picture] = [element("div", "hexw-figure"), element("div", "hexw-figure")];
    const small = element("span", "hexw-small");
    const caption = element("span", "hexw-label", {}, label);
    const node = element("div", "hexw-readout", {}, caption, figure, small);
    picture.role = "img";
    const update = (/** @type {Data.Readout} */ { value, svg, large, note, selected }) => {
      node.classList.toggle("hexw-large", large);
      node.classList.toggle("hexw-pictured", !!svg);
      node.classList.toggle("hexw-selected", selected);
      setText(small, note);
      setText(figure, value);
      setMarkup(picture, svg ?? "");
      Object.assign(picture, { ariaLabel: value, title: value });
      if (svg) figure.replaceWith(picture);
      else picture.replaceWith(figure);
    };
    return { node, update };
  },

  Note() {
    const node = element("div", "");
    const update = (/** @type {Data.Note} */ { text, code, html }) => {
      node.className = code ? "hexw-note hexw-code" : "hexw-note";
      const markup = html || element("div", "", {}, text).innerHTML;
      node.hidden = isTouchScreen() && text.startsWith("Keys:");
      setMarkup(node, code ? markup : deviceMarkup(markup));
    };
    return { node, update };
  },

  Row(_, actions) {
    const node = element("div", "hexw-row");
    const update = (/** @type {Data.Row} */ { controls, footer, extra }) => {
      node.classList.toggle("hexw-extra", extra);
      node.classList.toggle("hexw-footer", footer);
      renderControls(node, controls, actions);
    };
    return { node, update };
  },
};
