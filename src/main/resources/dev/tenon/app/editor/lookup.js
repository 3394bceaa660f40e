// Which of the matching rows become partners, in one pass or in several.
import { remove, replace, set } from "./edits.js";
import { MatchRows } from "./match-rows.js";
import { AddButton, h, Menu, Problems, RemoveButton, TextBox } from "./ui.js";

const PARTNERS = [
  ["all", "every row that matches"],
  ["first", "the first row that matches"],
  ["last", "the last row that matches"],
  ["nearest", "the nearest row that matches"],
  ["once", "one row that no other has used"],
];

const BLANK_ROW = { left: "", right: "" };

/** A `rule` is a Simple join, a step or a pass: each has `match`, `take` and `once`. */
export function Partners({ rule, field, problems, onChange }) {
  const { take = "all", once, ...rest } = rule;
  const choose = (chosen) =>
    onChange(chosen === "once" ? { ...rest, once: true } : { ...rest, take: chosen });
  const own = problems.filter((each) => [`${field}.take`, `${field}.once`].includes(each.field));
  return [
    h(
      "label",
      { class: "row small" },
      "A left row takes",
      h(Menu, {
        name: `${field}.take`,
        value: once ? "once" : take,
        options: PARTNERS,
        onChange: choose,
      }),
    ),
    h(Problems, { problems: own }),
  ];
}

/** One rule's match rows and its choice of partners. */
function Rule({ rule, field, onChange, children, ...shared }) {
  const rows = rule.match ?? [];
  const change = (changed) => onChange(set(rule, "match", changed));
  const unmatched = shared.problems.filter((each) => each.field === `${field}.match`);
  return [
    h(MatchRows, { ...shared, rows, field: `${field}.match`, onChange: change }),
    children || h(Problems, { problems: unmatched }),
    shared.isLookup && h(Partners, { rule, field, problems: shared.problems, onChange }),
  ];
}

export const withBlankRow = (rule) => ({ ...rule, match: [...(rule.match ?? []), BLANK_ROW] });

/** The join with one more pass. What it matched on so far becomes its first. */
export function withNewPass({ match, take, once, passes = [{ match, take, once }], ...join }) {
  return { ...join, passes: [...passes, { ...passes.at(-1), name: undefined }] };
}

/** The join without a pass. A last one becomes the join's own match rows again. */
function withoutPass({ passes, ...join }, place) {
  const others = remove(passes, place);
  const { name, ...rule } = others[0] ?? {};
  return others.length > 1 ? { ...join, passes: others } : { ...join, ...rule };
}

function Pass({ pass, number, field, onChange, onRemove, ...shared }) {
  const problems = shared.problems.filter((each) => [field, `${field}.name`].includes(each.field));
  return h(
    "section",
    { class: "pass", "aria-label": `Pass ${number}` },
    h(
      "div",
      { class: "row" },
      h("strong", null, `Pass ${number}`),
      h(TextBox, {
        label: `Name of pass ${number}`,
        name: `${field}.name`,
        placeholder: "name, for matched_by",
        value: pass.name,
        onChange: (name) => onChange(set(pass, "name", name)),
      }),
      h(AddButton, { onClick: () => onChange(withBlankRow(pass)) }, "Add match row"),
      h(RemoveButton, { label: `Remove pass ${number}`, onClick: onRemove }),
    ),
    h(Rule, { ...shared, rule: pass, field, onChange }),
    h(Problems, { problems }),
  );
}

/** The match rows of a Simple join or a step, or else its passes. */
export function Rules({ join, field, onChange, children, ...shared }) {
  if (!join.passes) {
    return h(Rule, { ...shared, rule: join, field, onChange }, children);
  }
  return join.passes.map((pass, place) =>
    h(Pass, {
      ...shared,
      pass,
      number: place + 1,
      field: `${field}.passes[${place}]`,
      onChange: (changed) => onChange({ ...join, passes: replace(join.passes, place, changed) }),
      onRemove: () => onChange(withoutPass(join, place)),
    }),
  );
}
