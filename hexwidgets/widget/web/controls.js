// Draws the controls that Python describes. Each maker returns a node and a way to update it, so
// that a control keeps its focus, and a slider its drag, while the game changes.

function renderControls(parent, controls, actions) {
  const old = parent.madeControls ?? new Map();
  parent.madeControls = new Map();
  const wanted = controls.map((control, index) => {
    const named = control.controls?.at(-1) ?? control;
    let key = `${control.kind} ${named.label ?? ""}`;
    if (parent.madeControls.has(key)) key += index;
    const made = old.get(key) ?? MAKERS[control.kind](control, actions);
    parent.madeControls.set(key, made);
    made.update(control);
    return made.node;
  });
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
}

function makeButton(onClick) {
  const node = element("button", "", { type: "button" });
  let current, look;
  node.onclick = () => current.enabled !== false && onClick(current);
  const update = (control) => {
    current = control;
    const { label, key, tip, style, enabled, selected, svg } = control;
    node.className = `hexw-button hexw-${style ?? "plain"}`;
    node.ariaLabel = label;
    node.ariaDisabled = enabled === false; // Unlike `disabled`, this keeps the keyboard's place.
    node.ariaPressed = selected ?? null;
    node.ariaKeyShortcuts = key ?? null;
    node.title = (tip || label) + (key ? ` (${key.toUpperCase()})` : "");
    // Replacing the children between a press and its release would lose the click.
    if (look === (look = JSON.stringify([label, key, svg, control.icon]))) return;
    node.replaceChildren();
    if (svg) setMarkup(node.appendChild(element("span", "hexw-picture")), svg);
    if (control.icon) node.append(icon(control.icon));
    node.append(element("span", "hexw-caption", {}, label));
    if (key && key !== label) node.append(element("kbd", "", {}, key.toUpperCase()));
  };
  return { node, update };
}

function labeled(label, input, ...rest) {
  input.ariaLabel = label;
  return element("label", "hexw-field", {}, element("span", "hexw-label", {}, label), input, ...rest);
}

const MAKERS = {
  Button: (_, actions) => makeButton(({ label }) => actions.use(label)),

  Download: (_, actions) => makeButton(({ filename, text }) => saveFile(filename, text ?? actions.backup())),

  Upload({ label, accept }, actions) {
    const input = element("input", "", { type: "file", accept });
    input.onchange = () => {
      if (input.files[0]) actions.upload(label, input.files[0]).finally(() => (input.value = ""));
    };
    return makeButton(() => input.click());
  },

  Choice({ label }, actions) {
    const select = element("select", "");
    select.onchange = () => actions.use(label, select.value);
    const update = ({ options, value }) => {
      const all = options.includes(value) ? options : [value, ...options];
      if (select.listed !== (select.listed = JSON.stringify(all))) {
        select.replaceChildren(...all.map((text) => new Option(text, text)));
        select.options[0].disabled = all !== options;
      }
      select.value = value;
    };
    return { node: labeled(label, select), update };
  },

  Slider({ label, labeled: showLabel }, actions) {
    const input = element("input", "", { type: "range", title: label });
    const number = element("span", "hexw-number");
    input.oninput = () => {
      setText(number, input.value);
      actions.drag(label, input.valueAsNumber);
    };
    const node = labeled(label, input, number);
    if (!showLabel) node.firstChild.remove();
    const update = ({ value, low, high }) => {
      Object.assign(input, { min: low, max: high, disabled: low === high });
      if (!input.matches(":active")) input.value = value;
      setText(number, input.value);
    };
    return { node, update };
  },

  Entry({ label, tip }, actions) {
    const input = element("input", "", { type: "text", title: tip, spellcheck: false, size: 1 });
    input.addEventListener("keydown", ({ key }) => key === "Enter" && actions.use(label, input.value));
    const update = ({ value }) => {
      const changed = input.given !== (input.given = value);
      if (changed || document.activeElement !== input) input.value = value;
    };
    return { node: labeled(label, input), update };
  },

  Readout({ label }) {
    const figure = element("div", "hexw-figure");
    const small = element("span", "hexw-small");
    const node = element("div", "hexw-readout", {}, element("span", "hexw-label", {}, label), figure, small);
    const update = ({ value, svg, large, note }) => {
      setText(small, note);
      node.classList.toggle("hexw-large", large);
      node.classList.toggle("hexw-pictured", !!svg);
      Object.assign(figure, { role: svg ? "img" : null, ariaLabel: svg ? value : null, title: svg ? value : "" });
      if (!svg) return (figure.lastMarkup = null), setText(figure, value);
      setMarkup(figure, svg);
    };
    return { node, update };
  },

  Note() {
    const node = element("div", "");
    const update = ({ text, code }) => {
      node.className = code ? "hexw-note hexw-code" : "hexw-note";
      setText(node, text);
    };
    return { node, update };
  },

  Row(_, actions) {
    const node = element("div", "hexw-row");
    const update = ({ controls, footer }) => {
      node.classList.toggle("hexw-footer", footer);
      renderControls(node, controls, actions);
    };
    return { node, update };
  },
};
