// The SQL tab.
import { ask, useAnswer } from "./api.js";
import { SqlBox } from "./sql-box.js";
import {
  Button,
  CheckBox,
  Fragment,
  h,
  Menu,
  NotYet,
  TextBox,
  Unanswered,
  useState,
} from "./ui.js";

function Copy({ question }) {
  const [copied, setCopied] = useState();
  const key = JSON.stringify(question);
  // It asks for itself, so that it is right even before the tab has caught up with the form.
  const copy = async () => {
    const text = ask("sql", question).then(({ sql }) => new Blob([sql], { type: "text/plain" }));
    const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    const outcome = await Promise.all([text, written]).then(
      () => "Copied",
      () => "Not copied",
    );
    setCopied({ key, outcome });
  };
  return h(Button, { kind: "last", onClick: copy }, copied?.key === key ? copied.outcome : "Copy");
}

export function Sql({ about, outline, pending, menus, state, update }) {
  const port = outline.portNames.includes(state.sqlPort) ? state.sqlPort : outline.resultPort;
  const question = { ...about, dialect: state.dialect, port };
  const answer = useAnswer("sql", outline.compiles && !pending ? question : null);
  const menu = (label, value, names, onChange) =>
    h(Menu, {
      label,
      name: `sql-${label.toLowerCase()}`,
      value,
      options: names.map((name) => [name, name]),
      onChange,
    });
  const tick = (key, text) =>
    h(CheckBox, { name: key, checked: state[key], onChange: (on) => update({ [key]: on }) }, text);
  let body = h(NotYet);
  if (answer.value) {
    body = h(SqlBox, { label: "SQL", name: "sql", readOnly: true, value: answer.value.sql });
  } else if (outline.compiles) {
    body = h(Unanswered, { answer, doing: "Writing the SQL" });
  }
  return h(
    Fragment,
    null,
    h(
      "div",
      { class: "toolbar" },
      menu("Dialect", state.dialect, menus.dialects, (dialect) => update({ dialect })),
      menu("Port", port, outline.portNames, (sqlPort) => update({ sqlPort })),
      h(Copy, { question }),
    ),
    body,
    h(
      "div",
      { class: "toolbar footer" },
      h(
        "label",
        { class: "row small" },
        "Functions to keep",
        h(TextBox, {
          name: "kept-functions",
          placeholder: "names that the target has too",
          value: state.keptFunctions,
          onChange: (keptFunctions) => update({ keptFunctions }),
        }),
      ),
      tick("nativeText", "Use the target's own collation"),
      tick("assumeTypes", "Assume the usual types and values"),
    ),
  );
}
