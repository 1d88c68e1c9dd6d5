import { post } from "../app/api.js";
import { go } from "../app/navigation.js";
import { form, submitButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const MOST = { rounds: 10, model_calls: 1000, tokens: 100_000_000, seconds: 86_400 };

export async function ask(request) {
  go(`#/questions/${(await post("questions", request)).id}`);
}

/** Enter asks, and Shift+Enter breaks the line. */
export function questionBox(attributes, text) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  };
  return h("textarea", { required: true, maxlength: 8000, dir: "auto", onkeydown, ...attributes }, text);
}

export function followUpForm(record) {
  const box = questionBox({ rows: 1, placeholder: "Ask a follow-up", "aria-label": "Follow-up question" });
  return form(
    ".follow-up",
    () => ask({ question: box.value, follows: record.id }),
    h(".row", box, submitButton("Ask")),
  );
}

export function askWithTwiceTheBudget({ question, answer_type, budget, follows, collection_id, filter, document_ids }) {
  const doubled = Object.entries(MOST).map(([name, most]) => [name, Math.min(2 * budget[name], most)]);
  const scope = follows ? { follows } : collection_id ? { collection_id, filter } : { document_ids };
  return ask({ question, answer_type, budget: Object.fromEntries(doubled), ...scope });
}
