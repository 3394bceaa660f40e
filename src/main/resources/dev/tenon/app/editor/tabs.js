// The tabs under the picture: rows, errors, the doctor and SQL.
import { Findings } from "./findings.js";
import { Rows } from "./rows.js";
import { Sql } from "./sql.js";
import { Button, h, NotYet, sentence } from "./ui.js";

/** Moves the focus to the control of a field of the spec, or of the nearest field around it. */
function goTo(field) {
  for (let name = field; name; name = name.replace(/(^|\.)[^.[]*$|\[\d+\]$/, "")) {
    const quoted = CSS.escape(name);
    const control = document.querySelector(
      `[name^="${quoted}"], [data-field^="${quoted}"] textarea`,
    );
    if (control) {
      control.focus();
      return;
    }
  }
}

function Errors({ problems, pending, counts }) {
  if (problems.length === 0) {
    return pending || counts.pending
      ? h("p", { class: "notice busy", role: "status" }, "Checking")
      : h("p", { class: "notice" }, "No errors.");
  }
  return h(
    "ul",
    { class: "errors" },
    problems.map(({ code, message, field }) =>
      h(
        "li",
        null,
        h("p", null, sentence(message)),
        h("span", { class: "type" }, code),
        field && h(Button, { kind: "quiet", onClick: () => goTo(field) }, `Go to ${field}`),
      ),
    ),
  );
}

const Doctor = (props) => (props.outline.runs ? h(Findings, props) : h(NotYet));

const PANELS = { Rows, Errors, Doctor, SQL: Sql };

/** `pending` says that the outline is still of an earlier spec, so the panels must wait. */
export function Tabs(props) {
  const { state, update, problems } = props;
  const { tab } = state;
  const names = Object.keys(PANELS);
  const move = (event) => {
    const place = names.indexOf(tab);
    const next = { ArrowRight: place + 1, ArrowLeft: place - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) {
      event.preventDefault();
      const name = names.at(next % names.length);
      update({ tab: name });
      document.getElementById(`tab-${name}`).focus();
    }
  };
  const button = (name) =>
    h(
      "button",
      {
        type: "button",
        role: "tab",
        id: `tab-${name}`,
        "aria-selected": name === tab,
        "aria-controls": "panel",
        tabIndex: name === tab ? 0 : -1,
        onClick: () => update({ tab: name }),
      },
      name,
      name === "Errors" && problems.length > 0 && h("span", { class: "badge" }, problems.length),
    );
  return h(
    "section",
    { class: "section tabs" },
    h("div", { role: "tablist", "aria-label": "Results", onKeyDown: move }, names.map(button)),
    h(
      "div",
      { role: "tabpanel", id: "panel", "aria-labelledby": `tab-${tab}` },
      h(PANELS[tab], props),
    ),
  );
}
