// One row with its cells whole, and for a reject, why it was rejected.
import { useAnswer } from "./api.js";
import { Finding } from "./findings.js";
import { Cell, Dialog, h, number, sentence, Unanswered } from "./ui.js";

function Why({ question, rewrite }) {
  const answer = useAnswer("why", question);
  if (!answer.value) {
    return h(Unanswered, { answer, doing: "Finding out why" });
  }
  const { reason, findings } = answer.value;
  return h(
    "div",
    { class: "findings why" },
    h("p", { class: "all-clear" }, sentence(reason), "."),
    findings.map((finding) => h(Finding, { finding, rewrite })),
  );
}

export function RowDialog({ question, columns, rejectsOf, rewrite, onClose }) {
  const answer = useAnswer("row", question);
  const title = `Row ${number(question.row + 1)}${rejectsOf ? `, rejected from ${rejectsOf}` : ""}`;
  return h(
    Dialog,
    { title, kind: "wide", onClose },
    rejectsOf && answer.value && h(Why, { question, rewrite }),
    answer.value
      ? h(
          "dl",
          { class: "cells", tabIndex: 0, "aria-label": "Cells" },
          answer.value.map((value, place) => [
            h("dt", null, columns[place].name),
            h("dd", null, h(Cell, { value })),
          ]),
        )
      : h(Unanswered, { answer, doing: "Reading" }),
  );
}
