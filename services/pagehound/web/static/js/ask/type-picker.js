import { field, select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

const TYPES = {
  "": "Text",
  number: "Number",
  date: "Date",
  boolean: "Yes or no",
  choice: "Choice",
  list: "List",
  schema: "JSON Schema",
};
const SCALES = ["ones", "thousands", "millions", "billions", "trillions"];

/** `value()` gives an `answer_type`, or null for text. */
export function typePicker(initial) {
  const unit = h("input", { placeholder: "Such as USD", value: initial?.unit });
  const scale = select({ "": "As printed", ...Object.fromEntries(SCALES.map((name) => [name, name])) });
  const choices = h("textarea", { rows: 3, required: true }, initial?.choices?.join("\n"));
  const schema = h(
    "textarea.code",
    { rows: 5, required: true, spellcheck: "false" },
    JSON.stringify(initial?.schema, null, 2),
  );
  const details = {
    number: {
      fields: () => [field("Unit", unit), field("Scale", scale)],
      value: () => ({ unit: unit.value.trim() || null, scale: scale.value || null }),
    },
    choice: {
      fields: () => field("Choices, one a line", choices),
      value: () => ({ choices: choices.value.split("\n").filter((line) => line.trim()) }),
    },
    schema: { fields: () => field("Schema", schema), value: () => ({ schema: parsed(schema.value) }) },
  };
  const extra = h(".contents");
  const onchange = () => fill(extra, details[type.value]?.fields());
  const type = select(TYPES, { onchange });
  type.value = initial?.type ?? "";
  scale.value = initial?.scale ?? "";
  onchange();
  return {
    element: h(".field-row", field("Answer type", type), extra),
    value: () => (type.value ? { type: type.value, ...details[type.value]?.value() } : null),
  };
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`The schema is not JSON: ${error.message}`);
  }
}
