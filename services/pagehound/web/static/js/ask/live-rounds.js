import { apiUrl } from "../app/api.js";
import { foreign, h } from "../ui/dom.js";
import { count } from "../ui/format.js";

const MILLISECONDS_BEFORE_RELOAD = 3000;

/** What a question searches, reads and finds missing, as it happens. `onEnd` is called when there is no more to hear. */
export function liveRounds(id, signal, { onBegin, onEnd }) {
  const element = h(".timeline", { role: "log", "aria-label": "Rounds" });
  const rounds = new Map();
  const said = new Set();

  function say(round, classes, label, text) {
    // A step that is run again repeats its lines.
    const key = JSON.stringify([round, label, text]);
    if (said.has(key)) return;
    said.add(key);
    if (!rounds.has(round)) {
      rounds.set(round, h("ul"));
      element.append(h("h2", round ? `Round ${round}` : "Before it begins"), rounds.get(round));
      if (round) onBegin();
    }
    rounds.get(round).append(h(`li${classes}`, label && h("strong", `${label}: `), foreign(text)));
  }

  const stream = new EventSource(apiUrl(`questions/${id}/events`));
  const on = (type, handle) => stream.addEventListener(type, (event) => handle(JSON.parse(event.data)));
  const end = () => {
    stream.close();
    if (!signal.aborted) onEnd();
  };
  on(
    "progress",
    ({ round, message }) => message && say(round, "", "", message.replace(/^Round \d+: reading/, "Reading")),
  );
  on("round", ({ round, memory: { evidence, episodic } }) => {
    const found = evidence.filter((item) => item.kind !== "absence").length;
    if (found) say(round, ".found", "Found", episodic.findings || count(found, "passage"));
    for (const need of episodic.needs) say(round, ".missing", "Still missing", need);
  });
  for (const ending of ["done", "failed", "cancelled"]) on(ending, end);
  // The browser resumes a broken stream by itself, but not one that was refused.
  stream.onerror = () => stream.readyState === EventSource.CLOSED && setTimeout(end, MILLISECONDS_BEFORE_RELOAD);
  signal.addEventListener("abort", end);
  return element;
}
