// The buttons that take rows away.
import { ask } from "./api.js";
import { Button, Dialog, Fragment, h, Problems, useState } from "./ui.js";

export function Downloads({ question }) {
  const [{ writing, problems }, setStatus] = useState({});
  const download = async (action) => {
    setStatus({ writing: action });
    try {
      const { address, name } = await ask(action, question);
      // The browser fetches it to disk by itself, so no rows pass through this page.
      Object.assign(document.createElement("a"), { href: address, download: name }).click();
      setStatus({});
    } catch (refusal) {
      setStatus({ problems: refusal.problems });
    }
  };
  const button = (action, kind, title, text) =>
    h(
      Button,
      {
        kind: `${kind} ${writing === action ? "busy" : ""}`,
        title,
        "aria-disabled": Boolean(writing),
        onClick: () => writing || download(action),
      },
      text,
    );
  return h(
    Fragment,
    null,
    button("download", "last", "Every row of this port", "Download CSV"),
    button("download-all", "", "A summary, and a sheet for each port", "Download workbook"),
    problems &&
      h(
        Dialog,
        { title: "Nothing was downloaded", onClose: () => setStatus({}) },
        h(Problems, { problems }),
      ),
  );
}
