// Puts the results on the page: the filters, the chart, the table and the chosen row. The whole view
// is kept in the address, so that it can be shared.
/* global byId, make, setAddress, report, pointsTable, casesTable, findColumn, cellText, isFiltered,
   matchingRows, levelOrder, csvOf, describeRow, drawChart */
"use strict";

const PAGE_ROWS = 100;
const MOST_CHOICES = 200;
const narrowScreen = matchMedia("(max-width: 700px)");

/** What follows the # in the address. */
let view = new URLSearchParams(location.hash.slice(1));
let table = pointsTable;
/** @type {Column[]} The columns that have something to show, in the order in which they are shown. */
let usedColumns = [];
/** @type {number[]} The rows that pass the filters, in order. */
let matching = [];
/** @type {(HTMLInputElement | HTMLSelectElement)[]} Each is named after its key in the view. */
let inputs = [];

const parts = {
  arrangement: make("div", { className: "controls" }),
  filters: make("div", { className: "filters" }),
  axes: make("div", { className: "filters" }),
  chart: make("div", { id: "chart" }),
  count: make("p", { id: "count" }),
  sort: make("span", { className: "sort" }),
  previous: make("button", { onclick: () => change({ page: `${pageNumber() - 1}` }) }, "Previous"),
  next: make("button", { onclick: () => change({ page: `${pageNumber() + 1}` }) }, "Next"),
  scroller: make("div", { className: "scroll" }),
  head: make("tr"),
  body: make("tbody"),
  panel: make("div", { id: "point" }),
  glossary: make("dl"),
};

// ---- The view ----

const chosenRow = () => {
  const row = Number(view.get("row")) - 1;
  return Number.isInteger(row) && row >= 0 && row < table.rowCount ? row : -1;
};
const lastPage = () => Math.max(Math.ceil(matching.length / PAGE_ROWS), 1);
const pageNumber = () =>
  Math.min(Math.max(parseInt(view.get("page") || "", 10) || 1, 1), lastPage());

/** @param {Column} column */
const isLabel = ({ role }) => role === "key" || role === "seat";
/** @param {Column} column */
const varies = ({ cells }) => cells.some((cell) => cell !== cells[0]);

const isSweep = pointsTable.columns.some((column) => column.role === "key" && varies(column));

/** Whether one strategy has every seat of every row. */
const hasOneStrategy =
  new Set(
    pointsTable.columns
      .flatMap(({ role, levels }) => (role === "seat" && levels ? levels : []))
      .flatMap(([, text]) => text || []),
  ).size === 1;

/**
 * In a row for each case, a figure's column is that of the chief strategy, or else of any other.
 * @param {string} name A column of the table of points.
 */
function nameInTable(name) {
  const lineups = [report.view.strategy, ...(report.lineups || [])];
  const names = [name, ...lineups.map((lineup) => `${lineup}.${name}`)];
  return names.find((other) => usedColumns.some((column) => column.name === other)) || "";
}

const mainFigure = () => nameInTable(report.view.main);

/** @param {string} key */
function defaultOf(key) {
  const { x, y, colour, secondKey } = report.view;
  if (key === "colour") return nameInTable(colour) || nameInTable(secondKey) || "none";
  return key === "x" ? nameInTable(x) : key === "y" ? nameInTable(y) : "";
}

/** @param {string} axis */
const columnFor = (axis) =>
  view.get(axis) === "none"
    ? undefined
    : findColumn(table, view.get(axis)) || findColumn(table, defaultOf(axis));

/** @param {Record<string, string>} changes An empty value takes its key out of the address. */
function change(changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (value === "") view.delete(key);
    else view.set(key, value);
  }
  setAddress(`${view}`);
  if ("rows" in changes) return showView();

  const keys = Object.keys(changes);
  if (keys.some((key) => !["row", "page", "x", "y", "colour"].includes(key)))
    matching = matchingRows(table, view);
  if ("page" in changes) drawTable();
  drawChosen();
  drawOwnChart();
}

/**
 * Turns to the page that has the row, and brings it into view.
 * @param {number} row
 */
