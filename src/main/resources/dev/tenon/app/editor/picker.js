// A text box with a list of choices, which takes other text too.
import { h, TextBox, useEffect, useId, useState } from "./ui.js";

const MOST_LISTED = 200;

/** A text box cannot hold a line break, so a name shows its own as a sign. */
export const oneLine = (name) => name.replace(/\r\n|[\r\n]/g, "↵");

/** The box keeps the focus while its list is clicked, and a label around both opens nothing. */
const keepFocus = (event) => event.preventDefault();

/**
 * `choices` is a list of {name, type}. With `whenDone`, typed text is a change only once the user
 * leaves the box or presses Enter.
 */
export function Picker({ value, choices, onChange, whenDone, class: kind = "", ...rest }) {
  const id = useId();
  const [list, setList] = useState();
  const typed = list?.typed;
  const listed = choices
    .filter(({ name }) =>
      oneLine(name)
        .toLowerCase()
        .includes(typed?.toLowerCase() ?? ""),
    )
    .slice(0, MOST_LISTED);
  const isOpen = Boolean(list) && listed.some(({ name }) => oneLine(name) !== typed);
  const active = isOpen ? listed[list.active] : undefined;
  useEffect(() => {
    document.getElementById(`${id}-${list?.active}`)?.scrollIntoView({ block: "nearest" });
  }, [list?.active]);

  const nameOf = (text) =>
    choices.find(({ name }) => oneLine(name) === text)?.name ?? text.replaceAll("↵", "\n");
  const close = (name = typed === undefined ? value : nameOf(typed)) => {
    setList(undefined);
    if (name !== value) {
      onChange(name);
    }
  };
  const type = (text) => {
    setList({ typed: text });
    if (!whenDone) {
      onChange(nameOf(text));
    }
  };
  const onKeyDown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      const from = list?.active ?? (step > 0 ? -1 : 0);
      setList({ typed, active: (from + step + listed.length) % listed.length });
    } else if (event.key === "Enter") {
      close(active?.name);
    } else if (event.key === "Escape") {
      setList(undefined);
    }
    // Otherwise these keys would also submit the form or close the dialog around the box.
    if (step || (event.key === "Enter" && active) || (event.key === "Escape" && isOpen)) {
      event.preventDefault();
    }
  };
  const option = ({ name, type: note }, place) =>
    h(
      "li",
      {
        id: `${id}-${place}`,
        role: "option",
        "aria-selected": place === list.active,
        onClick: () => close(name),
      },
      h("span", null, oneLine(name)),
      h("span", { class: "type" }, note),
    );
  return h(
    "div",
    { class: `picker ${kind}` },
    h(TextBox, {
      ...rest,
      role: "combobox",
      "aria-autocomplete": "list",
      "aria-expanded": isOpen,
      "aria-controls": id,
      "aria-activedescendant": active && `${id}-${list.active}`,
      value: typed ?? oneLine(value ?? ""),
      onChange: type,
      onKeyDown,
      onClick: () => setList(list ?? {}),
      onBlur: () => close(active?.name),
    }),
    isOpen &&
      h(
        "ul",
        { id, role: "listbox", tabIndex: -1, onMouseDown: keepFocus, onClick: keepFocus },
        listed.map(option),
      ),
  );
}
