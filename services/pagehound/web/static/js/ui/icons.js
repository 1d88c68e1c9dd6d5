const RING = "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15z";
const PATHS = {
  absent: `${RING}M6.5 10h7`,
  alert: "M10 3 2.5 16.5h15zM10 8.5v3.5M10 14.3v.1",
  ask: "M3 4h14v10H9l-3.5 3v-3H3z",
  back: "M12 4.5 6.5 10l5.5 5.5",
  check: "m4.5 10.5 3.5 3.5 7.5-8",
  clock: `${RING}M10 6v4l2.5 2`,
  close: "m5 5 10 10M15 5 5 15",
  download: "M10 3v10M6 9.5l4 4 4-4M4 17h12",
  file: "M5 2.5h6.5L15 6v11.5H5zM11 2.5v4h4M7.5 10.5h5M7.5 13.5h5",
  folder: "M2.5 5h5l1.5 2h8.5v9h-15z",
  grid: "M3 4h14v12H3zM3 8h14M3 12h14M8 4v12",
  link: "m8 12 4-4M9 6l1.5-1.5a3.5 3.5 0 0 1 5 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 0 1-5-5L6 9",
  lock: "M4.5 9h11v8h-11zM7 9V6a3 3 0 0 1 6 0v3",
  minus: "M4.5 10h11",
  plus: "M4.5 10h11M10 4.5v11",
  retry: "M16 10a6 6 0 1 1-2-4.5M15 2.5V6h-3.5",
  stop: `${RING}M8 8h4v4H8z`,
  trash: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6",
  unsure: `${RING}M8 8.2a2 2 0 1 1 3 1.7c-.7.4-1 .7-1 1.4M10 13.8v.1`,
  upload: "M10 13.5v-10M6 7l4-4 4 4M4 17h12",
};
const SVG = "http://www.w3.org/2000/svg";

export function icon(name) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 20 20");
  picture.setAttribute("class", "icon");
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return picture;
}
