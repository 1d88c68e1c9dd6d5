import { badge } from "../answer/outcomes.js";
import { answerText } from "../answer/values.js";
import { canWrite, get, session } from "../app/api.js";
import { JobList } from "../app/job-list.js";
import { pageHead } from "../app/navigation.js";
import { field, form, submitButton } from "../ui/controls.js";
import { foreign, h } from "../ui/dom.js";
import { when } from "../ui/format.js";
import { emptyState } from "../ui/states.js";
import { ask, questionBox } from "./asking.js";
import { scopePicker } from "./scope-picker.js";
import { typePicker } from "./type-picker.js";

const BUILT_IN = "No model is attached, so the built-in reader answers. It quotes facts that a page states outright.";

export async function askScreen({ query, signal }) {
  const empty = emptyState("ask", "No questions yet", "Each answer is kept here, with its evidence.");
  const history = new JobList({ path: "questions", signal, draw: historyRow, empty });
  const [asking] = await Promise.all([canWrite() && askForm(query, signal), history.loadMore(20)]);
  return h(
    ".page.narrow.stack",
    pageHead(asking ? "Ask" : "Questions", asking && !session.has_model && BUILT_IN),
    asking,
    h("section.part", h("h2", "History"), history.element),
  );
}

/** `?like=ID` begins with an earlier question, to be changed. */
async function askForm(query, signal) {
  const like = query.like && (await get(`questions/${encodeURIComponent(query.like)}`));
  const earlier =
    like && (like.collection_id ? { collection: like.collection_id } : { documents: like.document_ids.join() });
  const scope = await scopePicker(earlier ?? query, signal);
  const type = typePicker(like?.answer_type);
  const attributes = { rows: 2, autofocus: true, placeholder: "What was revenue in 2024?" };
  const box = questionBox(like ? `like ${like.id}` : "new", attributes, like?.question);
  box.classList.add("large");
  const submit = () => ask({ question: box.value, answer_type: type.value(), ...scope.value() });
  return form(
    ".card.stack",
    submit,
    field("Question", box),
    scope.element,
    h(".row.wrap.foot", type.element, submitButton("Ask")),
  );
}

function historyRow(record) {
  const { result, error } = record;
  const gist = result?.status === "answered" ? answerText(result.answer) : (result?.reason ?? error)?.message;
  return [
    h(
      ".grow",
      h("a.title.clipped", { href: `#/questions/${record.id}` }, foreign(record.question)),
      gist && h("p.small.muted.clipped", foreign(gist)),
    ),
    h(".row.row-end", badge(record), h("span.small.muted", when(record.created_at))),
  ];
}
