// Preact, and the small controls that every part of the page uses.
export const { h, render, Fragment } = globalThis.preact;
export const { useEffect, useId, useLayoutEffect, useRef, useState } = globalThis.preactHooks;

export const number = (value) => Number(value).toLocaleString("en-US");
export const count = (value, noun) => `${number(value)} ${noun}${Number(value) === 1 ? "" : "s"}`;

/** Starts the text with a capital, unless it starts with a name such as in0.id or a.csv. */
export const sentence = (text) =>
  text.replace(/^(a(?= )|[a-z](?=[a-z]+[ :]))/, (first) => first.toUpperCase());

export function Button({ kind = "", children, ...rest }) {
  return h("button", { type: "button", class: `button ${kind}`, ...rest }, children);
}

/** Adds an entry to its section, and moves the focus into it. */
export function AddButton({ onClick, children }) {
  const add = (event) => {
    const section = event.currentTarget.closest("section");
    onClick();
    setTimeout(() =>
      [...section.querySelectorAll(".entry")].at(-1)?.querySelector("input, textarea").focus(),
    );
  };
  return h(Button, { kind: "quiet", onClick: add }, children);
}

/** Removes its row, and hands the focus to the section so that the keyboard keeps its place. */
export function RemoveButton({ label, onClick }) {
  const remove = (event) => {
    event.currentTarget.closest("section").focus();
    onClick();
  };
  return h(Button, { kind: "icon", "aria-label": label, title: label, onClick: remove }, "×");
}

export function Section({ title, action, children }) {
  const id = useId();
  return h(
    "section",
    { class: "section", "aria-labelledby": id, tabIndex: -1 },
    h("div", { class: "section-head" }, h("h2", { id }, title), action),
    children,
  );
}

const PICKER_ARROW_WIDTH = 32;

/** A text box. With `choices`, a list of {name, type}, it completes them and takes other text too. */
export function TextBox({ label, value, placeholder, onChange, choices, invalid, ...rest }) {
  const list = useId();
  // A browser lists only the choices that contain the text, so a finished choice steps aside.
  const [browsing, setBrowsing] = useState(false);
  const browse = () => setBrowsing(Boolean(choices?.some(({ name }) => name === value)));
  return h(
    Fragment,
    null,
    h("input", {
      type: "text",
      "aria-label": label,
      "aria-invalid": Boolean(invalid),
      autocomplete: "off",
      spellcheck: false,
      list: choices && list,
      value: browsing ? "" : (value ?? ""),
      placeholder: browsing ? value : placeholder,
      onInput: (event) => {
        setBrowsing(false);
        onChange(event.currentTarget.value);
      },
      onPointerDown: (event) =>
        event.currentTarget.clientWidth - event.offsetX < PICKER_ARROW_WIDTH && browse(),
      onKeyDown: ({ key }) =>
        key === "ArrowDown" ? browse() : key === "Escape" && setBrowsing(false),
      onBlur: () => setBrowsing(false),
      ...rest,
    }),
    choices &&
      h(
        "datalist",
        { id: list },
        choices.map(({ name, type }) => h("option", { value: name }, type)),
      ),
  );
}

/** A menu of [value, text] pairs. */
export function Menu({ label, value, options, onChange, ...rest }) {
  return h(
    "select",
    {
      "aria-label": label,
      value,
      onChange: (event) => onChange(event.currentTarget.value),
      ...rest,
    },
    options.map(([option, text]) => h("option", { value: option }, text)),
  );
}

export function CheckBox({ checked, onChange, children }) {
  return h(
    "label",
    { class: "check" },
    h("input", {
      type: "checkbox",
      checked,
      onChange: (event) => onChange(event.currentTarget.checked),
    }),
    children,
  );
}

export function Field({ label, children }) {
  return h("label", { class: "field" }, h("span", null, label), children);
}

/** The problems of a field of the spec and of the fields inside it. */
export function problemsAt(problems, field) {
  return problems.filter(
    (problem) =>
      problem.field === field ||
      problem.field?.startsWith(`${field}.`) ||
      problem.field?.startsWith(`${field}[`),
  );
}

export function Problems({ problems }) {
  return problems.map(({ message }) => h("p", { class: "problem" }, sentence(message)));
}

export function Dialog({ title, confirm, danger, onConfirm, onClose, children }) {
  const dialog = useRef();
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element.showModal();
    return () => element.close();
  }, []);
  const submit = (event) => {
    event.preventDefault();
    onConfirm();
  };
  return h(
    "dialog",
    { ref: dialog, "aria-labelledby": id, onCancel: onClose },
    h(
      "form",
      { onSubmit: submit },
      h("h2", { id }, title),
      children,
      h(
        "div",
        { class: "actions" },
        h(Button, { onClick: onClose }, "Cancel"),
        h(Button, { type: "submit", kind: danger ? "danger" : "primary" }, confirm),
      ),
    ),
  );
}
