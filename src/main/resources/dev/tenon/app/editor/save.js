// The Save and Save as buttons, with their state and their dialog.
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
  useRef,
  useState,
} from "./ui.js";

function SaveDialog({ file, attempt, onSave, onClose }) {
  const [path, setPath] = useState(attempt.path);
  return h(
    Dialog,
    { title: "Save the join", confirm: "Save", onConfirm: () => onSave(path), onClose },
    h(
      Field,
      { label: "File" },
      h(TextBox, { name: "path", required: true, value: path, onChange: setPath }),
    ),
    file.hasComments &&
      path === file.path &&
      h(
        "p",
        null,
        "This file has comments, which the editor does not keep. Choose another name to leave it as it is.",
      ),
    h(Problems, { problems: attempt.problems ?? [] }),
  );
}

function putInAddress(path) {
  const address = new URL(location);
  address.searchParams.set("file", path);
  history.replaceState(null, "", address);
}

export function Save({ state: { spec, savedSpec, file }, update }) {
  const [attempt, setAttempt] = useState();
  const saving = useRef(false);
  const isDirty = JSON.stringify(savedSpec) !== JSON.stringify(spec);

  const save = async (path) => {
    // A second save would carry the revision that the first is about to replace.
    if (saving.current) {
      return;
    }
    saving.current = true;
    try {
      const saved = await ask("save", { spec, path, file: file.path, revision: file.revision });
      // In another folder, the spec's paths are no longer the same.
      const moved = saved.path !== file.path && { spec: saved.spec, savedSpec: saved.spec };
      update({ file: saved, savedSpec: spec, ...moved });
      putInAddress(saved.path);
      setAttempt(undefined);
    } catch ({ problems }) {
      setAttempt({ path, problems });
    } finally {
      saving.current = false;
    }
  };
  const saveAs = () => {
    const stem = (spec.name ?? "untitled").replace(/[^\p{L}\p{N}_-]+/gu, "_");
    setAttempt({ path: file.path ?? `${stem}.join.yaml` });
  };
  const begin = () => (file.path && !file.hasComments ? save(file.path) : saveAs());

  useEffect(() => {
    const onKey = (event) => {
      if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") {
        event.preventDefault();
        (event.shiftKey ? saveAs : begin)();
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

  let status = "Not saved yet";
  if (file.revision) {
    status = `${file.path} · ${isDirty ? "unsaved changes" : "saved"}`;
  }
  return h(
    Fragment,
    null,
    h("span", { class: "hint save-state", role: "status", title: status }, status),
    h(Button, { title: "Ctrl+Shift+S", onClick: saveAs }, "Save as"),
    h(Button, { kind: "primary", title: "Ctrl+S", onClick: begin }, "Save"),
    attempt && h(SaveDialog, { file, attempt, onSave: save, onClose: () => setAttempt(undefined) }),
  );
}
