import { questionScreen } from "../ask/question.js";
import { openDialog } from "../ui/dialogs.js";
import { foreign } from "../ui/dom.js";
import { eventually } from "../ui/states.js";

/** An open cell is an entry in the browser's history, so that Back closes it and a reload keeps it. */
export function cellOpener(signal, onRetry) {
  let dialog;

  function followHistory() {
    const cell = history.state?.cell;
    if (!cell) return dialog?.close();
    if (dialog?.open || signal.aborted) return;
    const closing = new AbortController();
    const evidence = eventually(() => questionScreen({ id: cell.question_id, signal: closing.signal, onRetry }));
    dialog = openDialog(".wide", foreign(cell.document), evidence);
    dialog.addEventListener("close", () => {
      closing.abort();
      if (!signal.aborted && !dialog.open && history.state?.cell) history.back();
    });
  }

  addEventListener("popstate", followHistory, { signal });
  followHistory();
  return ({ question_id, document }) => {
    history.pushState({ cell: { question_id, document } }, "");
    followHistory();
  };
}
