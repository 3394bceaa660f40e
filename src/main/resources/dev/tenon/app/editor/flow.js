// "Where rows go": the inputs, the ports, and a band as wide as the share of rows that takes each way.
import { Button, count, h, number, Section, sentence } from "./ui.js";

const ROW = 66;
const WIDEST_BAND = 36;

const inputOf = (flow, alias) => flow?.inputs.find((input) => input.alias === alias);
const sideOf = (flow, alias) => flow?.sides.find(({ label }) => label === alias);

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

/** The bands of one input: its rows with a partner, those kept with none, and its rejects. */
function InputBands({ place, inputs, ports, flow }) {
  const { alias } = inputs[place];
  const portY = (port) => (port + 0.5) * ROW;
  const offset = place - (inputs.length - 1) / 2;
  const y = (ports.length * ROW) / 2 + offset * ROW;
  const result = ports.findIndex(({ input }) => input === null);
  const rejects = ports.findIndex(({ input }) => input === alias);
  const widest = Math.min(WIDEST_BAND, (ROW - 12) / inputs.length);
  const { rows = 0, rejected = 0 } = inputOf(flow, alias) ?? {};
  const unmatched = Math.min(rows - rejected, sideOf(flow, alias)?.unmatched ?? 0);
  const [matched, alone, lost] = [rows - rejected - unmatched, unmatched, rejected].map((part) =>
    part > 0 ? Math.max(2, (widest * part) / rows) : 0,
  );
  // The three lie side by side, with the rejects outermost.
  const inward = rejects < result ? 1 : -1;
  const landing = portY(result) + offset * widest;
  const kept = (shift, width, tone) =>
    h(Band, { from: y + inward * (lost / 2 + shift), to: landing + inward * shift, width, tone });
  return [
    kept(alone / 2, matched, `tone-${place % 4}`),
    alone > 0 && kept(-matched / 2, alone, "unmatched"),
    rejects >= 0 &&
      h(Band, {
        from: y - (inward * (matched + alone)) / 2,
        to: portY(rejects),
        width: lost,
        tone: "lost",
      }),
  ];
}

function Bands({ inputs, ports, flow }) {
  const height = ports.length * ROW;
  return h(
    "svg",
    { viewBox: `0 0 100 ${height}`, height, preserveAspectRatio: "none", "aria-hidden": true },
    inputs.map((_, place) => h(InputBands, { place, inputs, ports, flow })),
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

/** What the bands alone do not say, and a way to each report that has rows. */
function Remarks({ counts, onShow }) {
  const remark = (kind, rows, what) =>
    rows > 0 && h("li", { class: kind }, `${count(rows, "row")} ${what}`);
  const report = (port, noun) =>
    counts.ports[port] > 0 &&
    h(
      "li",
      { class: port },
      h(
        Button,
        { kind: "quiet", onClick: () => onShow({ port }) },
        count(counts.ports[port], noun),
      ),
    );
  return h(
    "ul",
    { class: "remarks" },
    counts && [
      counts.flow.sides.map(({ label, unmatched, multiplied }) => [
        remark("unmatched", unmatched, `of ${label} unmatched, and kept`),
        remark("multiplied", multiplied, `of ${label} multiplied`),
      ]),
      remark("filtered", counts.flow.filtered, "filtered out"),
      report("changes", "changed cell"),
      report("violations", "violation"),
    ],
  );
}

export function Flow({ outline, counts, shown, onShow }) {
  const { inputs, ports } = outline;
  const known = counts.value;
  const busy = Boolean(outline.runs && counts.pending);
  let status = "Click an input or a port to see its rows";
  if (!outline.runs) {
    status = "Counts appear once the join has no errors";
  } else if (busy) {
    status = "Counting; the tabs below need not wait";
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
            rows: inputOf(known?.flow, alias)?.rows,
            selected: shown.input === place,
            onClick: () => onShow({ input: place }),
          }),
        ),
      ),
      h(Bands, { inputs, ports, flow: known?.flow }),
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
    h(Remarks, { counts: known, onShow }),
  );
}
