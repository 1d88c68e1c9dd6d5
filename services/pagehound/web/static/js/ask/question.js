import { badge } from "../answer/outcomes.js";
import { nextStep, reason, verdictCard } from "../answer/verdict.js";
import { answerView, questionHeading, split } from "../answer/view.js";
import { canWrite, get, post, remove, session } from "../app/api.js";
import { backLink, go } from "../app/navigation.js";
import { servedPages } from "../app/pages.js";
import { button, field, iconButton, linkButton } from "../ui/controls.js";
import { confirmDeletion, openDialog } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { errorState, toast } from "../ui/states.js";
import { noPage } from "../viewer/viewer.js";
import { askWithTwiceTheBudget, followUpForm } from "./asking.js";
import { liveRounds } from "./live-rounds.js";
import { scopeLine } from "./scope-line.js";

const AFTER_FAILURE = {
  document_deleted: "Ask another document. This answer cannot be brought back.",
  document_failed: "Retry or replace the document in the library, and then retry the question.",
  no_documents: "Add documents to the collection, and then retry.",
};

/** A question in whatever state it is, kept up to date. `onRetry` tells a review grid that its cell is at work again. */
export async function questionScreen({ id, signal, onRetry }) {
  const element = h(".question-screen");
  const path = `questions/${id}`;

  function draw(record) {
    if (signal.aborted) return;
    const hadFocus = element.contains(document.activeElement);
    fill(
      element,
      record.result ? answered(record) : record.finished_at ? stopped(record, retry) : working(record, signal, reload),
    );
    if (hadFocus) element.closest("main, dialog").focus({ preventScroll: true });
  }

  const reload = () => get(path).then(draw, (error) => fill(element, errorState(error, reload)));

  async function retry() {
    draw(await post(`${path}/retry`));
    onRetry?.();
  }

  draw(await get(path));
  return element;
}

function working(record, signal, onEnd) {
  const cancel = canWrite() && button("Cancel", () => post(`questions/${record.id}/cancel`));
  const status = h("span", badge(record));
  const rounds = liveRounds(record.id, signal, { onBegin: () => fill(status, badge({ state: "running" })), onEnd });
  const pane = noPage("The cited page will open here", "You can leave: the answer is kept in the history.");
  return split([heading(record), scopeLine(record), h(".verdict.neutral.row.between", status, cancel), rounds], pane);
}

function stopped(record, retry) {
  const code = record.error?.code;
  const erased = code === "document_deleted";
  const card = verdictCard(
    record,
    reason(record.error?.message ?? "It was stopped before it had an answer."),
    code && h("p.small", h("code", code)),
    nextStep(
      AFTER_FAILURE[code] ??
        `${code ? "Once the cause is fixed, a" : "A"} retry carries on from the last finished step.`,
    ),
    canWrite() && !erased && h(".row.wrap", button("Retry", retry, { symbol: "retry" }), editLink(record)),
  );
  return split([heading(record), scopeLine(record), card], noPage("No page is cited"));
}

function answered(record) {
  const { id, result, trace_id, started_at, finished_at } = record;
  const answer = {
    result,
    loadRounds: async () => (await get(`questions/${id}/rounds`)).items,
    seconds: (Date.parse(finished_at) - Date.parse(started_at ?? finished_at)) / 1000,
    trace: trace_id && { id: trace_id, url: session.trace_url?.replaceAll("{trace_id}", trace_id) },
  };
  const cutShort = ["evidence_missing", "budget_exhausted"].includes(result.reason?.code);
  const harder = cutShort && button("Ask with twice the budget", () => askWithTwiceTheBudget(record));
  const writing = canWrite() && { actions: h(".row.wrap", harder, editLink(record)), footer: followUpForm(record) };
  return answerView(answer, servedPages, { heading: heading(record), ...writing });
}

const editLink = (record) => linkButton("Change the question", `#/ask?like=${record.id}`);

function heading({ id, question, follows, batch_id }) {
  const erase = async () => {
    await remove(`questions/${id}`);
    go("#/ask");
  };
  const confirm = () => confirmDeletion("Delete this question?", "Its answer and its rounds will be erased.", erase);
  const [label, address] = follows
    ? ["Previous question", `questions/${follows}`]
    : batch_id
      ? ["Review", `reviews/${batch_id}`]
      : ["All questions", "ask"];
  const tools = [
    button("Copy link", () => copyLink(id), { kind: "quiet", symbol: "link" }),
    canWrite() && !batch_id && iconButton("Delete the question", "trash", confirm),
  ];
  return [
    h(".row.between", backLink(label, `#/${address}`), h(".row.tight.row-end", tools)),
    questionHeading(question),
  ];
}

async function copyLink(id) {
  const { href } = new URL(`#/questions/${id}`, location.href);
  try {
    await navigator.clipboard.writeText(href);
    toast("Link copied. It opens for anyone who may see these documents.");
  } catch {
    // Over plain HTTP there is no clipboard.
    const input = h("input", { readonly: true, value: href });
    openDialog(".small", "Link to this answer", field("Link", input));
    input.select();
  }
}
