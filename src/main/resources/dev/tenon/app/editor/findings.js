// The doctor's tab.
import { useAnswer } from "./api.js";
import { Button, count, Fragment, h, number, Unanswered } from "./ui.js";

function Examples({ examples }) {
  return h(
    "ul",
    { class: "examples" },
    examples.map(({ text }) => h("li", null, text)),
  );
}

export function Finding({ finding, showStep, rewrite }) {
  const { step, condition, looser } = finding;
  const onUse = () => rewrite("use-condition", { step, condition, looser });
  return h(
    "article",
    { class: "finding" },
    h("h3", null, showStep && `Step ${finding.step}: `, finding.message),
    h(Examples, { examples: finding.examples }),
    h("p", null, finding.fix, condition && !looser ? ":" : "."),
    condition &&
      h(
        "div",
        { class: "row" },
        !looser && h("code", null, condition),
        h(Button, { onClick: onUse }, looser ? "Loosen the match row" : "Use this condition"),
      ),
  );
}

function SideRow({ side }) {
  const counts = [side.rows, side.unmatched, side.nullKeys, side.mostPartners];
  return h(
    "tr",
    null,
    h("th", { scope: "row" }, side.label),
    counts.map((value) => h("td", { class: "number" }, number(value))),
  );
}

function Step({ step, showStep }) {
  const sides = [step.left, step.right];
  const relationship =
    step.relationship === "none" ? "Nothing matches" : `The join is ${step.relationship}`;
  const headings = ["Rows", "No partner", "NULL key", "Most partners"];
  const list = (title, examples) =>
    examples.length > 0 && h(Fragment, null, h("h4", null, title), h(Examples, { examples }));
  return h(
    "article",
    { class: "facts" },
    h(
      "h3",
      null,
      showStep && `Step ${step.number}: `,
      `${relationship}, and leaves ${count(step.rows, "row")}`,
    ),
    h(
      "table",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          h("th", null, "Rows of"),
          headings.map((text) => h("th", { class: "number" }, text)),
        ),
      ),
      h(
        "tbody",
        null,
        sides.map((side) => h(SideRow, { side })),
      ),
    ),
    list(
      "Rows that each match row rejects",
      step.matchRows.map((row) => ({
        text: `${row.condition}: ${count(row.rejects, "row")} of ${row.input}`,
      })),
    ),
    sides.map((side) => list(`Keys of ${side.label} that multiply most`, side.multiplyMost)),
    sides.map((side) => list(`Keys of ${side.label} with no partner`, side.commonestUnmatched)),
  );
}

export function Findings({ about, pending, rewrite }) {
  const answer = useAnswer("doctor", pending ? null : about);
  const { value } = answer;
  if (!value) {
    return h(Unanswered, { answer, doing: "Examining the join" });
  }
  const showStep = value.steps.length > 1;
  return h(
    "div",
    { class: "findings" },
    value.findings.length === 0 && h("p", { class: "all-clear" }, value.verdict),
    value.findings.map((finding) => h(Finding, { finding, showStep, rewrite })),
    value.steps.map((step) => h(Step, { step, showStep })),
  );
}
