// The Save button, with its state and its dialog.
import { ask } from "./api.js";
import {
  Button,
  Dialog,
  Field,
  Fragment,
  h,
  Problems,
  TextBox,
  useEffect,
  useState,
} from "./ui.js";

function SaveDialog({ saved, attempt, onSave, onClose }) {
  const [path, setPath] = useState(attempt.path);
  return h(
    Dialog,
    { title: "Save the join", confirm: "Save", onConfirm: () => onSave(path), onClose },
    h(
      Field,
      { label: "File" },
      h(TextBox, { name: "path", required: true, value: path, onChange: setPath }),
    ),
    saved.hasComments &&
      path === saved.path &&
      h(
        "p",
        null,
        "This file has comments, which the editor does not keep. Choose another name to leave it as it is.",
      ),
    h(Problems, { problems: attempt.problems ?? [] }),
  );
}

/** `saved` is the file as the server last described it: its path, revision and spec. */
export function Save({ spec, saved, onSaved }) {
  const [attempt, setAttempt] = useState();
  const [savedText, setSavedText] = useState(saved.revision && JSON.stringify(spec));
  const isDirty = savedText !== JSON.stringify(spec);

  const save = async (path) => {
    try {
      const file = await ask("save", { spec, path, revision: saved.revision });
      // In another folder, the spec's paths are no longer the same.
      const current = path === saved.path ? spec : file.spec;
      setSavedText(JSON.stringify(current));
      setAttempt(undefined);
      onSaved(file, path !== saved.path);
    } catch (refusal) {
      setAttempt({ path, problems: refusal.problems });
    }
  };
  const begin = () => {
    if (saved.path && !saved.hasComments) {
      save(saved.path);
    } else {
      setAttempt({
        path:
          saved.path ?? `${(spec.name ?? "untitled").replace(/[^\p{L}\p{N}_-]+/gu, "_")}.join.yaml`,
      });
    }
  };

  useEffect(() => {
    const onKey = (event) => {
      if ((event.ctrlKey || event.metaKey) && event.key === "s") {
        event.preventDefault();
        begin();
      }
    };
    const onLeave = (event) => isDirty && event.preventDefault();
    addEventListener("keydown", onKey);
    addEventListener("beforeunload", onLeave);
    return () => {
      removeEventListener("keydown", onKey);
      removeEventListener("beforeunload", onLeave);
    };
  });

  let state = "Not saved yet";
  if (saved.revision) {
    state = `${saved.path} · ${isDirty ? "unsaved changes" : "saved"}`;
  }
  return h(
    Fragment,
    null,
    h("span", { class: "hint save-state", role: "status", title: state }, state),
    h(Button, { kind: "primary", title: "Ctrl+S", onClick: begin }, "Save"),
    attempt &&
      h(SaveDialog, { saved, attempt, onSave: save, onClose: () => setAttempt(undefined) }),
  );
}
