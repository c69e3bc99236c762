// The chart that follows the table. It has a mark for each row that passes the filters, placed and
// coloured by the columns that the reader chooses.
/* global make, makeSvg, report, cellText, levelOrder */
/* exported drawChart */
"use strict";

const MOST_MARKS = 2000;
const MOST_JOINED_MARKS = 500;
const CHARACTER_WIDTH = 7.2;
const LONGEST_TICK = 18;

/**
 * Says where a column's cells lie along an axis, as shares from 0 to 1.
 * @typedef {object} Scale
 * @property {(row: number) => number} share
 * @property {(room: number) => {share: number, label: string}[]} ticks At most about so many.
 * @property {boolean} hasNumbers
 * @property {string} label
 */

/** @param {Column} column @param {number} row */
function numberAt({ cells, levels, unit }, row) {
  const cell = Number(cells[row]);
  return levels ? Number(levels[cell][2]) : cell * unit;
}

/**
 * Returns the levels that the rows have, in order.
 * @param {Column} column
 * @param {number[]} rows
 */
function levelsIn({ cells, levels = [] }, rows) {
  const present = new Set(rows.map((row) => cells[row]));
  return levelOrder(levels).filter((level) => present.has(level));
}

/** @param {Column} column @param {number[]} rows */
function hasNumbers({ cells, levels }, rows) {
  return !levels || rows.every((row) => levels[Number(cells[row])][2] !== null);
}

/** @param {number} number */
function tickLabel(number) {
  const size = Math.abs(number);
  const rounded = +number.toPrecision(12);
  const isShort = size && (size >= 1e6 || size < 1e-4) && +number.toPrecision(3) === rounded;
  return isShort ? rounded.toExponential().replace("+", "") : String(rounded);
}

/** @param {Column} column @param {number[]} rows @returns {Scale} */
function namedScale(column, rows) {
  const order = levelsIn(column, rows);
  const shares = new Map(order.map((level, rank) => [level, (rank + 0.5) / order.length]));
  const labels = column.levels || [];
  return {
    share: (row) => Number(shares.get(Number(column.cells[row]))),
    ticks: (room) =>
      order
        .filter((_, rank) => rank % Math.ceil(order.length / (3 * room)) === 0)
        .map((level) => ({ share: Number(shares.get(level)), label: labels[level][0] })),
    hasNumbers: false,
    label: column.heading,
  };
}

/** @param {Column} column @param {number[]} rows @returns {Scale} */
function numberScale(column, rows) {
  const numbers = rows.map((row) => numberAt(column, row));
  const least = Math.min(...numbers);
  const most = Math.max(...numbers);
  const middle = [...numbers].sort((a, b) => a - b)[(numbers.length - 1) >> 1];
  // A log scale is for values that span powers of ten, and would otherwise crowd at one end.
  const isLogarithmic = least > 0 && most >= 100 * least && most >= 10 * middle;
  const place = isLogarithmic ? Math.log10 : Number;

  // A trifling difference between figures must not fill the chart.
  const span = place(most) - place(least);
  const leastSpan = column.levels ? 0 : Math.max(most, -least) / 50;
  const margin = Math.max(span / 20, isLogarithmic ? 0 : (leastSpan - span) / 2) || 1;
  const from = place(least) - margin;
  const to = place(most) + margin;

  /** @param {number} room */
  function ticks(room) {
    const isWhole = isLogarithmic || numbers.every(Number.isInteger);
    const rough = Math.max((to - from) / room, isWhole ? 1 : 0);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * Number([1, 2, 5, 10].find((times) => times * power >= rough));
    const first = Math.ceil(from / step);
    return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => {
      const at = (first + index) * step;
      return { share: (at - from) / (to - from), label: tickLabel(isLogarithmic ? 10 ** at : at) };
    });
  }
  return {
    share: (row) => (place(numberAt(column, row)) - from) / (to - from),
    ticks,
    hasNumbers: true,
    label: column.heading + (isLogarithmic ? " (log scale)" : ""),
  };
}

/** @param {Column} column @param {number[]} rows */
function scaleOf(column, rows) {
  return hasNumbers(column, rows) ? numberScale(column, rows) : namedScale(column, rows);
}

/** @typedef {ReportData["style"]["looks"][0]} Look */

/** @param {Look} look @param {Record<string, string | number>} attributes */
function markerOf({ colour, marker, isHollow }, attributes) {
  return makeSvg("path", {
    d: marker,
    fill: isHollow ? "none" : colour,
    stroke: colour,
    ...attributes,
  });
}

/**
 * A few levels get a colour and a marker each. Anything else gets a scale from dark to light.
 * @param {Column | undefined} column
 * @param {number[]} rows
 * @returns {{lookOf: (row: number) => Look, legend: Node[]}}
 */
