// The tabs under the picture: rows, errors, the doctor and SQL.
import { useAnswer } from "./api.js";
import { Findings } from "./findings.js";
import { SqlBox } from "./sql-box.js";
import { Button, count, Fragment, h, Menu, number, Problems, sentence, useState } from "./ui.js";

const NOT_YET = h("p", { class: "notice" }, "This appears once the join has no errors.");

function Table({ columns, rows }) {
  const align = (place) => (columns[place].isNumber ? "number" : "");
  const cell = (value, place) =>
    h("td", { class: align(place) }, value === null ? h("span", { class: "null" }, "NULL") : value);
  return h(
    "table",
    { class: "rows" },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        columns.map(({ name, type }, place) =>
          h("th", { class: align(place) }, name, h("span", { class: "type" }, type)),
        ),
      ),
    ),
    h(
      "tbody",
      null,
      rows.map((row) => h("tr", null, row.map(cell))),
    ),
  );
}

function Rows({ spec, outline, counts, shown, onShow }) {
  const available = outline.runs || shown.input !== undefined;
  const { value, problems, pending } = useAnswer(
    "rows",
    available && spec ? { spec, ...shown } : null,
  );
  const options = [
    ...outline.inputs.map(({ alias, label }, input) => [
      JSON.stringify({ input }),
      `${alias} (${label})`,
    ]),
    ...outline.portNames.map((port) => [JSON.stringify({ port }), port]),
  ];
  const total = counts.pending
    ? undefined
    : (counts.value?.ports[shown.port] ?? counts.value?.inputs[outline.inputs[shown.input]?.alias]);
  let caption = "";
  if (available && value && !pending) {
    const some = `First ${number(value.rows.length)}`;
    caption = value.more
      ? `${some} ${total ? `of ${number(total)} ` : ""}rows`
      : count(value.rows.length, "row");
  }
  let body = NOT_YET;
  if (available && problems) {
    body = h("div", { class: "notice" }, h(Problems, { problems }));
  } else if (available) {
    body =
      value &&
      h(
        "div",
        {
          class: "scroller",
          tabIndex: 0,
          role: "group",
          "aria-label": "Rows",
          "aria-busy": pending,
        },
        h(Table, value),
      );
  }
  return h(
    Fragment,
    null,
    h(
      "div",
      { class: "toolbar" },
      h(Menu, {
        label: "Rows of",
        name: "rows-of",
        value: JSON.stringify(shown),
        options,
        onChange: (key) => onShow(JSON.parse(key)),
      }),
      h(
        "span",
        { class: `hint ${available && pending ? "busy" : ""}`, role: "status" },
        available && pending ? "Reading" : caption,
      ),
    ),
    body,
  );
}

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

function Errors({ problems }) {
  if (problems.length === 0) {
    return h("p", { class: "notice" }, "No errors.");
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

function Sql({ spec, outline, dialects, choice, onChoose }) {
  const port = outline.portNames.includes(choice.port) ? choice.port : outline.resultPort;
  const { value, problems, pending } = useAnswer(
    "sql",
    outline.runs && spec ? { spec, dialect: choice.dialect, port } : null,
  );
  const [copied, setCopied] = useState();
  const copy = () => navigator.clipboard.writeText(value.sql).then(() => setCopied(value.sql));
  const menu = (key, label, current, names) =>
    h(Menu, {
      label,
      name: `sql-${key}`,
      value: current,
      options: names.map((name) => [name, name]),
      onChange: (name) => onChoose({ ...choice, [key]: name }),
    });
  const sql = outline.runs && value?.sql;
  return h(
    Fragment,
    null,
    h(
      "div",
      { class: "toolbar", "aria-busy": pending },
      menu("dialect", "Dialect", choice.dialect, dialects),
      menu("port", "Port", port, outline.portNames),
      sql && h(Button, { onClick: copy }, copied === sql ? "Copied" : "Copy"),
    ),
    !outline.runs && NOT_YET,
    outline.runs && problems && h("div", { class: "notice" }, h(Problems, { problems })),
    sql && h(SqlBox, { label: "SQL", name: "sql", readOnly: true, value: sql }),
  );
}

export function Tabs({ tab, onTab, problems, setup, rewrite, ...shared }) {
  const [choice, setChoice] = useState({ dialect: "duckdb" });
  const panels = {
    Rows: () => h(Rows, shared),
    Errors: () => h(Errors, { problems }),
    Doctor: () => (shared.outline.runs ? h(Findings, { spec: shared.spec, rewrite }) : NOT_YET),
    SQL: () => h(Sql, { ...shared, dialects: setup.dialects, choice, onChoose: setChoice }),
  };
  const names = Object.keys(panels);
  const move = (event) => {
    const place = names.indexOf(tab);
    const next = { ArrowRight: place + 1, ArrowLeft: place - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) {
      event.preventDefault();
      const name = names.at(next % names.length);
      onTab(name);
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
        onClick: () => onTab(name),
      },
      name,
      name === "Errors" && problems.length > 0 && h("span", { class: "badge" }, problems.length),
    );
  return h(
    "section",
    { class: "section tabs" },
    h("div", { role: "tablist", "aria-label": "Results", onKeyDown: move }, names.map(button)),
    h("div", { role: "tabpanel", id: "panel", "aria-labelledby": `tab-${tab}` }, panels[tab]()),
  );
}
