// The Rows tab: one port or input, a page at a time.
import { useAnswer } from "./api.js";
import { Downloads } from "./downloads.js";
import { RowDialog } from "./row-dialog.js";
import {
  Button,
  Cell,
  count,
  Fragment,
  h,
  Menu,
  NotYet,
  number,
  TextBox,
  Unanswered,
  useState,
} from "./ui.js";

const SEARCH_PAUSE = 200;

function Heading({ column: { name, type, isNumber }, place, sort, onSort }) {
  const isSorted = sort?.column === place;
  const order = isSorted && (sort.descending ? "descending" : "ascending");
  const next = order === "descending" ? undefined : { column: place, descending: isSorted };
  return h(
    "th",
    { class: isNumber ? "number" : "", "aria-sort": order || undefined },
    h(
      "button",
      { type: "button", title: "Sort", onClick: () => onSort(next) },
      h("span", { class: "heading" }, name),
      h("span", { class: "type" }, type),
    ),
  );
}

/** The rows are one stop for the Tab key, and the arrows move among them. */
function moveAmongRows(event) {
  const row = event.target.closest("tr");
  const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling }[
    event.key
  ];
  if (next) {
    event.preventDefault();
    next.querySelector("button").focus();
  }
}

function Table({ page: { columns, rows, first }, sort, onSort, onOpen }) {
  const cell = (value, place) =>
    h("td", { class: columns[place].isNumber ? "number" : "" }, h(Cell, { value }));
  const row = (values, place) =>
    h(
      "tr",
      // Dragging over a cell to copy it also ends in a click.
      { onClick: () => getSelection().isCollapsed && onOpen(first + place) },
      h(
        "th",
        { scope: "row" },
        h(
          "button",
          { type: "button", tabIndex: place === 0 ? 0 : -1, title: "Open this row" },
          number(first + place + 1),
        ),
      ),
      values.map(cell),
    );
  return h(
    "table",
    { class: "rows" },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        h("th", { "aria-label": "Row" }),
        columns.map((column, place) => h(Heading, { column, place, sort, onSort })),
      ),
    ),
    h("tbody", { onKeyDown: moveAmongRows }, rows.map(row)),
  );
}

function Pager({ page: { first, rows, size, held, more }, onPage }) {
  const last = Math.max(0, Math.ceil(held / size) - 1) * size;
  const go = (label, sign, row) =>
    h(
      Button,
      {
        kind: "icon",
        "aria-label": label,
        title: label,
        "aria-disabled": row === first,
        onClick: () => onPage(row),
      },
      sign,
    );
  const range = `${number(first + 1)} to ${number(first + rows.length)}`;
  const caption = held > size ? `${range} of ${more ? "the first " : ""}` : "";
  return h(
    "div",
    { class: "pager" },
    h("span", { class: "hint", role: "status" }, caption, count(held, "row")),
    held > size && [
      go("First page", "«", 0),
      go("Previous page", "‹", Math.max(0, first - size)),
      go("Next page", "›", Math.min(last, first + size)),
      go("Last page", "»", last),
    ],
  );
}

/** It starts afresh for each spec and port, so its last page can stay up while the next comes. */
function Pages({ question, rejectsOf, search, rewrite }) {
  const [id] = useState(() => crypto.randomUUID());
  const [view, setView] = useState({});
  const [opened, setOpened] = useState();
  const asked = { ...question, view: id, search, sort: view.sort };
  const row = view.search === search ? view.row : 0;
  const answer = useAnswer("rows", { ...asked, row }, search ? SEARCH_PAUSE : 0);
  const page = answer.pending ? answer.previous : answer.value;
  const table =
    page &&
    h(Table, {
      page,
      sort: view.sort,
      onSort: (sort) => setView({ sort }),
      onOpen: (place) => answer.value && setOpened(place),
    });
  return h(
    Fragment,
    null,
    table
      ? h(
          "div",
          { class: "scroller", key: page.first, "aria-busy": Boolean(answer.pending) },
          table,
        )
      : h(Unanswered, { answer, doing: "Reading" }),
    h(
      "div",
      { class: "toolbar footer" },
      page && h(Pager, { page, onPage: (first) => setView({ ...view, search, row: first }) }),
      page?.held > 0 &&
        h(
          "span",
          { class: "hint" },
          `Click a row to ${rejectsOf ? "see why it was rejected" : "read it whole"}`,
        ),
    ),
    opened !== undefined &&
      h(RowDialog, {
        question: { ...asked, row: opened },
        columns: page.columns,
        rejectsOf,
        rewrite,
        onClose: () => setOpened(undefined),
      }),
  );
}

export function Rows({ about, outline, pending, state, update, shown, rewrite }) {
  const { search = "", ...node } = shown;
  const available = outline.runs || node.input !== undefined;
  const question = { ...about, ...node };
  const options = [
    ...outline.inputs.map(({ alias, label }, input) => [{ input }, `${alias} (${label})`]),
    ...outline.portNames.map((port) => [{ port }, port]),
  ];
  let body = h(NotYet);
  if (available && pending) {
    body = h(Unanswered, { answer: { pending }, doing: "Reading" });
  } else if (available) {
    const rejectsOf = outline.ports.find(({ name }) => name === node.port)?.input;
    body = h(Pages, { key: JSON.stringify(question), question, rejectsOf, search, rewrite });
  }
  return h(
    Fragment,
    null,
    h(
      "div",
      { class: "toolbar" },
      h(Menu, {
        label: "Rows of",
        name: "rows-of",
        value: JSON.stringify(node),
        options: options.map(([option, text]) => [JSON.stringify(option), text]),
        onChange: (key) => update({ shown: JSON.parse(key) }),
      }),
      h(TextBox, {
        label: "Search the rows",
        name: "search",
        placeholder: "search",
        value: search,
        onChange: (text) => update({ shown: { ...node, search: text } }),
      }),
      h(Downloads, { question: { ...question, spec: state.spec } }),
    ),
    body,
  );
}