function chooseMark(row) {
  const page = Math.floor(matching.indexOf(row) / PAGE_ROWS) + 1;
  change({ row: `${row + 1}`, page: page > 1 ? `${page}` : "" });
  const element = parts.body.querySelector("[aria-current]");
  if (!element) return;
  const offset = element.getBoundingClientRect().top - parts.scroller.getBoundingClientRect().top;
  parts.scroller.scrollTop += offset - parts.scroller.clientHeight / 2;
}

/**
 * Changes to the other arrangement of the table, which has different figures.
 * @param {string} rows
 * @param {string} row
 */
function arrange(rows, row = "") {
  change({ rows, row, page: "", sort: "", x: "", y: "", colour: "" });
}

// ---- Controls ----

/** @param {HTMLInputElement | HTMLSelectElement} input @param {string} label */
function wired(input, label) {
  const isAxis = ["x", "y", "colour"].includes(input.name);
  input.setAttribute("aria-label", label);
  input.addEventListener(input instanceof HTMLSelectElement ? "change" : "input", () =>
    change(isAxis ? { [input.name]: input.value } : { [input.name]: input.value, page: "" }),
  );
  inputs.push(input);
  return input;
}

/** @param {string} name @param {string} label @param {HTMLOptionElement[]} options */
const menu = (name, label, options) =>
  make("label", {}, label, wired(make("select", { name }, ...options), label));

/** @param {Column} column */
function filterOf({ name, heading, help, levels }) {
  let filter;
  if (levels && levels.length <= MOST_CHOICES) {
    const named = levelOrder(levels).filter((index) => levels[index][1]);
    const options = named.map((index) => new Option(levels[index][0], levels[index][1]));
    filter = menu(name, heading, [new Option("any", ""), ...options]);
  } else if (levels && levels.some((level) => level[2] === null)) {
    const input = make("input", { name: `${name}.has`, placeholder: "contains" });
    filter = make("label", {}, heading, wired(input, heading));
  } else {
    const ends = ["min", "max"].map((end) =>
      wired(
        make("input", { name: `${name}.${end}`, type: "number", step: "any", placeholder: end }),
        `${heading}, ${end}`,
      ),
    );
    const range = make("div", { className: "range" }, ...ends);
    filter = make("div", {}, make("span", {}, heading), range);
  }
  filter.title = help;
  return filter;
}

function drawControls() {
  const choices = usedColumns.filter(({ role }) => role !== "end");
  const options = () => choices.map(({ heading, name }) => new Option(heading, name));
  inputs = [];
  parts.filters.replaceChildren(
    ...choices.filter((column) => varies(column) || isFiltered(column, view)).map(filterOf),
  );
  parts.axes.replaceChildren(
    menu("x", "x axis", options()),
    menu("y", "y axis", options()),
    menu("colour", "colour", [new Option("none", "none"), ...options()]),
  );
  const orders = choices.flatMap(({ heading, name }) => [
    new Option(`${heading} ↑`, name),
    new Option(`${heading} ↓`, `-${name}`),
  ]);
  parts.sort.replaceChildren(menu("sort", "Sort by ", [new Option("nothing", ""), ...orders]));
  for (const input of inputs) input.value = view.get(input.name) || defaultOf(input.name);

  const arrangements = [
    ["", "A row for each strategy in each case"],
    ["cases", "A row for each case"],
  ].map(([rows, label]) => {
    const checked = Boolean(rows) === Boolean(table.points);
    const radio = make("input", { type: "radio", name: "rows", value: rows, checked });
    radio.onchange = () => {
      arrange(rows);
      /** @type {HTMLElement} */ (parts.arrangement.querySelector(":checked")).focus();
    };
    return make("label", {}, radio, ` ${label}`);
  });
  parts.arrangement.replaceChildren(...(report.lineups ? arrangements : []));
}

// ---- The table ----

