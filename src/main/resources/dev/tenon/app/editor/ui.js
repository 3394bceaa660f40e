// Preact, and the small controls that every part of the page uses.
export const { h, render, Fragment } = globalThis.preact;
export const { useEffect, useId, useLayoutEffect, useReducer, useRef, useState } =
  globalThis.preactHooks;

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
    event.currentTarget.closest(".section").focus();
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

export function TextBox({ label, value, onChange, invalid, ...rest }) {
  return h("input", {
    type: "text",
    "aria-label": label,
    "aria-invalid": Boolean(invalid),
    autocomplete: "off",
    spellcheck: false,
    value: value ?? "",
    onInput: (event) => onChange(event.currentTarget.value),
    ...rest,
  });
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

export function CheckBox({ onChange, children, ...rest }) {
  return h(
    "label",
    { class: "check" },
    h("input", {
      type: "checkbox",
      ...rest,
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

export const Cell = ({ value }) => value ?? h("span", { class: "null" }, "NULL");

export const NotYet = () =>
  h("p", { class: "notice" }, "This appears once the join has no errors.");

/** Stands in for an answer that has not come, or that was a refusal. */
export function Unanswered({ answer: { problems }, doing }) {
  return problems
    ? h("div", { class: "notice" }, h(Problems, { problems }))
    : h("p", { class: "notice busy", role: "status" }, doing);
}

/** Without `confirm`, it only shows something. */
export function Dialog({ title, kind, confirm, danger, onConfirm, onClose, children }) {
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
    { ref: dialog, class: kind, "aria-labelledby": id, onCancel: onClose },
    h(
      "form",
      { onSubmit: submit },
      h("h2", { id }, title),
      children,
      h(
        "div",
        { class: "actions" },
        h(Button, { onClick: onClose }, confirm ? "Cancel" : "Close"),
        confirm && h(Button, { type: "submit", kind: danger ? "danger" : "primary" }, confirm),
      ),
    ),
  );
}
