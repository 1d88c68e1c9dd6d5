import { post } from "../app/api.js";
import { go } from "../app/navigation.js";
import { form, submitButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const MOST = { rounds: 10, model_calls: 1000, tokens: 100_000_000, seconds: 86_400 };

/** Questions that are typed but not yet asked. They outlast a look at another screen, and the end of a session. */
export const drafts = new Map();

export async function ask(request) {
  const { id } = await post("questions", request);
  for (const [place, draft] of drafts) if (draft === request.question) drafts.delete(place);
  go(`#/questions/${id}`);
}

/** Enter asks, and Shift+Enter breaks the line. `place` names its draft. */
export function questionBox(place, attributes, text) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  };
  const oninput = (event) => drafts.set(place, event.target.value);
  const own = { required: true, maxlength: 8000, dir: "auto", onkeydown, oninput };
  return h("textarea", { ...own, ...attributes }, drafts.get(place) ?? text);
}

export function followUpForm(record) {
  const box = questionBox(record.id, { rows: 1, placeholder: "Ask a follow-up", "aria-label": "Follow-up question" });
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
