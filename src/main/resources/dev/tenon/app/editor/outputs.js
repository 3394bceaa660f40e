// One entry of an output list: a column with its new name, or a star with a tick for each column.
import { sameName, set, toggle } from "./edits.js";
import { oneLine, Picker } from "./picker.js";
import { CheckBox, h, Problems, RemoveButton, TextBox, useState } from "./ui.js";

const isStar = (column) => column === "*" || column.endsWith(".*");

/** The columns of the inputs under their aliases, as an output entry names them. */
export const qualified = (inputs) =>
  inputs.flatMap(({ alias, columns }) =>
    columns.map((column) => ({ ...column, name: `${alias}.${column.name}` })),
  );

/** A column's name as a star's list has it, or as it would be added there. */
function written(entry, names, { name, full }) {
  const found = names.find((each) => sameName(each, name) || sameName(each, full));
  return found ?? (entry.column === "*" ? full : name);
}

const renamedKey = (entry, column) => written(entry, Object.keys(entry.rename ?? {}), column);

const isKept = (entry, column) => !entry.except?.includes(written(entry, entry.except, column));

const renamed = (entry, column, name) =>
  set(entry, "rename", set(entry.rename, renamedKey(entry, column), name));

function ticked(entry, column, keep) {
  const except = toggle(entry.except, written(entry, entry.except ?? [], column), !keep);
  return set(keep ? entry : renamed(entry, column, ""), "except", except);
}

function StarColumn({ entry, column, onChange }) {
  const kept = isKept(entry, column);
  const key = renamedKey(entry, column);
  return h(
    "div",
    { class: "star-column" },
    h(
      CheckBox,
      { checked: kept, onChange: (keep) => onChange(ticked(entry, column, keep)) },
      h("span", { class: "column-name" }, oneLine(column.name)),
    ),
    h("span", { class: "type" }, column.type),
    h(TextBox, {
      label: `New name of ${oneLine(column.full)}`,
      placeholder: kept ? "rename" : "",
      disabled: !kept,
      value: Object.hasOwn(entry.rename ?? {}, key) ? entry.rename[key] : "",
      onChange: (name) => onChange(renamed(entry, column, name)),
    }),
  );
}

function Star({ entry, inputs, onChange, onRemove }) {
  const [search, setSearch] = useState("");
  const covered = inputs.filter(
    ({ alias }) => entry.column === "*" || sameName(entry.column, `${alias}.*`),
  );
  const title = covered.map(({ alias }) => alias).join(" and ") || entry.column;
  const found = covered
    .flatMap(({ alias, columns }) =>
      columns.map((each) => ({ ...each, full: `${alias}.${each.name}` })),
    )
    .filter(({ name, nested }) => !nested && name.toLowerCase().includes(search.toLowerCase()));
  const kept = found.filter((column) => isKept(entry, column)).length;
  return h(
    "div",
    { class: "star", role: "group", "aria-label": `Columns of ${title}` },
    h(
      "div",
      { class: "star-head" },
      h(
        CheckBox,
        {
          "aria-label": `Tick all listed columns of ${title}`,
          checked: kept === found.length,
          indeterminate: kept > 0 && kept < found.length,
          onChange: (keep) => onChange(found.reduce((so, each) => ticked(so, each, keep), entry)),
        },
        h("strong", null, `${entry.rest ? "Other columns" : "Columns"} of ${title}`),
      ),
      entry.prefix && h("span", { class: "hint" }, `with the prefix ${entry.prefix}`),
      h(TextBox, {
        label: `Search the columns of ${title}`,
        placeholder: "search",
        value: search,
        onChange: setSearch,
      }),
      onRemove && h(RemoveButton, { label: `Remove the columns of ${title}`, onClick: onRemove }),
    ),
    h(
      "div",
      { class: "star-columns" },
      found.map((column) => h(StarColumn, { key: column.full, entry, column, onChange })),
    ),
  );
}

function Single({ entry, field, inputs, invalid, onChange, onRemove }) {
  const stars = inputs.map(({ alias }) => ({ name: `${alias}.*`, type: "every column" }));
  return h(
    "div",
    { class: "row" },
    h(Picker, {
      label: "Output column",
      name: field,
      placeholder: "column or path",
      value: entry.column,
      choices: [...qualified(inputs), ...stars],
      invalid,
      onChange: (column) => onChange({ ...entry, column }),
    }),
    h("span", { class: "hint" }, entry.type ? `as ${entry.type}` : "as"),
    h(TextBox, {
      label: `New name of ${entry.column}`,
      placeholder: "rename",
      value: entry.as,
      onChange: (name) => onChange(set(entry, "as", name)),
    }),
    onRemove &&
      h(RemoveButton, { label: `Remove ${entry.column || "this column"}`, onClick: onRemove }),
  );
}

export function OutputEntry({ entry: written, problems, ...rest }) {
  const entry = typeof written === "string" ? { column: written } : written;
  return h(
    "div",
    { class: "entry" },
    h(isStar(entry.column) ? Star : Single, { entry, invalid: problems.length > 0, ...rest }),
    h(Problems, { problems }),
  );
}

export function ResultColumns({ names }) {
  return (
    names.length > 0 &&
    h("p", { class: "hint result-columns" }, "Result: ", oneLine(names.join(", ")))
  );
}
