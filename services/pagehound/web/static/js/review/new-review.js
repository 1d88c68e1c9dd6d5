import { canWrite, post, postForm } from "../app/api.js";
import { backLink, go, pageHead } from "../app/navigation.js";
import { scopePicker } from "../ask/scope-picker.js";
import { typePicker } from "../ask/type-picker.js";
import { button, field, filePicker, form, iconButton, submitButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { emptyState } from "../ui/states.js";

export async function newReviewScreen({ query, signal }) {
  const page = (content) => h(".page.narrow.stack", backLink("Reviews", "#/reviews"), pageHead("New review"), content);
  if (!canWrite())
    return page(emptyState("grid", "This key may only read", "Starting a review needs the write scope."));
  const name = h("input", { maxlength: 500, autofocus: true, placeholder: "Optional" });
  const [scope, questions] = [await scopePicker(query, signal), questionList()];
  const submit = async () => {
    const batch = await post("batches", {
      name: name.value.trim() || null,
      questions: questions.value(),
      ...scope.value(),
    });
    go(`#/reviews/${batch.id}`);
  };
  const start = h(".row.end", submitButton("Start the review"));
  return page(form(".card.stack", submit, field("Name", name), scope.element, questions.element, start));
}

function questionList() {
  const list = h("ol.question-list");
  const rows = new Set();

  function add({ question, name, answer_type } = {}) {
    const text = h("input", { value: question, maxlength: 8000, dir: "auto", onkeydown, onpaste });
    const type = typePicker(answer_type);
    const row = { text, value: () => ({ question: text.value, name, answer_type: type.value() }) };
    const label = name ? `Question: ${name}` : "Question";
    row.element = h(
      "li",
      field(label, text),
      type.element,
      iconButton("Remove the question", "close", () => drop(row)),
    );
    rows.add(row);
    list.append(row.element);
    return text;
  }

  function drop(row) {
    rows.delete(row);
    row.element.remove();
  }

  function addAll(questions) {
    for (const row of rows) if (!row.text.value.trim()) drop(row);
    questions.map(add).at(-1)?.focus();
  }

  /** Enter begins the next question, since starting the review would cost tokens. */
  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    addAll([{}]);
  }

  function onpaste(event) {
    const lines = event.clipboardData
      .getData("text")
      .split(/[\r\n]+/)
      .filter((line) => line.trim());
    if (lines.length < 2) return;
    event.preventDefault();
    addAll(lines.map((question) => ({ question })));
  }

  const read = async ([file]) => file && addAll((await postForm("batches/questions", { file })).questions);
  const tools = h(
    ".row.wrap",
    button("Add a question", () => add().focus(), { symbol: "plus" }),
    filePicker("Read from a file", read),
    h("span.small.muted", "Text, CSV or XLSX. Or paste several lines."),
  );
  add();
  return {
    element: h(".stack.close", list, tools),
    value() {
      const filled = [...rows].filter((row) => row.text.value.trim());
      if (!filled.length) throw new Error("Write at least one question.");
      return filled.map((row) => row.value());
    },
  };
}
