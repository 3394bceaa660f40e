// An Ace editor for SQL, which marks problems in place and completes column names.
import { h, useLayoutEffect, useRef } from "./ui.js";

const { ace } = globalThis;
const { Range } = ace.require("ace/range");

function create(element, { label, readOnly, placeholder }) {
  const editor = ace.edit(element, {
    mode: "ace/mode/sql",
    useWorker: false,
    readOnly,
    placeholder,
    fontSize: 13,
    showGutter: Boolean(readOnly),
    showFoldWidgets: false,
    showPrintMargin: false,
    highlightActiveLine: false,
    highlightGutterLine: false,
    enableAutoIndent: false,
    behavioursEnabled: false,
    enableBasicAutocompletion: !readOnly,
    wrap: true,
    maxLines: readOnly ? undefined : 12,
  });
  editor.renderer.setScrollMargin(7, 7, 0, 0);
  editor.renderer.setPadding(9);
  // Tab moves on to the next control, as it does everywhere else in the form.
  editor.commands.removeCommands(["indent", "outdent", "showSettingsMenu", "openCommandPallete"]);
  editor.textInput.getElement().setAttribute("aria-label", label);
  return editor;
}

function completerOf(latest) {
  return {
    identifierRegexps: [/[\w.$]/],
    getCompletions(_editor, _session, _position, _prefix, answer) {
      const choices = (latest.current.choices ?? []).filter(({ sql }) => sql);
      answer(
        null,
        choices.map(({ sql, type }) => ({ value: sql, meta: type })),
      );
    },
  };
}

export function SqlBox(props) {
  const { value = "", problems = [], readOnly, name } = props;
  const element = useRef();
  const editor = useRef();
  const latest = useRef();
  latest.current = props;

  useLayoutEffect(() => {
    const box = create(element.current, props);
    box.completers = [completerOf(latest)];
    box.on("change", () => {
      // A replacement is a removal and then an insertion; only the outcome is an edit.
      queueMicrotask(() => {
        if (!readOnly && box.getValue() !== (latest.current.value ?? "")) {
          latest.current.onChange(box.getValue());
        }
      });
    });
    box.commands.on("afterExec", ({ command, args }) => {
      if (command.name === "insertstring" && args === "." && !readOnly) {
        box.execCommand("startAutocomplete");
      }
    });
    editor.current = box;
    return () => box.destroy();
  }, []);

  useLayoutEffect(() => {
    if (editor.current.getValue() !== value) {
      editor.current.session.setValue(value);
    }
  }, [value]);

  useLayoutEffect(() => {
    const { session } = editor.current;
    const marks = problems
      .filter(({ start }) => start !== null && start !== undefined)
      .map(({ start, end }) => {
        // A fault at the very end, such as a missing operand, is marked on the last character.
        const first = Math.max(0, Math.min(start, value.length - 1));
        const [from, to] = [first, Math.max(end, first + 1)].map((at) =>
          session.doc.indexToPosition(at),
        );
        return session.addMarker(Range.fromPoints(from, to), "sql-mark", "text", true);
      });
    return () => marks.forEach((mark) => session.removeMarker(mark));
  }, [JSON.stringify(problems)]);

  const state = readOnly ? "read-only" : problems.length > 0 ? "invalid" : "";
  return h("div", { class: `sql-box ${state}`, "data-field": name }, h("div", { ref: element }));
}
