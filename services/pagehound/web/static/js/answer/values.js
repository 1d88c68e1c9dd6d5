import { h } from "../ui/dom.js";
import { number } from "../ui/format.js";

const LONGEST_HEADLINE = 90;

const isAmount = (value) => typeof value.value === "number" && Object.keys(value).sort().join() === "scale,unit,value";

/** Any answer, as a person would write it. */
export function answerText(value) {
  if (value === null) return "Not stated";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map(answerText).join("; ") || "None";
  if (!isAmount(value)) {
    return Object.entries(value)
      .map(([name, inner]) => `${name}: ${answerText(inner)}`)
      .join(", ");
  }
  const scale = value.scale !== "ones" && String(value.scale).replace(/s$/, "");
  return [number(value.value), scale, value.unit].filter(Boolean).join(" ").replace(" %", "%");
}

export function answerValue({ answer, fields }, evidence) {
  const named = fields.filter((field) => field.path);
  if (named.length)
    return h(
      "dl.fields",
      named.map((field) => fieldRow(field, answer, evidence)),
    );
  const text = answerText(answer);
  return h(`p.answer-text${text.length > LONGEST_HEADLINE ? ".long" : ""}`, { dir: "auto" }, text);
}

function fieldRow(field, answer, evidence) {
  let value = answer;
  const names = field.path
    .split("/")
    .slice(1)
    .map((escaped) => {
      const step = escaped.replaceAll("~1", "/").replaceAll("~0", "~");
      const name = Array.isArray(value) ? Number(step) + 1 : step.replaceAll("_", " ");
      value = value?.[step] ?? null;
      return name;
    });
  return [
    h("dt", { dir: "auto" }, names.join(" › ")),
    h(
      "dd",
      h(value === null ? "bdi.muted" : "bdi", answerText(value)),
      evidence.chips(field.evidence),
      field.reason && h("p.small.muted", field.reason),
    ),
  ];
}
