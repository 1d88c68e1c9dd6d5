// Where a quote repeats the answer, so that the eye need not search for it.
import { h } from "../ui/dom.js";

const FIGURE = /\d+(?:,\d{3})*(?:\.\d+)?/g;
const SHORTEST_PHRASE = 3;

const amountOf = (figure) => Number(figure.replaceAll(",", ""));
const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

function leaves(value) {
  if (value === null || typeof value === "boolean") return [];
  if (typeof value !== "object") return [String(value).trim()];
  return "scale" in value && "value" in value ? leaves(value.value) : Object.values(value).flatMap(leaves);
}

/** Gives a function that marks the answer's own words in a text, or else its figures. */
export function echoesOf(answer) {
  const values = leaves(answer);
  const amounts = new Set(values.flatMap((value) => value.match(FIGURE) ?? []).map(amountOf));
  const phrases = values.filter((value) => value.length >= SHORTEST_PHRASE && /\p{L}/u.test(value));
  const longestFirst = phrases.sort((a, b) => b.length - a.length).map(literal);
  const phrase = new RegExp(`(?<![a-z\\d]|\\d[.,])(?:${longestFirst.join("|")})(?![a-z\\d])`, "giu");
  return (text) => {
    const whole = phrases.length ? [...text.matchAll(phrase)] : [];
    const found = whole.length ? whole : [...text.matchAll(FIGURE)].filter(([figure]) => amounts.has(amountOf(figure)));
    let end = 0;
    const parts = found.map(({ 0: words, index }) => {
      const before = text.slice(end, index);
      end = index + words.length;
      return [before, h("mark", words)];
    });
    return [parts, text.slice(end)];
  };
}