/** The columns that are filtered on come first, and then the main figure, so that they are in view. */
function columnsToShow() {
  const sort = view.get("sort");
  const main = mainFigure();
  const labels = usedColumns.filter(isLabel);
  const filtered = usedColumns.filter((column) => !isLabel(column) && isFiltered(column, view));
  const rest = usedColumns.filter((column) => !isLabel(column) && !filtered.includes(column));
  const chief = rest.filter(
    ({ name, beside }) => beside === main || [main, `${main}_low`, `${main}_high`].includes(name),
  );
  const others = rest.filter((column) => !chief.includes(column));
  if (!narrowScreen.matches) {
    const figures = others.filter(({ role }) => role !== "sample");
    const samples = others.filter(({ role }) => role === "sample");
    return [...labels, ...filtered, ...chief, ...figures, ...samples];
  }

  // A phone has room only for the figures that matter now. The chosen row's panel has them all.
  const sorted = others.filter(({ name }) => sort === name || sort === `-${name}`);
  return [...labels, ...filtered, ...chief.filter(({ role }) => role !== "end"), ...sorted];
}

/** @param {Column} column */
function classOf({ levels, role, name }) {
  if (levels) return levels.some(([label]) => label.length > 28) ? "text" : "text short";
  return role === "end" ? "end" : name === mainFigure() ? "ranked" : "";
}

/** @param {Column} column */
function headingOf(column) {
  const { name, heading, help } = column;
  const sort = view.get("sort");
  const button = make("button", { name: `sort ${name}`, title: help }, heading);
  button.onclick = () => {
    change({ sort: sort === name ? `-${name}` : name, page: "" });
    // The headings have been drawn again, and the keyboard should stay on this one.
    for (const other of parts.head.querySelectorAll("button"))
      if (other.name === button.name) other.focus();
  };
  const cell = make("th", { className: classOf(column), scope: "col" }, button);
  const order = sort === name ? "ascending" : sort === `-${name}` ? "descending" : "none";
  cell.setAttribute("aria-sort", order);
  return cell;
}

/**
 * The rows are one stop for the Tab key, and the arrow keys move among them.
 * @param {number} row
 * @param {Column[]} columns
 * @param {string[]} classes
 */
function rowOf(row, columns, classes) {
  const cells = columns.map((column, index) => {
    const cell = make("td", { className: classes[index] }, cellText(column, row));
    cell.dataset.heading = column.heading;
    return cell;
  });
  const onclick = () => change({ row: `${row + 1}` });
  const element = make("tr", { tabIndex: -1, onclick }, ...cells);
  element.dataset.row = `${row + 1}`;
  element.onkeydown = (event) => {
    const target = {
      ArrowUp: element.previousSibling,
      ArrowDown: element.nextSibling,
      Enter: element,
      " ": element,
    }[event.key];
    if (!(target instanceof HTMLElement)) return;
    event.preventDefault();
    target.focus();
    target.click();
  };
  return element;
}

function drawTable() {
  const columns = columnsToShow();
  const classes = columns.map(classOf);
  const first = (pageNumber() - 1) * PAGE_ROWS;
  const rows = matching.slice(first, first + PAGE_ROWS);
  parts.head.replaceChildren(...columns.map(headingOf));
  parts.body.replaceChildren(...rows.map((row) => rowOf(row, columns, classes)));

  // If a phone has no room even for those columns, each row becomes a card.
  const { scroller } = parts;
  scroller.classList.remove("cards");
  if (narrowScreen.matches && scroller.scrollWidth > scroller.clientWidth)
    scroller.classList.add("cards");

  const counts = [matching.length, table.rowCount, first + 1, first + rows.length];
  const [some, all, from, to] = counts.map((count) => count.toLocaleString("en"));
  parts.count.textContent =
    `${some} of ${all} rows match` + (lastPage() > 1 ? `; showing ${from} to ${to}` : "");
  parts.previous.hidden = parts.next.hidden = lastPage() === 1;
  parts.previous.disabled = pageNumber() === 1;
  parts.next.disabled = pageNumber() === lastPage();
}

function drawChosen() {
  const row = chosenRow();
  const elements = [...parts.body.rows];
  const chosen = elements.find((element) => element.dataset.row === `${row + 1}`);
  for (const element of elements) {
    element.removeAttribute("aria-current");
    element.tabIndex = element === (chosen || elements[0]) ? 0 : -1;
  }
  if (chosen) chosen.setAttribute("aria-current", "true");
  parts.panel.hidden = row < 0;
  parts.panel.replaceChildren(
    ...(row < 0 ? [] : describeRow(table, row, (point) => arrange("", `${point + 1}`))),
  );
}