function colouring(column, rows) {
  const { looks, ramp } = report.style;
  if (!column) return { lookOf: () => looks[0], legend: [] };
  const known = rows.filter((row) => column.cells[row] !== null);
  const unknown = looks[looks.length - 1];
  const title = make("b", {}, column.heading);
  const order = levelsIn(column, known);

  if (column.levels && order.length <= looks.length) {
    const { levels, cells } = column;
    // A level keeps its look when the filters change, if there are enough looks for that.
    const all = levels.length <= looks.length ? levelOrder(levels) : order;
    const entries = order.map((level) => {
      const sample = markerOf(looks[all.indexOf(level)], {});
      const icon = makeSvg("svg", { viewBox: "-7 -7 14 14", width: 14, height: 14 }, sample);
      return make("span", {}, icon, levels[level][0]);
    });
    return {
      lookOf: (row) => (cells[row] === null ? unknown : looks[all.indexOf(Number(cells[row]))]),
      legend: [title, ...entries],
    };
  }
  if (!known.length) return { lookOf: () => unknown, legend: [] };

  const { share } = scaleOf(column, known);
  const sorted = [...known].sort((a, b) => share(a) - share(b));
  const [first, last] = [sorted[0], sorted[sorted.length - 1]];
  const span = share(last) - share(first) || 1;
  const shades = ramp.map((colour) => ({ ...looks[0], colour }));
  const bar = make("i", { className: "ramp" });
  bar.style.background = `linear-gradient(to right, ${ramp.join(", ")})`;
  return {
    lookOf: (row) =>
      column.cells[row] === null
        ? unknown
        : shades[Math.round(((share(row) - share(first)) / span) * (shades.length - 1))],
    legend: [title, make("span", {}, cellText(column, first), bar, cellText(column, last))],
  };
}

/**
 * Takes a fixed, scattered sample of the rows. Every nth row would not do, since the keys of a sweep
 * repeat at fixed steps. The chosen row and the extremes of each axis are always kept.
 * @param {number[]} rows
 * @param {Column[]} axes
 * @param {number} chosen
 */
function thinOut(rows, axes, chosen) {
  if (rows.length <= MOST_MARKS) return rows;
  const kept = new Set(rows.includes(chosen) ? [chosen] : []);
  for (const column of axes)
    for (const sign of [1, -1]) {
      /** @param {number} a @param {number} b */
      const further = (a, b) => (sign * numberAt(column, b) > sign * numberAt(column, a) ? b : a);
      kept.add(rows.reduce(further));
    }
  const goldenRatio = (Math.sqrt(5) - 1) / 2;
  for (let step = 0; kept.size < MOST_MARKS; step++)
    kept.add(rows[Math.floor(((step * goldenRatio) % 1) * rows.length)]);
  return [...kept];
}

/** @param {string} label @param {number} most */
function shortened(label, most) {
  const letters = [...label];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : label;
}

/**
 * Draws the axes, and returns where each row's mark goes.
 * @param {SVGElement} svg
 * @param {number} width
 * @param {Scale} x
 * @param {Scale} y
 */
function drawAxes(svg, width, x, y) {
  /** @param {{label: string}[]} ticks */
  const widthOf = (ticks) =>
    CHARACTER_WIDTH *
    Math.min(Math.max(0, ...ticks.map(({ label }) => label.length)), LONGEST_TICK);
  /** @param {string} label @param {number} most @param {Record<string, string | number>} at */
  const write = (label, most, at) =>
    svg.append(makeSvg("text", at, shortened(label, most), makeSvg("title", {}, label)));

  const yTicks = y.ticks(7);
  const [left, right, top, bottom] = [
    widthOf(yTicks) + 16,
    width - 16,
    26,
    width < 500 ? 270 : 320,
  ];
  const longest = Math.floor(width / CHARACTER_WIDTH);
  write(y.label, longest, { x: 0, y: 12, class: "label" });
  for (const { share, label } of yTicks) {
    const at = bottom - share * (bottom - top);
    svg.append(makeSvg("line", { x1: left, x2: right, y1: at, y2: at, class: "grid" }));
    write(label, LONGEST_TICK, { x: left - 6, y: at + 4, "text-anchor": "end" });
  }

  const xTicks = x.ticks(Math.max((right - left) / 70, 3));
  const isSlanted = (widthOf(xTicks) + 6) * xTicks.length > right - left;
  svg.append(makeSvg("line", { x1: left, x2: right, y1: bottom, y2: bottom, class: "axis" }));
  for (const { share, label } of xTicks) {
    const at = left + share * (right - left);
    const slant = { "text-anchor": "end", transform: `rotate(-45 ${at} ${bottom + 16})` };
    const most = isSlanted ? Math.min(LONGEST_TICK, Math.floor(at / 5)) : LONGEST_TICK;
    svg.append(makeSvg("line", { x1: at, x2: at, y1: bottom, y2: bottom + 4, class: "axis" }));
    write(label, most, { x: at, y: bottom + 17, "text-anchor": "middle", ...(isSlanted && slant) });
  }
  const height = bottom + 42 + (isSlanted ? 0.7 * widthOf(xTicks) : 0);
  write(x.label, longest, { x: width / 2, y: height - 5, "text-anchor": "middle", class: "label" });
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);

  /** @param {number} row */
  return (row) => [left + x.share(row) * (right - left), bottom - y.share(row) * (bottom - top)];
}

