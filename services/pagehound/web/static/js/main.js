import { canWrite, send, session } from "./app/api.js";
import { showRoute, showScreen } from "./app/router.js";
import { signInScreen } from "./app/sign-in.js";
import { drafts } from "./ask/asking.js";
import { button } from "./ui/controls.js";
import { formDialog } from "./ui/dialogs.js";
import { fill, h } from "./ui/dom.js";
import { errorState, loadingState } from "./ui/states.js";

const LINK = "#signin=";
const [sections, account] = [".sections", ".account"].map((selector) => document.querySelector(selector));

function enter(described) {
  Object.assign(session, described);
  sections.hidden = false;
  const who = h("span.muted.clipped.tenant", session.tenant);
  fill(
    account,
    who,
    !canWrite() && h("span.badge.neutral", "Read-only"),
    button("Sign out", signOut, { kind: "quiet" }),
  );
  showRoute();
}

function leave(notice) {
  delete session.csrf_token;
  sections.hidden = true;
  fill(account);
  showScreen(() => signInScreen(signIn, notice));
}

async function signIn(credential) {
  enter(await send("POST", "session", { body: { credential } }));
}

async function signOut() {
  await send("DELETE", "session");
  drafts.clear();
  leave();
}

async function start() {
  let notice;
  if (location.hash.startsWith(LINK)) {
    const token = location.hash.slice(LINK.length);
    history.replaceState(null, "", "#/library");
    // Someone else's link must not quietly take this browser's uploads to their tenant.
    const current = await send("GET", "session").catch(() => null);
    if (current) {
      enter(current);
      const warning = h("p", `You are signed in to ${current.tenant}. The link may be for another account.`);
      return formDialog("Use this sign-in link?", warning, "Use the link", () => signIn(token));
    }
    try {
      return await signIn(token);
    } catch (error) {
      notice = error.message;
    }
  }
  try {
    enter(await send("GET", "session"));
  } catch (error) {
    if (error.status === 401) leave(notice);
    else showScreen(() => [h("h1.unseen", "Error"), errorState(error, start)]);
  }
}

addEventListener("hashchange", () => (session.csrf_token && !location.hash.startsWith(LINK) ? showRoute() : start()));
addEventListener("session-ended", () => session.csrf_token && leave("Your session has ended. Sign in to carry on."));
// A file that misses the library must not replace the app.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
fill(document.querySelector("main"), loadingState());
start();
