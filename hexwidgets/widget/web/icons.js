// Line icons on a 24 x 24 grid.

import { svgElement } from "./dom.js";

const ICONS = {
  undo: "M8 5 3 10l5 5M3 10h11a5.5 5.5 0 0 1 0 11h-3",
  redo: "m16 5 5 5-5 5M21 10H10a5.5 5.5 0 0 0 0 11h3",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  new: "M7 3.5h10l5 8.5-5 8.5H7L2 12zM12 8v8M8 12h8",
  hint: "M9.5 21h5M9 17.5c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  play: "M7 4.5v15L19.5 12z",
  stop: "M6 6h12v12H6z",
  step: "M6 5v14l9-7zM19 5v14",
  help: "M8.5 8.5a3.5 3.5 0 1 1 5.5 3c-1.4 1-2 1.5-2 3M12 19v.1",
  enlarge: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  shrink: "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5",
  download: "M12 3v12M7 10.5l5 5 5-5M4 20h16",
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  photo: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9v.1",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0",
  numbers: "M10 4 8 20M16 4l-2 16M5 9h15M4 15h15",
  cross: "M6 6l12 12M18 6 6 18",
  check: "m4 13 5 5L20 6",
  pause: "M8 5v14M16 5v14",
  saved: "M3 12a9 9 0 1 0 3-6.7L3 8M3 3v5h5M12 7.5V12l3 2",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  back: "m15 5-7 7 7 7",
  share: "M12 15V3M7.5 7.5 12 3l4.5 4.5M5 12v8h14v-8",
  down: "m6 9 6 6 6-6",
  up: "m6 15 6-6 6 6",
  sound: "M3 9.5v5h4l5 4.5V5L7 9.5zM16 9a4.5 4.5 0 0 1 0 6M18.5 6a8.5 8.5 0 0 1 0 12",
  mute: "M3 9.5v5h4l5 4.5V5L7 9.5zM16.5 9.5l5 5M21.5 9.5l-5 5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  whole: "M3 11.5 12 4l9 7.5M6 10v10h12V10",
  quit: "M13 4H5v16h8M10 12h11M17 8l4 4-4 4",
};

export function icon(name) {
  const path = svgElement("path", "");
  path.setAttribute("d", ICONS[name] ?? "");
  const svg = svgElement("svg", "hexw-icon", path);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.ariaHidden = "true";
  return svg;
}
