// The form of Advanced mode.
import { remove, replace, set } from "./edits.js";
import { Partners, Rules } from "./lookup.js";
import { OutputEntry, qualified, ResultColumns } from "./outputs.js";
import { Picker } from "./picker.js";
import { SqlBox } from "./sql-box.js";
import {
  AddButton,
  Button,
  Fragment,
  h,
  Menu,
  Problems,
  problemsAt,
  RemoveButton,
  Section,
} from "./ui.js";

function Condition({ step, field, outline, onChange }) {
  const problems = problemsAt(outline.problems, field);
  const { using, match, by, ...bare } = step;
  const asSql = h(
    Button,
    { kind: "quiet", onClick: () => onChange(bare) },
    "Replace with a condition",
  );
  const isLookup = Boolean(outline.inputs.length === 2 || step.take || step.once || step.passes);
  if (match || step.passes) {
    const place = outline.inputs.findIndex(({ alias }) => alias === step.input);
    const left = { alias: "an earlier input", columns: qualified(outline.inputs.slice(0, place)) };
    return h(Rules, {
      join: step,
      field,
      isLookup,
      sides: { left, right: outline.inputs[place] ?? { alias: step.input, columns: [] } },
      defaultOp: outline.defaultOp,
      problems,
      onChange,
    });
  }
  const control =
    using || by
      ? h(
          "div",
          { class: "row" },
          h("span", { class: "fixed-source" }, by ? "By position" : `USING (${using.join(", ")})`),
          asSql,
        )
      : h(SqlBox, {
          label: `Condition for ${step.input}`,
          name: `${field}.condition`,
          placeholder: "condition (none for a cross or natural join)",
          value: step.condition,
          choices: qualified(outline.inputs),
          problems: problemsAt(problems, `${field}.condition`),
          onChange: (condition) => onChange(set(step, "condition", condition)),
        });
  const ofPartners = ({ field: at }) => isLookup && /\.(take|once)$/.test(at);
  return h(
    Fragment,
    null,
    control,
    h(Problems, { problems: problems.filter((each) => !ofPartners(each)) }),
    isLookup && !by && h(Partners, { rule: step, field, problems, onChange }),
  );
}

function Step({ step, field, outline, types, onChange }) {
  const place = outline.inputs.findIndex(({ alias }) => alias === step.input);
  return h(
    "div",
    { class: "entry step" },
    h(
      "div",
      { class: "row" },
      h(Picker, {
        label: `Join type for ${step.input}`,
        name: `${field}.type`,
        class: "join-type",
        placeholder: "inner",
        value: step.type,
        choices: types.map((name) => ({ name })),
        invalid: problemsAt(outline.problems, `${field}.type`).length > 0,
        onChange: (type) => onChange(set(step, "type", type)),
      }),
      h("span", { class: "hint" }, "join"),
      h("span", { class: `alias tone-${place % 4}` }, step.input),
      h("span", { class: "hint" }, "on"),
    ),
    h(Condition, { step, field, outline, onChange }),
  );
}

function Expression({ entry, field, outline, onChange, onRemove }) {
  const problems = problemsAt(outline.problems, field);
  if (typeof entry !== "string") {
    return h(OutputEntry, { entry, field, inputs: outline.inputs, problems, onChange, onRemove });
  }
  return h(
    "div",
    { class: "entry" },
    h(
      "div",
      { class: "row" },
      h(SqlBox, {
        label: "Expression",
        name: field,
        placeholder: "expression AS name",
        value: entry,
        choices: qualified(outline.inputs),
        problems,
        onChange,
      }),
      h(RemoveButton, { label: "Remove this expression", onClick: onRemove }),
    ),
    h(Problems, { problems }),
  );
}

export function AdvancedForm({ spec, outline, menus, onChange }) {
  const { advanced } = spec;
  const change = (key, value) => onChange({ ...spec, advanced: set(advanced, key, value) });
  const joins = advanced.joins ?? [];
  const expressions = advanced.expressions ?? [];
  const dialect = advanced.dialect ?? "duckdb";
  const dialects = h(
    "label",
    { class: "row small" },
    "Written for",
    h(Menu, {
      name: "advanced.dialect",
      value: dialect,
      options: [...new Set([...menus.sourceDialects, dialect])].map((name) => [name, name]),
      onChange: (name) => change("dialect", name),
    }),
  );
  const addExpression = h(
    AddButton,
    { onClick: () => change("expressions", [...expressions, ""]) },
    "Add expression",
  );
  const filterProblems = problemsAt(outline.problems, "advanced.where");
  return h(
    Fragment,
    null,
    h(
      Section,
      { title: "Join conditions", action: dialects },
      joins.map((step, place) =>
        h(Step, {
          key: step.input,
          step,
          field: `advanced.joins[${place}]`,
          outline,
          types: menus.joinTypes,
          onChange: (changed) => change("joins", replace(joins, place, changed)),
        }),
      ),
    ),
    h(
      Section,
      { title: "Filter" },
      h(SqlBox, {
        label: "Filter",
        name: "advanced.where",
        placeholder: "condition on the joined rows (optional)",
        value: advanced.where,
        choices: qualified(outline.inputs),
        problems: filterProblems,
        onChange: (where) => change("where", where),
      }),
      h(Problems, { problems: filterProblems }),
    ),
    h(
      Section,
      { title: "Expressions", action: addExpression },
      expressions.length === 0 &&
        h("p", { class: "hint" }, "With no expressions, the result has every column."),
      expressions.map((entry, place) =>
        h(Expression, {
          entry,
          field: `advanced.expressions[${place}]`,
          outline,
          onChange: (changed) => change("expressions", replace(expressions, place, changed)),
          onRemove: () => change("expressions", remove(expressions, place)),
        }),
      ),
      h(ResultColumns, { names: outline.resultColumns }),
    ),
  );
}