/**
 * Joins the marks of each look, if each look has only one mark at each x.
 * @param {number[]} rows
 * @param {(row: number) => Look} lookOf
 * @param {(row: number) => number[]} place
 */
function joinMarks(rows, lookOf, place) {
  const lines = [...new Set(rows.map(lookOf))].map((look) => {
    const points = rows.filter((row) => lookOf(row) === look).map(place);
    return { look, points: points.sort((a, b) => a[0] - b[0]) };
  });
  if (lines.some(({ points }) => new Set(points.map(([x]) => x)).size < points.length)) return [];
  return lines.map(({ look, points }) =>
    makeSvg("polyline", {
      points: points.join(" "),
      stroke: look.colour,
      "stroke-dasharray": look.dashes,
    }),
  );
}

/**
 * @param {HTMLElement} holder Its content is replaced.
 * @param {object} what
 * @param {Column[]} what.labels The columns that name a row.
 * @param {number[]} what.rows Those that pass the filters.
 * @param {Column} what.x
 * @param {Column} what.y
 * @param {Column | undefined} what.colour
 * @param {number} what.chosen A row, or -1.
 * @param {(row: number) => void} what.choose
 */
function drawChart(holder, { labels, rows, x, y, colour, chosen, choose }) {
  const drawable = rows
    .filter((row) => x.cells[row] !== null && y.cells[row] !== null)
    .sort((a, b) => a - b);
  if (!drawable.length) {
    const reason = rows.length ? "has a value for both x and y" : "passes the filters";
    holder.replaceChildren(make("p", { className: "note" }, `No row ${reason}.`));
    return;
  }
  const shown = thinOut(drawable, [x, y], chosen);
  const title = `${y.heading} against ${x.heading}`;
  const svg = makeSvg("svg", { role: "img", "aria-label": `${title}. The table has the figures.` });
  const across = scaleOf(x, shown);
  const place = drawAxes(svg, Math.max(holder.clientWidth, 280), across, scaleOf(y, shown));
  const { lookOf, legend } = colouring(colour, shown);
  if (across.hasNumbers && x.role === "key" && shown.length <= MOST_JOINED_MARKS)
    svg.append(...(!colour || colour.levels ? joinMarks(shown, lookOf, place) : []));

  const described = [...new Set([...labels, x, y, ...(colour ? [colour] : [])])];
  /** @param {number} row */
  const factsOf = (row) =>
    described.flatMap((column) =>
      cellText(column, row) ? [`${column.heading}: ${cellText(column, row)}`] : [],
    );
  for (const row of shown) {
    const transform = `translate(${place(row)}) scale(${shown.length > 300 ? 0.75 : 1.1})`;
    const mark = markerOf(lookOf(row), { transform, class: "mark", "data-row": row + 1 });
    mark.append(makeSvg("title", {}, factsOf(row).join("\n")));
    svg.append(mark);
  }

  // A finger is wider than a mark, so a tap chooses the nearest one.
  svg.addEventListener("click", (event) => {
    const { target, clientX, clientY } = event;
    if (target instanceof SVGElement && target.dataset.row)
      return choose(Number(target.dataset.row) - 1);
    const { left, top } = svg.getBoundingClientRect();
    /** @param {number} row */
    const distance = (row) =>
      Math.hypot(place(row)[0] + left - clientX, place(row)[1] + top - clientY);
    const nearest = shown.reduce((best, row) => (distance(row) < distance(best) ? row : best));
    if (distance(nearest) < 24) choose(nearest);
  });

  const notes = [];
  if (shown.includes(chosen)) {
    const [cx, cy] = place(chosen);
    svg.append(makeSvg("circle", { cx, cy, r: 9, class: "chosen" }));
    notes.push(`Chosen: ${factsOf(chosen).join("; ")}.`);
  }
  if (shown.length < drawable.length)
    notes.push(
      `The chart shows a sample of ${shown.length.toLocaleString("en")} of the ` +
        `${drawable.length.toLocaleString("en")} rows, with the extremes. Filter to see them all.`,
    );
  if (drawable.length < rows.length)
    notes.push(`Rows with no value for x or y are left out (${rows.length - drawable.length}).`);
  holder.replaceChildren(
    svg,
    make("div", { className: "legend" }, ...legend),
    make("p", { className: "note" }, notes.join(" ") || "Choose a mark to see its row."),
  );
}
