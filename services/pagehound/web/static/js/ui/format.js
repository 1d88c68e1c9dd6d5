export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 20 });
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(share * 100)}%`;
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** "pages 1–3, 7" */
export function pageList(pages) {
  const runs = [];
  for (const page of [...pages].sort((a, b) => a - b)) {
    if (runs.at(-1)?.last === page - 1) runs.at(-1).last = page;
    else runs.push({ first: page, last: page });
  }
  const list = runs.map(({ first, last }) => (first === last ? first : `${first}–${last}`)).join(", ");
  return pages.length ? `${pages.length === 1 ? "page" : "pages"} ${list}` : "no pages";
}

export function place({ page, page_label, location }) {
  if (location) return location;
  return `Page ${page}${page_label && page_label !== String(page) ? ` (printed ${page_label})` : ""}`;
}

export function duration(seconds) {
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  return `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
}

export function bytes(size) {
  return size < 2 ** 20 ? `${Math.ceil(size / 1024)} KB` : `${(size / 2 ** 20).toFixed(1)} MB`;
}

export function when(time) {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, today ? { timeStyle: "short" } : { dateStyle: "medium" });
}