function drawOwnChart() {
  const [x, y, colour] = ["x", "y", "colour"].map(columnFor);
  if (!x || !y || !chartFold.open) return;
  const labels = usedColumns.filter(isLabel);
  const chosen = chosenRow();
  drawChart(parts.chart, { labels, rows: matching, x, y, colour, chosen, choose: chooseMark });
}

// ---- The whole section ----

/** A column can ask to stand beside another, and comes before it and its interval. */
function findUsedColumns() {
  const used = table.columns.filter(
    (column) =>
      column.cells.some((cell) => cell !== null && (!column.levels || column.levels[cell][1])) &&
      // These would say the same thing for every strategy, or for every seat in every row.
      !(table.points && column.role === "sample" && !varies(column)) &&
      !(isSweep && hasOneStrategy && column.role === "seat"),
  );
  return used
    .filter(({ beside }) => !beside)
    .flatMap((column) => [...used.filter(({ beside }) => beside === column.name), column]);
}

function showView() {
  table = view.get("rows") === "cases" && report.lineups ? casesTable() : pointsTable;
  usedColumns = findUsedColumns();
  matching = matchingRows(table, view);
  drawControls();
  drawTable();
  drawChosen();
  drawOwnChart();
}

function saveCsv() {
  // Excel needs the byte-order mark to read the file as UTF-8.
  const file = new Blob(["\ufeff", csvOf(table, matching)], { type: "text/csv" });
  const download = table.points ? "cases.csv" : "points.csv";
  make("a", { href: URL.createObjectURL(file), download }).click();
}

function resetView() {
  view = new URLSearchParams();
  change({ rows: "" });
}

/** @param {string} title @param {boolean} open @param {Node[]} content */
const fold = (title, open, ...content) =>
  make("details", { open }, make("summary", {}, title), ...content);

const hasFilters = pointsTable.rowCount > 20 && !narrowScreen.matches;
const chartFold = fold("Chart", isSweep || view.has("x") || view.has("y"), parts.axes, parts.chart);

for (const { role, heading, help, cells } of pointsTable.columns)
  if (role !== "end" && cells.some((cell) => cell !== null))
    parts.glossary.append(make("div", {}, make("dt", {}, heading), make("dd", {}, help)));
parts.count.setAttribute("role", "status");
parts.scroller.append(make("table", { id: "points" }, make("thead", {}, parts.head), parts.body));

byId("points-details").after(
  parts.arrangement,
  fold("Filters", hasFilters, parts.filters),
  make(
    "div",
    { className: "explorer" },
    make(
      "div",
      { className: "views" },
      chartFold,
      make(
        "div",
        { className: "controls" },
        parts.count,
        parts.previous,
        parts.next,
        make("button", { onclick: resetView }, "Reset"),
        make("button", { onclick: saveCsv }, "Save as CSV"),
        parts.sort,
      ),
      parts.scroller,
      make("p", { className: "note" }, "Choose a row to see more of it."),
    ),
    parts.panel,
  ),
  fold(
    "What the columns mean",
    false,
    parts.glossary,
    make(
      "p",
      { className: "note" },
      "A case is one combination of the swept values. The low and the high end of a figure are " +
        "those of its 95% confidence interval. “% points” are percentage points.",
    ),
  ),
);

let chartWidth = 0;
new ResizeObserver(() => {
  if (parts.chart.clientWidth === chartWidth) return;
  chartWidth = parts.chart.clientWidth;
  requestAnimationFrame(drawOwnChart);
}).observe(parts.chart);
chartFold.addEventListener("toggle", () => parts.chart.firstChild || drawOwnChart());
narrowScreen.addEventListener("change", showView);
addEventListener("hashchange", () => {
  view = new URLSearchParams(location.hash.slice(1));
  showView();
});
showView();
chartWidth = parts.chart.clientWidth;
