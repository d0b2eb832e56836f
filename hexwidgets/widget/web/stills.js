// @ts-check
// Written into a notebook by hexwidgets. JupyterLab runs it on opening the notebook, and each board
// whose kernel is gone then shows its still picture in place of "model not found".

const VIEW = "application/vnd.jupyter.widget-view+json";
const STATE = "application/vnd.jupyter.widget-state+json";
const KEEPER = "hexwidgets-stills";

/**
 * The outputs that show a widget of ours. All that is `any` here belongs to JupyterLab.
 * @param {any} notebook
 */
function* ourOutputs(notebook) {
  for (const { outputs } of notebook.cells) {
    for (let index = 0; index < (outputs?.length ?? 0); index++) {
      const id = outputs.get(index).data[VIEW]?.model_id;
      if (id?.startsWith("hexwidgets-")) yield { outputs, index, id };
    }
  }
}

/** @param {any} manager */
function showStills(manager) {
  const notebook = manager.context.model;
  const wasDirty = notebook.dirty;
  for (const { outputs, index, id } of ourOutputs(notebook)) {
    if (manager.has_model(id)) continue;
    const output = outputs.get(index).toJSON();
    delete output.data[VIEW];
    outputs.set(index, output);
  }
  notebook.dirty = wasDirty;
}

/**
 * Keeps this script in the notebook's widget state for as long as there is a board.
 * @param {any} notebook
 * @param {object} keeper
 */
function storeKeeper(notebook, keeper) {
  const state = { ...notebook.getMetadata("widgets")?.[STATE]?.state };
  const ids = [...ourOutputs(notebook)].map(({ id }) => id);
  // "Save Widget State" stores the boards too, which are blank without their kernel.
  for (const id of [...ids, KEEPER]) delete state[id];
  if (ids.length > 0) state[KEEPER] = keeper;
  if (Object.keys(state).length === 0) notebook.deleteMetadata("widgets");
  else notebook.setMetadata("widgets", { [STATE]: { version_major: 2, version_minor: 0, state } });
}

/** @param {{ model: any }} widget */
function initialize({ model }) {
  const manager = model.widget_manager;
  const context = manager?.context;
  if (!context?.model?.cells || !context.saveState) return; // Voilà and others save no notebook.
  const keeper = {
    model_name: "AnyModel",
    model_module: "anywidget",
    model_module_version: "*",
    state: { _esm: model.get("_esm"), _anywidget_id: KEEPER },
  };
  context.saveState.connect((/** @type {unknown} */ _, /** @type {string} */ step) => {
    if (step === "started") storeKeeper(context.model, keeper);
  });
  // Until then, a board may still be on its way from a kernel that lives.
  if (manager.restoredStatus) showStills(manager);
  else manager.restored.connect(() => showStills(manager));
}

export default { initialize };
