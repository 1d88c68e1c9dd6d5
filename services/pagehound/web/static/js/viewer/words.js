import { h } from "../ui/dom.js";

const ruler = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font: "100px sans-serif" });

/** A page's words, unseen and each stretched over its box, so that they can be selected, found and read aloud. */
export function wordLayer({ text, words, width, height }) {
  let end = 0;
  const spans = words.map(({ text: word, box: [x0, y0, x1, y1] }) => {
    end = text.indexOf(word, end) + word.length;
    const naturalWidth = (ruler.measureText(word).width / 100) * (y1 - y0) * height;
    const stretch = naturalWidth ? ((x1 - x0) * width) / naturalWidth : 1;
    const position = { "--x": x0, "--y": y0, "--down": y1 - y0, "--stretch": stretch };
    return [h("span", position, text[end] === " " ? `${word} ` : word), text[end] === "\n" && h("br")];
  });
  return h(".words", spans);
}

// A drag that strays off the words would jump to an end of the page. A filler beside the last word met stops it.
const gap = h(".words-gap");
addEventListener("pointerover", ({ target, buttons }) => {
  if (!buttons || !target.matches(".words > span")) return;
  const { anchorNode } = getSelection();
  const backwards = anchorNode?.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING;
  target[backwards ? "before" : "after"](gap);
});
addEventListener("pointerdown", ({ target }) => target.matches(".words > span") && target.after(gap));
addEventListener("pointerup", () => gap.remove());
