const MARGIN = 16;
const WIDEST_FIT = 1100;

export const fittedWidth = (viewWidth) => Math.max(100, Math.min(viewWidth - 2 * MARGIN, WIDEST_FIT));

/** Where each page lies in one column. It is all arithmetic, so a page needs no element until it is in view. */
export function layOut(pages, viewWidth, zoom) {
  const width = Math.round(fittedWidth(viewWidth) * zoom);
  const totalWidth = Math.max(viewWidth, width + 2 * MARGIN);
  const left = Math.round((totalWidth - width) / 2);
  let totalHeight = MARGIN;
  const frames = pages.map((page) => {
    const frame = { left, top: totalHeight, width, height: Math.round((width * page.height) / page.width) };
    totalHeight += frame.height + MARGIN;
    return frame;
  });
  return { frames, totalWidth, totalHeight };
}

/** The last page that begins at or above `y`, give or take its margin. */
export function indexAt(frames, y) {
  let [low, high] = [0, frames.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (frames[middle].top - MARGIN <= y) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function enclose(boxes) {
  const side = (pick, corner) => pick(...boxes.map((box) => box[corner]));
  return [side(Math.min, 0), side(Math.min, 1), side(Math.max, 2), side(Math.max, 3)];
}

/** The scroll position that shows a box of a page, or the page's top if there is no box. */
export function scrollFor(frame, box, view) {
  const [x0, y0, x1, y1] = box ?? [0, 0, 1, 1];
  const spareWidth = view.clientWidth - (x1 - x0) * frame.width;
  const spareHeight = box ? view.clientHeight - (y1 - y0) * frame.height : 0;
  const pageTop = frame.top - MARGIN * 0.75;
  const boxTop = frame.top + y0 * frame.height - Math.max(MARGIN, spareHeight * 0.4);
  // Never above the page's own top, where the page before would seem to be the cited one.
  return { left: frame.left + x0 * frame.width - Math.max(MARGIN, spareWidth / 2), top: Math.max(pageTop, boxTop) };
}
