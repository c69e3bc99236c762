// A game of Pick 15 on the page, against one of the program's strategies.
/* global make, action, redraw, fold */
/* exported Pick15Game */
"use strict";

/**
 * The data has a list for each position, and the first is the start. A list has:
 * - the result of perfect play: 0 if the first player wins, 1 for a draw, and 2 if the second wins;
 * - the numbers that three-step picks among, and those that perfect does, as bits counted from 1;
 * - for each number from 1 to 9, the position after it is picked, or 0 if it cannot be.
 * @typedef {{positions: number[][]}} Pick15Data
 */

const NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
/** Every row, column and diagonal adds up to 15. */
const MAGIC_SQUARE = [2, 7, 6, 9, 5, 1, 4, 3, 8];
const OPPONENTS = ["three-step", "perfect"];

class Pick15Game {
  /** @param {Pick15Data} data */
  constructor({ positions }) {
    this.positions = positions;
    /** @type {number[]} */
    this.picks = [];
    this.showsHints = false;

    /** @param {string} id @param {string[]} labels */
    const menu = (id, labels) =>
      make(
        "select",
        { id, onchange: () => this.restart() },
        ...labels.map((label) => new Option(label)),
      );
    this.opponent = menu("opponent", ["three-step (can be beaten)", "perfect (never loses)"]);
    this.side = menu("side", ["first", "second"]);
    this.square = make("input", { type: "checkbox", id: "square", onchange: () => this.draw() });
    this.tiles = NUMBERS.map((number) => make("button", { onclick: () => this.pick(number) }));
    this.board = make("div", { className: "numbers" });
    this.hands = make("div", { className: "hands" });
    this.status = make("p", { id: "status" });
    this.status.setAttribute("role", "status");
    this.controls = make("div", { id: "controls" });
    this.advice = make("div", { id: "advice" });

    const rules = [
      "Take turns to pick a number from 1 to 9. Each can be picked only once.",
      "The first to hold three numbers that add up to 15 wins.",
      "In the magic square, those are the rows, columns and diagonals. So this is noughts and crosses in disguise.",
    ];
    const more = make(
      "div",
      { className: "more" },
      make("label", {}, "Play against ", this.opponent),
      make("label", {}, "I go ", this.side),
      make("label", {}, this.square, " Show the magic square"),
      fold("How to play", ...rules.map((sentence) => make("p", {}, sentence))),
    );
    const table = make(
      "div",
      { className: "box" },
      make("div", { className: "tray" }, this.board, this.hands),
    );
    this.elements = [
      make("div", { className: "game" }, table, this.status, this.controls),
      make("div", { className: "side" }, this.advice, more),
    ];
  }

  /** @param {number[]} picks Each must be legal. */
  positionAfter(picks) {
    return picks.reduce(
      (position, number) => this.positions[position[2 + number]],
      this.positions[0],
    );
  }

  /** @param {number[]} picks */
  legalAfter(picks) {
    return NUMBERS.filter((number) => this.positionAfter(picks)[2 + number]);
  }

  /**
   * Returns what perfect play gives the player: 0 for a win, 1 for a draw, and 2 for a loss.
   * @param {number[]} picks
   */
  resultAfter(picks) {
    const [result] = this.positionAfter(picks);
    return this.side.selectedIndex ? 2 - result : result;
  }

  /**
   * Returns the numbers that would win at once for whoever is to pick.
   * @param {number[]} picks
   */
  winsAfter(picks) {
    return this.legalAfter(picks).filter((number) => {
      const after = [...picks, number];
      return !this.legalAfter(after).length && this.positionAfter(after)[0] !== 1;
    });
  }

  /** @param {URLSearchParams} address */
  openAddress(address) {
    this.opponent.selectedIndex = Math.max(OPPONENTS.indexOf(address.get("opponent") || ""), 0);
    for (const number of (address.get("picked") || "")
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(Number)) {
      if (!this.legalAfter(this.picks).includes(number)) return false;
      this.picks.push(number);
    }
    this.side.selectedIndex = this.picks.length % 2;
    this.showsHints = address.has("picked");
    return !address.has("open") && !address.has("roll");
  }

