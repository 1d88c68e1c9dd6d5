import { field, form, submitButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { warning } from "../ui/states.js";

export function signInScreen(signIn, notice) {
  const key = h("input", {
    type: "password",
    required: true,
    autofocus: true,
    autocomplete: "off",
    placeholder: "ph_…",
  });
  return h(
    ".sign-in",
    form(
      ".card.stack",
      () => signIn(key.value),
      h("h1", "Sign in"),
      h("p.muted", "Ask about long documents, and see where on the page each answer comes from."),
      notice && warning(notice),
      field("API key", key),
      submitButton("Sign in"),
    ),
    h("p.small.muted", "No key? ", h("code", "pagehound keys link"), " prints a sign-in link."),
  );
}
