// "Where rows go": the inputs, the ports, and a band as wide as the share of rows that takes each way.
import { count, h, number, Section, sentence } from "./ui.js";

const ROW = 66;
const WIDEST_BAND = 36;

function band(from, to, width) {
  const curve = (y0, y1, x1) => `C50,${y0} 50,${y1} ${x1},${y1}`;
  const half = width / 2;
  return `M0,${from - half} ${curve(from - half, to - half, 100)} V${to + half} ${curve(to + half, from + half, 0)} Z`;
}

function Band({ from, to, width, tone }) {
  return width > 0
    ? h("path", { class: `band ${tone}`, d: band(from, to, width) })
    : h("path", { class: "no-band", d: `M0,${from} C50,${from} 50,${to} 100,${to}` });
}

function Bands({ inputs, ports, counts }) {
  const height = ports.length * ROW;
  const portY = (place) => (place + 0.5) * ROW;
  const result = ports.findIndex(({ input }) => input === null);
  const widest = Math.min(WIDEST_BAND, (ROW - 12) / inputs.length);
  const bands = inputs.flatMap(({ alias }, place) => {
    const y = height / 2 + (place - (inputs.length - 1) / 2) * ROW;
    const rejects = ports.findIndex(({ input }) => input === alias);
    const rows = counts?.inputs[alias] ?? 0;
    const rejected = counts?.ports[ports[rejects]?.name] ?? 0;
    const width = (part) => (part > 0 ? Math.max(2, (widest * part) / rows) : 0);
    const [kept, lost] = [width(rows - rejected), width(rejected)];
    const up = rejects < result ? 1 : -1;
    const landing = portY(result) + (place - (inputs.length - 1) / 2) * widest;
    return [
      h(Band, { from: y + (up * lost) / 2, to: landing, width: kept, tone: `tone-${place % 4}` }),
      rejects >= 0 &&
        h(Band, { from: y - (up * kept) / 2, to: portY(rejects), width: lost, tone: "lost" }),
    ];
  });
  return h(
    "svg",
    { viewBox: `0 0 100 ${height}`, height, preserveAspectRatio: "none", "aria-hidden": true },
    bands,
  );
}

function Node({ name, kind, note, rows, selected, onClick }) {
  return h(
    "button",
    {
      type: "button",
      class: `node ${kind}`,
      "data-node": name,
      "aria-pressed": selected,
      title: note,
      onClick,
    },
    h("span", { class: "node-name" }, name),
    h(
      "span",
      { class: "node-rows", "aria-label": rows === undefined ? "not counted" : count(rows, "row") },
      rows === undefined ? "–" : number(rows),
    ),
    h("span", { class: "node-note" }, note),
  );
}

export function Flow({ outline, counts, shown, onShow }) {
  const { inputs, ports } = outline;
  const known = outline.runs ? counts.value : undefined;
  const busy = outline.runs && counts.pending;
  let status = "Click an input or a port to see its rows";
  if (!outline.runs) {
    status = "Counts appear once the join has no errors";
  } else if (busy) {
    status = "Counting";
  } else if (counts.problems) {
    status = "The join failed; see Errors";
  }
  return h(
    Section,
    {
      title: "Where rows go",
      action: h("span", { class: `hint ${busy ? "busy" : ""}`, role: "status" }, status),
    },
    h(
      "div",
      { class: "flow", "aria-busy": busy },
      h(
        "div",
        { class: "nodes" },
        inputs.map(({ alias, label }, place) =>
          h(Node, {
            name: alias,
            kind: `tone-${place % 4}`,
            note: label,
            rows: known?.inputs[alias],
            selected: shown.input === place,
            onClick: () => onShow({ input: place }),
          }),
        ),
      ),
      h(Bands, { inputs, ports, counts: known }),
      h(
        "div",
        { class: "nodes" },
        ports.map(({ name, input, holds }) =>
          h(Node, {
            name,
            kind: input === null ? "result" : known?.ports[name] > 0 ? "lost" : "empty",
            note: sentence(holds),
            rows: known?.ports[name],
            selected: shown.port === name,
            onClick: () => onShow({ port: name }),
          }),
        ),
      ),
    ),
  );
}
