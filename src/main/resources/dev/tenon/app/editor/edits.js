// Changes to the spec, which the page holds as the JSON of its file format and never alters in place.

/** The object with one key set, or without that key if the value is empty. */
export function set(object, key, value) {
  const { [key]: _, ...rest } = object ?? {};
  const isEmpty =
    value === undefined ||
    value === "" ||
    (typeof value === "object" && Object.keys(value).length === 0);
  return isEmpty ? rest : { ...object, [key]: value };
}

export const replace = (list, place, value) => list.map((each, i) => (i === place ? value : each));

export const remove = (list, place) => list.filter((_, i) => i !== place);

/** The list with or without the value. */
export function toggle(list, value, present) {
  const others = (list ?? []).filter((each) => each !== value);
  return present ? [...others, value] : others;
}

export const sameName = (one, other) => one.toLowerCase() === other.toLowerCase();

/** An output entry without the ticks and new names of one input's columns. */
function forgetting(entry, alias) {
  const isOwn = (name) => sameName(name.slice(0, alias.length + 1), `${alias}.`);
  if (typeof entry === "string" || !(entry.column === "*" || isOwn(entry.column))) {
    return entry;
  }
  const stays = (name) => entry.column === "*" && !isOwn(name);
  const others = (byName = {}) =>
    Object.fromEntries(Object.entries(byName).filter(([name]) => stays(name)));
  const ticked = set(entry, "except", entry.except?.filter(stays));
  return set(set(ticked, "rename", others(entry.rename)), "retype", others(entry.retype));
}

/** The spec with another file or sheet as an input, less what it said of the old one's columns. */
export function withOtherRows(spec, place, alias, { columns, select, order_by, ...input }) {
  const [mode, list] = spec.advanced ? ["advanced", "expressions"] : ["simple", "output"];
  const entries = spec[mode]?.[list]?.map((entry) => forgetting(entry, alias));
  const join = entries && { [mode]: { ...spec[mode], [list]: entries } };
  const compare = spec.compare && { compare: {} };
  return { ...spec, ...join, ...compare, inputs: replace(spec.inputs, place, input) };
}
