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
