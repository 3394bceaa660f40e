// The page: it holds the spec, and shows what the server says about it.
import { AdvancedForm } from "./advanced.js";
import { ask, useAnswer } from "./api.js";
import { set } from "./edits.js";
import { Flow } from "./flow.js";
import { Inputs } from "./inputs.js";
import { Save } from "./save.js";
import { SimpleForm } from "./simple.js";
import { Start } from "./start.js";
import { Tabs } from "./tabs.js";
import { TooComplex } from "./too-complex.js";
import {
  Button,
  Fragment,
  h,
  Problems,
  render,
  TextBox,
  useEffect,
  useRef,
  useState,
} from "./ui.js";

/** Long enough to skip the keys of a word typed quickly, and too short to notice. */
const TYPING_PAUSE = 40;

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

/** The outline of the join, with the spec that it is about. It survives a spec that cannot be read. */
function useOutline(spec) {
  const { name, description, ...join } = spec;
  const answer = useAnswer("outline", { spec: join }, TYPING_PAUSE);
  const last = useRef();
  if (answer.value) {
    last.current = answer.value;
  }
  const unread = answer.problems && { problems: answer.problems, runs: false };
  return {
    outline: last.current && { ...last.current, ...unread },
    failure: answer.problems,
    settled: answer.pending ? null : join,
  };
}

function Results({ outline, settled, setup, rewrite }) {
  const [tab, setTab] = useState("Rows");
  const [wanted, setWanted] = useState({});
  const counts = useAnswer("counts", outline.runs && settled ? { spec: settled } : null);
  const exists = wanted.input < outline.inputs.length || outline.portNames.includes(wanted.port);
  const shown = exists ? wanted : { port: outline.resultPort };
  const failures =
    outline.runs && !counts.pending ? (counts.problems ?? counts.value.problems) : [];
  const show = (node) => {
    setWanted(node);
    setTab("Rows");
  };
  return h(
    "div",
    { class: "results" },
    h(Flow, { outline, counts, shown, onShow: show }),
    h(Tabs, {
      tab,
      onTab: setTab,
      problems: [...outline.problems, ...failures],
      spec: settled,
      outline,
      counts,
      shown,
      onShow: show,
      setup,
      rewrite,
    }),
  );
}

function Editor({ setup: first, initial }) {
  const [setup, setSetup] = useState(first);
  const [spec, setSpec] = useState(initial);
  const [refusal, setRefusal] = useState();
  const [alert, setAlert] = useState();
  const { outline, failure, settled } = useOutline(spec);

  const change = (changed) => {
    setSpec(changed);
    setRefusal(undefined);
    setAlert(undefined);
  };
  /** Asks the server for a change that needs to understand the join. */
  const rewrite = async (action, details = {}) => {
    try {
      const answer = await ask(action, { spec, ...details });
      if (answer.spec) {
        change(answer.spec);
      } else {
        setRefusal(answer);
      }
    } catch (error) {
      setAlert(error.problems);
    }
  };
  const toAdvanced = () => (spec.advanced ? setRefusal(undefined) : rewrite("to-advanced"));
  const onSaved = (file, moved) => {
    setSetup(file);
    if (moved) {
      setSpec(file.spec);
    }
  };
  useEffect(() => {
    document.title = `${spec.name ?? setup.path ?? "New join"} · Tenon`;
  }, [spec.name, setup.path]);

  const form = { spec, outline, setup, files: setup.files, onChange: change, rewrite };
  let join = null;
  if (refusal) {
    join = h(TooComplex, { refusal, onAdvanced: toAdvanced, onReset: () => rewrite("reset") });
  } else if (spec.advanced) {
    join = h(AdvancedForm, form);
  } else if (spec.simple && outline?.inputs.length === 2) {
    join = h(SimpleForm, form);
  }
  const banner = alert ?? failure?.filter(({ field }) => !field || !outline);
  return h(
    Fragment,
    null,
    h(
      "header",
      null,
      h("img", { src: "page/icon.svg", alt: "Tenon", width: 32, height: 32 }),
      h(Title, { spec, onChange: setSpec }),
      h(Save, { spec, saved: setup, onSaved }),
    ),
    banner?.length > 0 &&
      h("div", { class: "banner", role: "alert" }, h(Problems, { problems: banner })),
    !outline && !failure && h("p", { class: "notice busy", role: "status" }, "Reading the inputs"),
    outline &&
      h(
        "main",
        { class: "editor", "aria-busy": !settled },
        h(
          "div",
          { class: "form" },
          h(ModeSwitch, {
            isSimple: Boolean(refusal) || !spec.advanced,
            onSimple: () => spec.advanced && rewrite("to-simple"),
            onAdvanced: toAdvanced,
          }),
          h(Inputs, form),
          join,
        ),
        h(Results, { outline, settled, setup, rewrite }),
      ),
  );
}

function App() {
  const { value: setup, problems } = useAnswer("open", {});
  const [started, setStarted] = useState();
  if (!setup) {
    return problems
      ? h("div", { class: "banner", role: "alert" }, h(Problems, { problems }))
      : h("p", { class: "notice busy", role: "status" }, "Opening");
  }
  const initial = setup.spec ?? started;
  return initial ? h(Editor, { setup, initial }) : h(Start, { setup, onStart: setStarted });
}

render(h(App), document.getElementById("app"));