  answer() {
    const choices = this.positionAfter(this.picks)[1 + this.opponent.selectedIndex];
    const numbers = NUMBERS.filter((number) => (choices >> number) & 1);
    if (numbers.length) this.picks.push(numbers[Math.floor(Math.random() * numbers.length)]);
  }

  /** @param {number} number */
  pick(number) {
    this.picks.push(number);
    this.answer();
    this.draw();
  }

  undo() {
    this.picks.length -= this.picks.length % 2 === this.side.selectedIndex ? 2 : 1;
    this.draw();
  }

  restart() {
    this.picks = [];
    if (this.side.selectedIndex) this.answer();
    this.draw();
  }

  hints() {
    const rated = this.legalAfter(this.picks)
      .map((number) => ({ number, result: this.resultAfter([...this.picks, number]) }))
      .sort((a, b) => a.result - b.result);
    const items = rated.map(({ number, result }) => {
      const threats = this.winsAfter([...this.picks, number]);
      const isBest = result === rated[0].result;
      const reason = this.winsAfter(this.picks).includes(number)
        ? "This makes 15!"
        : threats.length
          ? `The computer could then make 15 with ${threats.join(" or ")}.`
          : "";
      return make(
        "li",
        { className: isBest ? "hint best" : "hint" },
        make(
          "div",
          { className: "choice" },
          make("button", { onclick: () => this.pick(number) }, `Pick ${number}`),
          make(
            "span",
            { className: "outcome" },
            ["You can win", "A draw", "You could lose"][result],
          ),
          isBest ? make("span", { className: "badge" }, "Best") : "",
        ),
        make("p", {}, reason),
      );
    });
    const note = make(
      "p",
      { className: "small" },
      "These are the results if both sides play perfectly from here on.",
    );
    return [make("h2", {}, "Your picks"), make("ol", {}, ...items), note];
  }

  drawBoard() {
    const legal = this.legalAfter(this.picks);
    const isSquare = this.square.checked;
    for (const number of NUMBERS) {
      const turn = this.picks.indexOf(number);
      const owner = turn < 0 ? "" : turn % 2 === this.side.selectedIndex ? "yours" : "theirs";
      const tile = this.tiles[number - 1];
      tile.className = `chip ${owner}`;
      tile.disabled = !legal.includes(number);
      tile.replaceChildren(String(number), make("small", {}, turn < 0 ? "" : "×○"[turn % 2]));
      tile.setAttribute(
        "aria-label",
        `${number}${owner && ", "}${owner === "theirs" ? "the computer's" : owner}`,
      );
    }
    const tiles = (isSquare ? MAGIC_SQUARE : NUMBERS).map((number) => this.tiles[number - 1]);
    if (this.board.firstChild !== tiles[0]) this.board.replaceChildren(...tiles);
    this.board.classList.toggle("square", isSquare);

    const hands = ["You", "Computer"].map((name, index) => {
      const held = this.picks.filter((_, turn) => (turn + index) % 2 === this.side.selectedIndex);
      return make("p", {}, `${name}: `, make("b", {}, held.join(", ") || "none yet"));
    });
    this.hands.replaceChildren(...hands);
  }

  draw() {
    redraw(() => {
      const { picks } = this;
      const isOver = !this.legalAfter(picks).length;
      const hasReply = picks.length > 0 && picks.length % 2 === this.side.selectedIndex;
      const reply = hasReply ? `The computer picked ${picks[picks.length - 1]}. ` : "";
      const endings = [
        "You made 15. You win!",
        "Nobody made 15, so it is a draw.",
        "It made 15, and wins.",
      ];
      this.drawBoard();
      this.status.textContent =
        reply +
        (isOver ? endings[this.resultAfter(picks)] : "Pick a number. Three that add up to 15 win.");

      const hints = action(this.showsHints ? "Hide hints" : "Hint", () => {
        this.showsHints = !this.showsHints;
        this.draw();
      });
      const undo = action("Undo", () => this.undo(), picks.length <= this.side.selectedIndex);
      const again = action(isOver ? "Play again" : "New game", () => this.restart());
      this.controls.replaceChildren(
        make("div", { className: "main" }, ...(isOver ? [again] : [])),
        make("div", { className: "others" }, ...(isOver ? [undo] : [hints, undo, again])),
      );
      this.advice.replaceChildren(...(this.showsHints && !isOver ? this.hints() : []));
    });
  }
}
