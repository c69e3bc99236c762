// The panel that describes the chosen row: its figures, its distribution of scores, and a command
// that plays it alone.
/* global byId, make, pointsTable, findColumn, cellText, report */
/* exported describeRow */
"use strict";

/**
 * A row's first point: its game, seed, games, rules, match, players and `exact`. Where games have a
 * score, there follow whether the bars count digits, and their heights in 0.01%.
 * @typedef {[string, number | string, number, object, {players: number} | null, object[],
 *   string | null, boolean?, number[]?]} Detail
 */

/** @type {string[] | undefined} These are split only when a row is first chosen. */
let detailLines;

/**
 * Writes a value as YAML that single quotes can hold in any shell.
 * @param {unknown} value
 * @returns {string}
 */
function yaml(value) {
  if (Array.isArray(value)) return `[${value.map(yaml).join(", ")}]`;
  if (value && typeof value === "object")
    return `{${Object.entries(value)
      .map((pair) => pair.map(yaml).join(": "))
      .join(", ")}}`;
  if (typeof value !== "string" || /^(?!null$)\w[\w-]*$/i.test(value)) return String(value);
  /** @param {string} character */
  const escape = (character) =>
    `\\U${Number(character.codePointAt(0)).toString(16).padStart(8, "0")}`;
  return `"${value.replace(/[^ -~]|["'\\]/gu, escape)}"`;
}

/** @param {number} row @param {Detail} detail */
function commandOf(row, [game, seed, games, rules, match, players, exact]) {
  const seats = pointsTable.columns.flatMap(({ role, levels, cells }) =>
    role === "seat" && levels ? [levels[Number(cells[row])][1]] : [],
  );
  const names = seats.slice(0, players.length);
  const strategies = [...new Set(names)].map((name) => {
    const player = players[names.indexOf(name)];
    return Object.assign({ name }, player, "policy" in player && { policy: "FILE" });
  });
  const settings = Object.entries({
    game: game !== "chips" && game,
    seed: games > 0 && String(seed),
    games,
    rules: Object.keys(rules).length > 0 && rules,
    strategies,
    match: match && Object.assign({}, match, { seats: [names] }),
    exact: games > 0 && exact,
  }).filter((pair) => pair[1]);
  const options = settings.map(([key, value]) => `--set '${key}=${yaml(value)}'`);
  return `chips ${games ? "run" : "solve"} ${options.join(" ")} --out results/point`;
}

/** @param {number[]} heights @param {boolean} isByLength */
function histogram(heights, isByLength) {
  const highest = Math.max(...heights);
  const what = isByLength ? "digits in the score" : "score";
  const bars = heights.map((height, score) => {
    const bar = make("div", { title: `${what} ${score}: ${height / 100}%` });
    bar.style.height = `${(100 * height) / highest}%`;
    return bar;
  });
  const chart = make("div", { className: "histogram" }, ...bars);
  const peak = `most often ${heights.indexOf(highest)}, in ${highest / 100}%`;
  chart.setAttribute("role", "img");
  chart.setAttribute("aria-label", `The distribution of the ${what}: ${peak}`);
  const labels = ["0", `${what}: ${peak}`, `${heights.length - 1}`];
  return [chart, make("div", {}, ...labels.map((label) => make("span", {}, label)))];
}

/** @param {Table} table @param {number} row */
function listFigures({ columns }, row) {
  const list = make("dl");
  columns.forEach((column, index) => {
    const text = column.role === "end" ? "" : cellText(column, row);
    if (!text) return;
    const [low, high] = columns.slice(index + 1, index + 3);
    const hasInterval = low && low.role === "end" && cellText(low, row);
    const interval = hasInterval ? ` (${cellText(low, row)} to ${cellText(high, row)})` : "";
    const term = make("dt", { title: column.help }, column.heading);
    list.append(make("div", {}, term, make("dd", {}, text + interval)));
  });
  return list;
}

/** @param {number} row @returns {Node[]} */
function describePlay(row) {
  detailLines = detailLines || (byId("points-details").textContent || "").split("\n");
  if (!detailLines[row]) return [];
  /** @type {Detail} */
  const detail = JSON.parse(detailLines[row]);
  const [, seed, , , match, players, , isByLength, heights] = detail;
  const seeds = findColumn(pointsTable, "seeds");
  const notes = [
    seeds && Number(seeds.cells[row]) > 1
      ? `The distribution and the command are those of the first seed, ${seed}.`
      : "",
    players.some((player) => "policy" in player) ? "FILE stands for the policy's file." : "",
    match || players.length < 2
      ? "This plays it alone:"
      : "This plays each pairing of its players:",
  ];
  return [
    ...(heights ? histogram(heights, Boolean(isByLength)) : []),
    make("p", { className: "note" }, notes.join(" ")),
    make("pre", {}, commandOf(row, detail)),
  ];
}

/**
 * @param {Table} table
 * @param {number} row
 * @param {(point: number) => void} showPoint Goes from a case to one of its points.
 * @returns {Node[]}
 */
function describeRow(table, row, showPoint) {
  const title = make("h3", {}, `${table.points ? "Case" : "Row"} ${row + 1}`);
  if (!table.points) return [title, listFigures(table, row), ...describePlay(row)];
  const buttons = table.points.flatMap((points, lineup) => {
    const point = points[row];
    const label = `More on ${(report.lineups || [])[lineup]}`;
    return point === null ? [] : [make("button", { onclick: () => showPoint(point) }, label)];
  });
  return [title, make("div", { className: "controls" }, ...buttons), listFigures(table, row)];
}
