// A value for each pair of a column and a row. Its colors are the same in both themes, because
// lessons speak of "the darker squares".
import { range, zip } from "d3-array";
import { lab } from "d3-color";
import { scaleQuantize } from "d3-scale";
import { interpolateBlues, interpolatePuOr } from "d3-scale-chromatic";
import { element } from "../shared/element.js";
import { axisUp, heightFor, namesAcross, thinned, widest, wrap } from "./axes.js";
import { Canvas, FONT } from "./canvas.js";

/** @import { Drawing, Heatmap } from "./types.js" */

const DARK = "#222";
const LINES = [
  { stroke: "#d55e00", "stroke-dasharray": "none" },
  { stroke: DARK, "stroke-dasharray": "7 4" },
  { stroke: "#009e73", "stroke-dasharray": "2 4" },
  { stroke: "#cc79a7", "stroke-dasharray": "8 4 2 4" },
];
const BLUES = palette(interpolateBlues);
const ORANGE_TO_PURPLE = palette((share) => interpolatePuOr(1 - share));

/** 101 colors, each with an ink that can be read on it. @param {(share: number) => string} color */
function palette(color) {
  const fills = range(101).map((shade) => color(shade / 100));
  return fills.map((fill) => ({ fill, ink: lab(fill).l < 52 ? "#fff" : "#000" }));
}

/** @param {Heatmap} chart @param {number} width @returns {Drawing} */
export function drawHeatmap(chart, width) {
  const [columns, rows] = [chart.series.map(({ name }) => name), chart.index.map(String)];
  const colors = scaleQuantize(chart.limits, chart.diverging ? ORANGE_TO_PURPLE : BLUES);
  const cells = chart.series.flatMap(({ values, labels }, x) =>
    values.flatMap((value, y) =>
      value === null ? [] : { x, y, text: labels[y], ...colors(value) },
    ),
  );

  const least = chart.labels ? Math.min(rows.length * (FONT + 3), 520) : 0;
  const height = Math.max(heightFor(width, chart.height) - 34, least);
  const tall = height / rows.length;
  const names = rows.map((name, place) => ({
    place,
    lines: tall > 2 * FONT ? wrap(name, width / 4) : [name],
  }));
  const up = axisUp(thinned(names, tall, FONT + 2));
  const wide = (width - up.margin - 4) / columns.length;
  const across = namesAcross(columns, wide * columns.length);
  const margins = { top: 4, right: 4, bottom: across.margin, left: up.margin };
  const ends = { x: [-0.5, columns.length - 0.5], y: [-0.5, rows.length - 0.5] };
  const canvas = new Canvas(width, height + 4 + across.margin, margins, ends);
  up.draw(canvas);
  across.draw(canvas);

  // Large cells have a hairline between them. Small ones overlap, so that no seam shows.
  const gap = Math.min(wide, tall) > 14 ? 0.4 : -0.3;
  const [dx, dy] = [0.5 - gap / wide, 0.5 - gap / tall];
  for (const { x, y, fill } of cells) canvas.box([x - dx, x + dx], [y - dy, y + dy], { fill });
  drawOutline(canvas, chart);
  chart.lines.forEach(({ x, y }, number) => {
    canvas.line(zip(x, y), { stroke: "#fff", "stroke-width": 4.5 });
    canvas.line(zip(x, y), { ...LINES[number], "stroke-width": 2.5 });
  });

  const words = cells.map(({ x, y, text, fill, ink }) => ({
    x: canvas.x(x),
    y: canvas.y(y),
    text: text.replace(/%$/, ""), // the color scale has the sign, which leaves room for the digits
    fill: ink,
    stroke: chart.lines.length ? fill : undefined, // so that a line can't strike a number out
  }));
  if (chart.labels && tall >= FONT && widest(words.map(({ text }) => text)) <= wide) {
    canvas.write(words, { class: "values", "stroke-width": 4, "stroke-linejoin": "round" });
  }
  return {
    canvas,
    key: colorKey(chart, colors.range()),
    legend: chart.lines.map(({ name }, number) => ({
      name,
      color: LINES[number].stroke === DARK ? "var(--ink)" : LINES[number].stroke,
      shape: number ? "dashed" : "line",
    })),
    spots: () =>
      cells.map(({ x, y, text }) => ({
        x: canvas.x(x),
        y: canvas.y(y),
        text: zip([chart.x, chart.y, chart.scale], [columns[x], rows[y], text])
          .map((pair) => pair.filter(Boolean).join(": ").replaceAll("\n", " "))
          .join("\n"),
      })),
  };
}

/** The borders between highlighted cells and the rest. @param {Canvas} canvas @param {Heatmap} chart */
function drawOutline(canvas, { series, index }) {
  /** @type {(x: number, y: number) => boolean} */
  const chosen = (x, y) => series[x]?.highlight[y] ?? false;
  /** @type {(x: number, y: number) => string} */
  const corner = (x, y) => `${canvas.x(x - 0.5)},${canvas.y(y - 0.5)}`;
  let d = "";
  for (const x of range(series.length + 1)) {
    for (const y of range(index.length + 1)) {
      if (chosen(x, y) !== chosen(x - 1, y)) d += `M${corner(x, y)}L${corner(x, y + 1)}`;
      if (chosen(x, y) !== chosen(x, y - 1)) d += `M${corner(x, y)}L${corner(x + 1, y)}`;
    }
  }
  canvas.add("path", { d, stroke: "#fff", "stroke-width": 6, "stroke-linecap": "square" });
  canvas.add("path", { d, stroke: DARK, "stroke-width": 3, "stroke-linecap": "square" });
}

/** @param {Heatmap} chart @param {{fill: string}[]} colors */
function colorKey({ scale, ends: [low, high] }, colors) {
  const ramp = element("span", "ramp");
  const stops = range(0, 101, 10).map((shade) => colors[shade].fill);
  ramp.style.background = `linear-gradient(to right, ${stops.join()})`;
  const bar = element("span", "", low, ramp, high);
  return element("div", "chart-key", element("span", "", scale), bar);
}
