// What stands in place of the Simple form for a join that it cannot show.
import { Button, Dialog, h, sentence, useState } from "./ui.js";

export function TooComplex({ refusal, onAdvanced, onReset }) {
  const [confirming, setConfirming] = useState(false);
  return h(
    "section",
    { class: "section too-complex", role: "alert" },
    h(
      "h2",
      null,
      refusal.hasErrors
        ? "Correct this before switching to Simple mode"
        : "This join is too complex for Simple mode",
    ),
    h(
      "ul",
      null,
      refusal.reasons.map(({ message, text }) =>
        h("li", null, sentence(message), !message.includes(text) && h("code", null, text)),
      ),
    ),
    h(
      "div",
      { class: "actions" },
      h(Button, { kind: "primary", onClick: onAdvanced }, "Switch to Advanced Mode"),
      refusal.actions.includes("reset") &&
        h(Button, { onClick: () => setConfirming(true) }, "Reset and use Default Mode"),
    ),
    confirming &&
      h(
        Dialog,
        {
          title: "Reset this join?",
          confirm: "Reset",
          danger: true,
          onConfirm: onReset,
          onClose: () => setConfirming(false),
        },
        h("p", null, "The inputs stay, in an inner join with no match rows. This is removed:"),
        h(
          "ul",
          null,
          refusal.removed.map((what) => h("li", null, what)),
        ),
      ),
  );
}
