// Small helpers.

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

// Strings among the children become text nodes, so nothing here can inject markup.
export function element(tag, className, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), { className }, properties);
  node.append(...children);
  return node;
}

export function svgElement(tag, className, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  node.setAttribute("class", className);
  node.append(...children);
  return node;
}

// Only for markup made by the package's own SVG painter, which escapes all text.
export function setMarkup(node, markup) {
  if (node.lastMarkup !== markup) node.innerHTML = node.lastMarkup = markup;
}

// Rewriting a live region with the same words would make a screen reader repeat them.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function removeAfterAnimation(parent, node, milliseconds) {
  parent.append(node);
  setTimeout(() => node.remove(), milliseconds);
}

export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
