// @ts-check
// Every widget carries this. It runs the script that they share; see script_widget.py.

/** @param {any} bundle */
function load(bundle) {
  const id = `hexwidgets-${bundle.get("name")}`;
  document.getElementById(id)?.remove();
  const textContent = bundle.get("style");
  document.head.append(Object.assign(document.createElement("style"), { id, textContent }));
  return import(URL.createObjectURL(new Blob([bundle.get("script")], { type: "text/javascript" })));
}

/**
 * anywidget drops every message to a widget whose script took over two seconds to load.
 * @param {any} widget
 */
async function keepListening(widget) {
  try {
    await widget._handle_comm_msg({ content: { data: {} } });
  } catch {
    const plain = Object.getPrototypeOf(Object.getPrototypeOf(widget));
    widget.comm.on_msg(plain._handle_comm_msg.bind(widget));
    widget.comm.send({ method: "request_state" });
  }
}

/** @param {any} model */
async function start(model) {
  const find = (/** @type {string} */ name) => model.widget_manager.get_model(model.get(name));
  await keepListening(await find("own_id"));
  const bundle = await find("bundle_id");
  bundle.loaded ??= load(bundle);
  const script = (await bundle.loaded).default;
  const widget = typeof script === "function" ? script() : script;
  return { widget, close: widget.initialize?.({ model }) };
}

export default () => {
  /** @type {any} */
  let model;
  /** @type {ReturnType<typeof start> | undefined} */
  let started;
  return {
    initialize(/** @type {any} */ context) {
      model = context.model;
      return async () => (await started)?.close?.();
    },
    async render(/** @type {any} */ context) {
      started ??= start(model);
      return (await started).widget.render(context);
    },
  };
};
