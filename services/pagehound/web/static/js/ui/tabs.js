import { fill, h, newId, set } from "./dom.js";

/** Each entry is a label and a function that builds its panel when it is first opened. */
export function tabs(name, entries) {
  const panel = h(".tab-panel", { role: "tabpanel", id: newId() });
  const built = [];
  const buttons = entries.map(([label], index) =>
    h(
      "button",
      { type: "button", role: "tab", id: newId(), "aria-controls": panel.id, onclick: () => open(index) },
      label,
    ),
  );

  function open(chosen) {
    buttons.forEach((tab, index) =>
      set(tab, { "aria-selected": index === chosen, tabindex: index === chosen ? 0 : -1 }),
    );
    set(panel, { "aria-labelledby": buttons[chosen].id });
    fill(panel, (built[chosen] ??= entries[chosen][1]()));
  }

  function onkeydown(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const index = (buttons.indexOf(event.target) + step + buttons.length) % buttons.length;
    open(index);
    buttons[index].focus();
  }

  open(0);
  return [h(".tabs", { role: "tablist", "aria-label": name, onkeydown }, buttons), panel];
}
