import { askScreen } from "../ask/ask-screen.js";
import { questionScreen } from "../ask/question.js";
import { documentScreen } from "../library/document-screen.js";
import { libraryScreen } from "../library/library-screen.js";
import { newReviewScreen } from "../review/new-review.js";
import { reviewScreen } from "../review/review-screen.js";
import { reviewsScreen } from "../review/reviews-screen.js";
import { fill, h, set } from "../ui/dom.js";
import { errorState, loadingState } from "../ui/states.js";

const ID = "([0-9a-f-]{36})";
// An address, the section that it belongs to, and a function that gives its screen.
const ROUTES = [
  ["(?:library)?", "library", libraryScreen],
  [`documents/${ID}`, "library", documentScreen],
  ["ask", "ask", askScreen],
  [`questions/${ID}`, "ask", questionScreen],
  ["reviews", "reviews", reviewsScreen],
  ["reviews/new", "reviews", newReviewScreen],
  [`reviews/${ID}`, "reviews", reviewScreen],
  [".*", null, () => Promise.reject({ status: 404 })],
].map(([pattern, section, screen]) => ({ pattern: new RegExp(`^${pattern}$`), section, screen }));

const main = document.querySelector("main");
let leaving = new AbortController();

// A screen is built after the browser has tried to restore its scroll position, so that is done here.
history.scrollRestoration = "manual";
addEventListener("click", ({ target }) => {
  if (target.closest("main a")) history.replaceState({ ...history.state, scrollY }, "");
});

export function showRoute() {
  const [path, search] = location.hash.replace(/^#\/?/, "").split("?");
  const { pattern, section, screen } = ROUTES.find((route) => route.pattern.test(path));
  for (const link of document.querySelectorAll(".sections a")) {
    set(link, { "aria-current": link.hash === `#/${section}` ? "page" : null });
  }
  const query = Object.fromEntries(new URLSearchParams(search));
  return showScreen((signal) => screen({ id: path.match(pattern)[1], query, signal }));
}

/** The signal aborts when another screen takes this one's place. */
export async function showScreen(build) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  fill(main, loadingState());
  let content;
  try {
    content = await build(signal);
  } catch (error) {
    content = [h("h1.unseen", "Error"), errorState(error, showRoute)];
  }
  if (signal.aborted) return;
  fill(main, content);
  document.title = `${main.querySelector("h1").textContent} · Pagehound`;
  (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
  scrollTo(0, history.state?.scrollY ?? 0);
}
