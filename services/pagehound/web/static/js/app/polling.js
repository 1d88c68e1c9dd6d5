import { toast } from "../ui/states.js";

const MILLISECONDS = 1000;
const MILLISECONDS_AFTER_FAILURE = 5000;

/** Calls `refresh` whenever `isDue`, until the signal aborts. It rests in a hidden tab and outlasts an outage. */
export async function poll(signal, isDue, refresh) {
  let failing = false;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, failing ? MILLISECONDS_AFTER_FAILURE : MILLISECONDS));
    if (signal.aborted) return;
    if (document.hidden || !isDue()) continue;
    try {
      await refresh();
      failing = false;
    } catch (error) {
      if (!failing && !signal.aborted) toast(error.message);
      if (error.status === 404) return;
      failing = true;
    }
  }
}
