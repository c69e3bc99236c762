// The report's table as data: its two arrangements, and how rows are filtered, sorted and saved.
// host/report/html/explorer.c writes the data, and works out every figure in it.
/* global byId */
/* exported report, pointsTable, casesTable, findColumn, cellText, isFiltered, matchingRows,
   levelOrder, csvOf */
"use strict";

/**
 * A value of a swept key or a seat: its label, its text in a CSV file, and its number if any.
 * @typedef {[string, string, number | null]} Level
 */
/**
 * @typedef {object} Column
 * @property {string} name As in the CSV file and in the address.
 * @property {string} heading
 * @property {string} help
 * @property {"key" | "seat" | "sample" | "figure" | "end"} role An end is that of an interval.
 * @property {number} unit What a cell is multiplied by to show it: 100 for a rate.
 * @property {string} [beside] The name of the column that it is shown next to.
 * @property {Level[]} [levels] If there are any, a cell is an index into them.
 * @property {(number | null)[]} cells
 */
/**
 * @typedef {object} Table
 * @property {Column[]} columns
 * @property {number} rowCount
 * @property {(number | null)[][]} [points] For each line-up of a table of cases, its row of the
 *   table of points in each case.
 */
/**
 * @typedef {object} ReportData
 * @property {Column[]} columns
 * @property {(number | null)[][]} cells By column.
 * @property {Record<"main" | "x" | "y" | "colour" | "secondKey" | "strategy", string>} view The
 *   main figure, the columns that the chart shows at first, and the chief strategy.
 * @property {{looks: {colour: string, marker: string, isHollow: boolean, dashes: string}[],
 *   ramp: string[]}} style
 * @property {string[]} [lineups] These three are there if the table has several cases and line-ups.
 * @property {number[]} [caseOf]
 * @property {number[]} [lineupOf]
 */

/** @type {ReportData} */
const report = JSON.parse(byId("points-data").textContent || "");

/** @type {Table} */
const pointsTable = {
  columns: report.columns.map((column, index) =>
    Object.assign(column, { cells: report.cells[index] }),
  ),
  rowCount: report.cells[0].length,
};

/**
 * Rearranges the table of points to have a row for each case, as `chips show --cases` does.
 * @returns {Table}
 */
function casesTable() {
  const { lineups = [], caseOf = [], lineupOf = [] } = report;
  const rowCount = caseOf.reduce((most, row) => Math.max(most, row + 1), 0);
  /** @type {(number | null)[][]} */
  const points = lineups.map(() => new Array(rowCount).fill(null));
  /** @type {number[]} */
  const anyPoint = new Array(rowCount);
  caseOf.forEach((row, point) => (points[lineupOf[point]][row] = anyPoint[row] = point));

  /** @param {Column} column @param {(number | null)[]} rows */
  const pick = (column, rows) => rows.map((row) => (row === null ? null : column.cells[row]));
  const keys = pointsTable.columns
    .filter((column) => column.role === "key")
    .map((column) => ({ ...column, cells: pick(column, anyPoint) }));
  const figures = pointsTable.columns.filter(({ role }) => role !== "key" && role !== "seat");
  const others = lineups.flatMap((lineup, index) =>
    figures.map((column) => ({
      ...column,
      name: `${lineup}.${column.name}`,
      heading: `${lineup}: ${column.heading}`,
      beside: column.beside && `${lineup}.${column.beside}`,
      cells: pick(column, points[index]),
    })),
  );
  return { columns: [...keys, ...others], rowCount, points };
}

/** @param {Table} table @param {string | null} name */
function findColumn(table, name) {
  return table.columns.find((column) => column.name === name);
}

/** @param {Column} column @param {number} row */
function cellText(column, row) {
  const cell = column.cells[row];
  if (cell === null) return "";
  if (column.levels) return column.levels[cell][0];
  if (column.role === "sample") return cell.toLocaleString("en");
  const figure = cell * column.unit;
  return figure && Math.abs(figure) < 0.001 ? figure.toPrecision(3) : figure.toFixed(4);
}

/**
 * Returns the indices of some levels in order: numbers first, and then texts.
 * @param {Level[]} levels
 */
function levelOrder(levels) {
  const { compare } = new Intl.Collator("en", { numeric: true });
  /** @param {Level} a @param {Level} b */
  const order = (a, b) =>
    a[2] !== null && b[2] !== null
      ? a[2] - b[2]
      : Number(a[2] === null) - Number(b[2] === null) || compare(a[0], b[0]);
  return levels.map((_, index) => index).sort((a, b) => order(levels[a], levels[b]));
}

/**
 * Returns the test of a row that the view's filters make for a column, or null if there are none.
 * @param {Column} column
 * @param {URLSearchParams} view
 * @returns {((row: number) => boolean) | null}
 */
function filterTest({ name, levels, cells, unit }, view) {
  const text = view.get(name);
  const part = view.get(`${name}.has`);
  const least = parseFloat(view.get(`${name}.min`) || "");
  const most = parseFloat(view.get(`${name}.max`) || "");
  const hasRange = !isNaN(least) || !isNaN(most);
  if (text === null && part === null && !hasRange) return null;

  /** @param {number | null} number */
  const isInRange = (number) =>
    !hasRange || (number !== null && !(number < least) && !(number > most));
  if (!levels) {
    // The rounding keeps 0.07 within a range that ends at 7%.
    return (row) =>
      isInRange(cells[row] === null ? null : +(Number(cells[row]) * unit).toPrecision(15));
  }
  const passes = levels.map(
    ([label, own, number]) =>
      (text === null || own === text) && label.includes(part || "") && isInRange(number),
  );
  return (row) => cells[row] !== null && passes[Number(cells[row])];
}

/** @param {Column} column @param {URLSearchParams} view */
function isFiltered(column, view) {
  return ["", ".has", ".min", ".max"].some((suffix) => view.has(column.name + suffix));
}

/**
 * Returns the rows that pass the view's filters, in its order. Empty cells always come last.
 * @param {Table} table
 * @param {URLSearchParams} view
 */
function matchingRows(table, view) {
  const tests = table.columns.flatMap((column) => filterTest(column, view) || []);
  const rows = [...Array(table.rowCount).keys()].filter((row) => tests.every((test) => test(row)));
  const sort = view.get("sort") || "";
  const sign = findColumn(table, sort) ? 1 : -1;
  const column = findColumn(table, sign > 0 ? sort : sort.replace(/^-/, ""));
  if (!column) return rows;

  /** @type {number[]} */
  const ranks = [];
  levelOrder(column.levels || []).forEach((level, rank) => (ranks[level] = rank));
  const keys = Float64Array.from(column.cells, (cell) =>
    cell === null ? Infinity : sign * (column.levels ? ranks[cell] : cell),
  );
  return rows.sort((a, b) => keys[a] - keys[b] || a - b);
}

/**
 * An apostrophe keeps a spreadsheet from running text as a formula.
 * @param {string} text
 */
function csvText(text) {
  const guarded = /^'* *([=+@\t\r\n]|-(?![0-9.]+$))/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(text) ? `"${guarded.replace(/"/g, '""')}"` : guarded;
}

/** @param {Table} table @param {number[]} rows */
function csvOf({ columns }, rows) {
  const lines = rows.map((row) =>
    columns.map(({ cells, levels }) => {
      const cell = cells[row];
      if (cell === null || !levels) return cell;
      const [, text, number] = levels[cell];
      return number === null ? csvText(text) : number;
    }),
  );
  return [columns.map((column) => csvText(column.name)), ...lines].join("\r\n") + "\r\n";
}
