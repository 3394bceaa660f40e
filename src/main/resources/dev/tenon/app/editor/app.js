// The page. It has one state, and shows what the server says about the spec in it.
import { AdvancedForm } from "./advanced.js";
import { ask, useAnswer } from "./api.js";
import { Compare } from "./compare.js";
import { set } from "./edits.js";
import { Expect } from "./expect.js";
import { Flow } from "./flow.js";
import { Inputs } from "./inputs.js";
import { Save } from "./save.js";
import { SimpleForm } from "./simple.js";
import { Start } from "./start.js";
import { Tabs } from "./tabs.js";
import { TooComplex } from "./too-complex.js";
import { Button, Fragment, h, Problems, render, TextBox, useEffect, useReducer } from "./ui.js";

/** Long enough to skip the keys of a word typed quickly, and too short to notice. */
const TYPING_PAUSE = 40;

const firstState = (file, menus) => ({
  /** The spec's file, as the server last described it, and the spec that is saved there. */
  file,
  savedSpec: file.revision ? file.spec : undefined,
  spec: file.spec,
  /** How the SQL is written. These are no part of the spec. */
  keptFunctions: menus.keptFunctions.join(", "),
  nativeText: false,
  assumeTypes: false,
  dialect: "duckdb",
  sqlPort: undefined,
  /** What is on show: a tab, and a port or an input. */
  tab: "Rows",
  shown: {},
  /** Why Simple mode cannot show the spec, and why the last rewrite failed. */
  refusal: undefined,
  alert: undefined,
});

/** A change is some parts of the state, or a function from the state to them. */
const changed = (state, change) => ({
  ...state,
  ...(typeof change === "function" ? change(state) : change),
});

const withSpec = (spec) => ({ spec, refusal: undefined, alert: undefined });

/** What every question about the join carries. */
function aboutJoin({ spec: { name, description, ...spec }, file, ...state }) {
  const { nativeText, assumeTypes } = state;
  const keptFunctions = state.keptFunctions.split(/[\s,]+/).filter(Boolean);
  return { spec, file: file.path, keptFunctions, nativeText, assumeTypes };
}

function ModeSwitch({ isSimple, onSimple, onAdvanced }) {
  return h(
    "div",
    { class: "modes", role: "group", "aria-label": "Mode" },
    h(Button, { "aria-pressed": isSimple, onClick: onSimple }, "Simple"),
    h(Button, { "aria-pressed": !isSimple, onClick: onAdvanced }, "Advanced"),
  );
}

function Title({ spec, onChange }) {
  const box = (key, label, placeholder) =>
    h(TextBox, {
      label,
      name: key,
      placeholder,
      value: spec[key],
      onChange: (text) => onChange(set(spec, key, text)),
    });
  return h(
    "div",
    { class: "title" },
    box("name", "Name", "Name this join"),
    box("description", "Description", "Add a description"),
  );
}

const BLANK_OUTLINE = {
  inputs: [],
  ports: [],
  portNames: [],
  resultColumns: [],
  sharedColumns: [],
};

/** The outline of the join. The form keeps its last one while the spec changes or cannot be read. */
function useOutline(about) {
  const { value, previous, problems, pending } = useAnswer("outline", about, TYPING_PAUSE);
  const unread = problems && { problems, compiles: false, runs: false };
  const outline = value ?? ((previous || unread) && { ...BLANK_OUTLINE, ...previous, ...unread });
  return { outline, failure: problems, pending };
}

function Form({ refusal, ...form }) {
  const { spec, outline, onChange, rewrite } = form;
  const toAdvanced = () => (spec.advanced ? onChange(spec) : rewrite("to-advanced"));
  let join = null;
  if (refusal) {
    join = h(TooComplex, { refusal, onAdvanced: toAdvanced, onReset: () => rewrite("reset") });
  } else if (spec.advanced) {
    join = h(AdvancedForm, form);
  } else if (spec.simple && outline.inputs.length === 2) {
    join = h(SimpleForm, form);
  }
  return h(
    "div",
    { class: "form" },
    h(ModeSwitch, {
      isSimple: Boolean(refusal) || !spec.advanced,
      onSimple: () => spec.advanced && rewrite("to-simple"),
      onAdvanced: toAdvanced,
    }),
    h(Inputs, form),
    join,
    join && !refusal && [h(Compare, form), h(Expect, form)],
  );
}

function Results({ state, update, outline, pending, ...shared }) {
  const counts = useAnswer("counts", outline.runs && !pending ? shared.about : null);
  const { input, port } = state.shown;
  const exists = input < outline.inputs.length || outline.portNames.includes(port);
  const shown = exists ? state.shown : { port: outline.resultPort };
  const problems = [...outline.problems, ...(counts.problems ?? counts.value?.problems ?? [])];
  return h(
    "div",
    { class: "results" },
    h(Flow, { outline, counts, shown, onShow: (node) => update({ shown: node, tab: "Rows" }) }),
    h(Tabs, { ...shared, state, update, outline, pending, counts, shown, problems }),
  );
}

function Editor({ state, update, menus }) {
  const { spec, file, refusal, alert } = state;
  const about = aboutJoin(state);
  const { outline, failure, pending } = useOutline(about);

  /** Asks for a change that needs to understand the join, and drops it if the spec has moved on. */
  const rewrite = async (action, details = {}) => {
    const outcome = await ask(action, { ...about, spec, ...details }).then(
      (answer) => (answer.spec ? withSpec(answer.spec) : { refusal: answer }),
      ({ problems }) => ({ alert: problems }),
    );
    update((now) => now.spec === spec && outcome);
  };
  useEffect(() => {
    document.title = `${spec.name ?? file.path ?? "New join"} · Tenon`;
  }, [spec.name, file.path]);

  const shared = { about, outline, menus, rewrite };
  const onChange = (edited) => update(withSpec(edited));
  const banner = alert ?? failure?.filter(({ field }) => !field);
  return h(
    Fragment,
    null,
    h(
      "header",
      null,
      h("img", { src: "page/icon.svg", alt: "Tenon", width: 32, height: 32 }),
      h(Title, { spec, onChange: (titled) => update({ spec: titled }) }),
      h(Save, { state, update }),
    ),
    banner?.length > 0 &&
      h("div", { class: "banner", role: "alert" }, h(Problems, { problems: banner })),
    !outline && h("p", { class: "notice busy", role: "status" }, "Reading the inputs"),
    outline &&
      h(
        "main",
        { class: "editor", "aria-busy": Boolean(pending) },
        h(Form, { ...shared, spec, file, refusal, onChange }),
        h(Results, { ...shared, state, update, pending }),
      ),
  );
}

function App({ file, menus }) {
  const [state, update] = useReducer(changed, firstState(file, menus));
  return state.spec
    ? h(Editor, { state, update, menus })
    : h(Start, { file, onStart: (spec) => update({ spec }) });
}

// Saving puts the file's name in the address, so that a reload comes back to it.
const path = new URLSearchParams(location.search).get("file");
const root = document.getElementById("app");
try {
  const [file, menus] = await Promise.all([ask("open", { file: path }), ask("menus")]);
  render(h(App, { file, menus }), root);
} catch ({ problems }) {
  render(h("div", { class: "banner", role: "alert" }, h(Problems, { problems })), root);
}
