// The table of points on report.html: sorting, filters, and a panel for the chosen row.
// host/report/section_points.c writes its data. All text goes into the page as text nodes.
(function () {
  "use strict";

  /**
   * A value of a swept key or a seat: its label, its text in a CSV file, and its number if any.
   * @typedef {[string, string, number | null]} Value
   */
  /**
   * A column with `values` has an index into them in each row. Any other has a figure, or null.
   * @typedef {object} Column
   * @property {string} name
   * @property {string} [label]
   * @property {Value[]} [values]
   * @property {boolean} [isSeat]
   * @property {boolean} [isRate]
   * @property {boolean} [isRanked]
   */
  /** @typedef {(number | null)[]} Row */
  /**
   * A row's first point: its game, seed, games, rules, match, players, `exact` and published
   * figure. Where games have a score, there follow whether the bars count digits, and their heights
   * in 0.01%.
   * @typedef {[string, number | string, number, object, {players: number} | null, object[],
   *   string | null, number | null, boolean?, number[]?]} Detail
   */

  const PAGE_ROWS = 100;
  const MOST_CHOICES = 200;

  /** @param {string} id */
  const source = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** @type {{columns: Column[], rows: Row[]}} */
  const { columns, rows } = JSON.parse(source("points-data").textContent || "");
  /** @type {string[] | undefined} */
  let detailLines;
  /** The view, as it stands in the address after the #. */
  let state = new URLSearchParams(location.hash.slice(1));
  /** @type {number[]} The numbers of the rows that pass the filters, in order. */
  let matching = [];

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
   * @param {(Node | string)[]} children
   */
  function make(tag, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  /** @param {Column} column */
  const isEnd = (column) => !column.values && /_(low|high)$/.test(column.name);
  /** @param {Column} column */
  const unitOf = (column) => (column.isRate ? 100 : 1);
  /** @param {Column} column */
  const headingOf = (column) =>
    column.label || column.name.replace(/_/g, " ") + (column.isRate ? ", %" : "");

  /** @param {Column} column @param {number | null} cell */
  function shown(column, cell) {
    if (cell === null) return "";
    if (column.values) return column.values[cell][0];
    const figure = cell * unitOf(column);
    if (column.name === "games" || column.name === "seeds") return figure.toLocaleString("en");
    return figure && Math.abs(figure) < 0.001 ? figure.toPrecision(3) : figure.toFixed(4);
  }

  /** The indices of the columns that are not empty. */
  const used = columns
    .map((_, index) => index)
    .filter((index) => rows.some((row) => row[index] !== null));

  /**
   * Returns a test of a row for each filter that is set.
   * @returns {((row: Row) => boolean)[]}
   */
  function filters() {
    return used.flatMap((index) => {
      const { name, values } = columns[index];
      const [text, part] = [state.get(name), state.get(`${name}.has`)];
      const [least, most] = ["min", "max"].map((end) =>
        parseFloat(state.get(`${name}.${end}`) || ""),
      );
      const hasRange = !isNaN(least) || !isNaN(most);
      if (text === null && part === null && !hasRange) return [];
      /** @param {number | null} number */
      const isInRange = (number) =>
        !hasRange || (number !== null && !(number < least) && !(number > most));
      if (!values) {
        const unit = unitOf(columns[index]);
        // The rounding keeps 0.07 within a range that ends at 7%.
        return (row) =>
          isInRange(row[index] === null ? null : +(Number(row[index]) * unit).toPrecision(15));
      }
      const passes = values.map(
        (value) =>
          (text === null || value[1] === text) &&
          value[0].includes(part || "") &&
          isInRange(value[2]),
      );
      return (row) => passes[Number(row[index])];
    });
  }

  /**
   * Gives each value its place: numbers in order, and then texts.
   * @param {Value[]} values
   */
  function ranksOf(values) {
    const { compare } = new Intl.Collator("en", { numeric: true });
    /** @param {Value} a @param {Value} b */
    const order = (a, b) =>
      a[2] !== null && b[2] !== null
        ? a[2] - b[2]
        : Number(a[2] === null) - Number(b[2] === null) || compare(a[0], b[0]);
    const ranks = new Map([...values].sort(order).map((value, rank) => [value, rank]));
    return values.map((value) => Number(ranks.get(value)));
  }

  /** Returns the index of the column that the rows are sorted by, or -1, and 1 or -1 for the way. */
  function sorting() {
    const sort = state.get("sort") || "";
    const index = columns.findIndex((column) => column.name === sort.replace(/^-/, ""));
    return { index, sign: sort.startsWith("-") ? -1 : 1 };
  }

  /** Empty cells come last, whichever way the rows are sorted. */
  function findMatching() {
    const tests = filters();
    matching = rows
      .map((_, number) => number)
      .filter((number) => tests.every((test) => test(rows[number])));
    const { index, sign } = sorting();
    if (index < 0) return;
    const { values } = columns[index];
    const ranks = values && ranksOf(values);
    const keys = Float64Array.from(rows, (row) => {
      const cell = row[index];
      return cell === null ? Infinity : sign * (ranks ? ranks[cell] : cell);
    });
    matching.sort((a, b) => keys[a] - keys[b] || a - b);
  }

  /**
   * An apostrophe keeps a spreadsheet from running text as a formula.
   * @param {string} text
   */
  function csvText(text) {
    const guarded = /^'* *([=+@\t\r\n]|-(?![0-9.]+$))/.test(text) ? `'${text}` : text;
    return /[",;\t\r\n]/.test(text) ? `"${guarded.replace(/"/g, '""')}"` : guarded;
  }

  function saveCsv() {
    const lines = matching.map((number) =>
      rows[number].map((cell, index) => {
        const { values } = columns[index];
        if (cell === null || !values) return cell;
        return values[cell][2] === null ? csvText(values[cell][1]) : values[cell][2];
      }),
    );
    const text = [columns.map((column) => csvText(column.name)), ...lines].join("\r\n") + "\r\n";
    // Excel needs the byte-order mark to read the file as UTF-8.
    const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
    make("a", { href, download: "points.csv" }).click();
  }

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

  /** @param {Row} row @param {Detail} detail */
  function commandOf(row, [game, seed, games, rules, match, players, exact]) {
    const seats = columns.flatMap((column, index) =>
      column.isSeat && column.values ? [column.values[Number(row[index])][1]] : [],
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

  /** @param {number} number @returns {Node[]} */
  function describe(number) {
    const row = rows[number];
    /** @param {string} term @param {string} text */
    const fact = (term, text) => make("div", {}, make("dt", {}, term), make("dd", {}, text));
    const list = make("dl");
    for (const index of used.filter((index) => !isEnd(columns[index]))) {
      const hasEnds = columns.some(({ name }) => name === `${columns[index].name}_low`);
      const cells = row.slice(index, index + (hasEnds ? 3 : 1));
      const [value, low, high] = cells.map((cell) => shown(columns[index], cell));
      if (value)
        list.append(fact(headingOf(columns[index]), low ? `${value} (${low} to ${high})` : value));
    }
    const parts = [make("h3", {}, `Row ${number + 1}`), list];
    detailLines = detailLines || (source("points-details").textContent || "").split("\n");
    if (!detailLines[number]) return parts;
    /** @type {Detail} */
    const detail = JSON.parse(detailLines[number]);
    const [, seed, , , , players, , published, isByLength, heights] = detail;
    if (published !== null) list.append(fact("published", String(published)));
    const notes = [
      Number(row[columns.findIndex(({ name }) => name === "seeds")]) > 1
        ? `The distribution and the command are those of the first seed, ${seed}.`
        : "",
      players.some((player) => "policy" in player) ? "FILE stands for the policy's file." : "",
      detail[4] || players.length < 2
        ? "This plays it alone:"
        : "This plays each pairing of its players:",
    ];
    return [
      ...parts,
      ...(heights ? histogram(heights, Boolean(isByLength)) : []),
      make("p", { className: "note" }, notes.join(" ")),
      make("pre", {}, commandOf(row, detail)),
    ];
  }

  /** @param {Record<string, string>} changes An empty value takes its key out of the address. */
  function change(changes) {
    for (const [key, value] of Object.entries(changes)) {
      if (value === "") state.delete(key);
      else state.set(key, value);
    }
    try {
      history.replaceState(null, "", `#${state}`);
    } catch (error) {
      // A page inside a notebook has no address of its own.
    }
    if (Object.keys(changes).some((key) => key !== "row" && key !== "page")) findMatching();
    if ("page" in changes) drawRows();
    drawChosen();
  }

  /** @type {(HTMLInputElement | HTMLSelectElement)[]} Each is named after its key in the state. */
  const inputs = [];

  /** @param {HTMLInputElement | HTMLSelectElement} input @param {string} label */
  function wired(input, label) {
    input.setAttribute("aria-label", label);
    input.addEventListener(input instanceof HTMLSelectElement ? "change" : "input", () =>
      change({ [input.name]: input.value, page: "" }),
    );
    inputs.push(input);
    return input;
  }

  /** @param {Column} column */
  function filterOf(column) {
    const { name, values } = column;
    const label = headingOf(column);
    if (values && values.length <= MOST_CHOICES) {
      const choices = values
        .filter((value) => value[1])
        .map((value) => new Option(value[0], value[1]));
      return make(
        "label",
        {},
        label,
        wired(make("select", { name }, new Option("any", ""), ...choices), label),
      );
    }
    if (values && values.some((value) => value[2] === null))
      return make(
        "label",
        {},
        label,
        wired(make("input", { name: `${name}.has`, placeholder: "contains" }), label),
      );
    const ends = ["min", "max"].map((end) =>
      wired(
        make("input", { name: `${name}.${end}`, type: "number", step: "any", placeholder: end }),
        `${label}, ${end}`,
      ),
    );
    return make("div", {}, make("span", {}, label), make("div", { className: "range" }, ...ends));
  }

  /** @param {Column} column */
  const classOf = (column) =>
    column.values ? "text" : column.isRanked ? "ranked" : isEnd(column) ? "end" : "";
  const lastPage = () => Math.max(Math.ceil(matching.length / PAGE_ROWS), 1);
  const pageNumber = () =>
    Math.min(Math.max(parseInt(state.get("page") || "", 10) || 1, 1), lastPage());

  const headings = used.map((index) => {
    const { name } = columns[index];
    const onclick = () =>
      change({ sort: state.get("sort") === name ? `-${name}` : name, page: "" });
    return make(
      "th",
      { className: classOf(columns[index]) },
      make("button", { onclick }, headingOf(columns[index])),
    );
  });
  const body = make("tbody");
  const count = make("p", { id: "count" });
  const panel = make("div", { id: "point" });
  const previous = make(
    "button",
    { onclick: () => change({ page: `${pageNumber() - 1}` }) },
    "Previous",
  );
  const next = make("button", { onclick: () => change({ page: `${pageNumber() + 1}` }) }, "Next");

  /**
   * The rows are one stop for the Tab key, and the arrow keys move among them.
   * @param {number} number
   */
  function rowOf(number) {
    const cells = used.map((index) =>
      make(
        "td",
        { className: classOf(columns[index]) },
        shown(columns[index], rows[number][index]),
      ),
    );
    const element = make(
      "tr",
      { tabIndex: -1, onclick: () => change({ row: `${number + 1}` }) },
      ...cells,
    );
    element.dataset.row = `${number + 1}`;
    element.onkeydown = (event) => {
      const { previousSibling, nextSibling } = element;
      const target = {
        ArrowUp: previousSibling,
        ArrowDown: nextSibling,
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

  function drawRows() {
    const first = (pageNumber() - 1) * PAGE_ROWS;
    const numbers = matching.slice(first, first + PAGE_ROWS);
    const [some, all, from, to] = [
      matching.length,
      rows.length,
      first + 1,
      first + numbers.length,
    ].map((number) => number.toLocaleString("en"));
    body.replaceChildren(...numbers.map(rowOf));
    count.textContent =
      `${some} of ${all} rows match` + (lastPage() > 1 ? `; showing ${from} to ${to}` : "");
    previous.hidden = next.hidden = lastPage() === 1;
    previous.disabled = pageNumber() === 1;
    next.disabled = pageNumber() === lastPage();
    const { index, sign } = sorting();
    headings.forEach((heading, at) =>
      heading.setAttribute(
        "aria-sort",
        used[at] !== index ? "none" : sign > 0 ? "ascending" : "descending",
      ),
    );
  }

  function drawChosen() {
    const number = Number(state.get("row")) - 1;
    const elements = [...body.rows];
    const chosen = elements.find((element) => element.dataset.row === state.get("row"));
    for (const element of elements) {
      element.removeAttribute("aria-current");
      element.tabIndex = element === (chosen || elements[0]) ? 0 : -1;
    }
    if (chosen) chosen.setAttribute("aria-current", "true");
    panel.hidden = !(number in rows);
    panel.replaceChildren(...(number in rows ? describe(number) : []));
  }

  /** @param {string} view */
  function showView(view) {
    state = new URLSearchParams(view);
    for (const input of inputs) input.value = state.get(input.name) || "";
    findMatching();
    drawRows();
    drawChosen();
  }

  function reset() {
    showView("");
    change({});
  }

  const filtered = used.filter(
    (index) => !isEnd(columns[index]) && rows.some((row) => row[index] !== rows[0][index]),
  );
  count.setAttribute("role", "status");
  source("points-details").after(
    make(
      "details",
      { open: rows.length > 20 && innerWidth > 700 },
      make("summary", {}, "Filters"),
      make("div", { className: "filters" }, ...filtered.map((index) => filterOf(columns[index]))),
    ),
    make(
      "div",
      { className: "controls" },
      count,
      previous,
      next,
      make("button", { onclick: reset }, "Reset"),
      make("button", { onclick: saveCsv }, "Save as CSV"),
    ),
    make(
      "div",
      { className: "explorer" },
      make(
        "div",
        { className: "scroll" },
        make("table", { id: "points" }, make("thead", {}, make("tr", {}, ...headings)), body),
      ),
      panel,
    ),
    make(
      "p",
      { className: "note" },
      "Choose a heading to sort, and a row to see its point. Low and high are the ends of a 95% interval.",
    ),
  );
  addEventListener("hashchange", () => showView(location.hash.slice(1)));
  showView(location.hash.slice(1));
})();
