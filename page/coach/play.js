// A game of Shut the Box on the page: the box and its dice, and what the player can do with them.
/* global make, makeSvg, chipsIn, indexOf, legalMoves, chipsOfMove, chipsText, rollText, rollOfThrow,
   diceAllowed, readChips, GOAL_WORDS, diceText, moveHints, diceHints, reviewOf, cardOf, action,
   redraw, fold, shareAddress */
/* exported BoxGame */
"use strict";

/** Where a die's pips are, on a grid of three by three, for the faces 1 to 6. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MOST_CHIPS_IN_A_ROW = 12;

/** @param {number} face @param {boolean} hasPips */
function drawDie(face, hasPips) {
  const marks = hasPips
    ? PIPS[face - 1].map((pip) =>
        makeSvg("circle", { cx: 26 + 24 * (pip % 3), cy: 26 + 24 * Math.floor(pip / 3), r: 9 }),
      )
    : [makeSvg("text", { x: 50, y: 70, "text-anchor": "middle" }, String(face))];
  const label = { role: "img", "aria-label": `A die that shows ${face}` };
  return makeSvg("svg", { viewBox: "0 0 100 100", class: "die", ...label }, ...marks);
}

class BoxGame {
  /** @param {Box} box @param {string} name */
  constructor(box, name) {
    this.box = box;
    this.name = name;
    this.goal = box.goal;
    this.full = 2 ** box.chips.length - 1;
    /** The chips that were up at the start. */
    this.start = this.full;
    /** @type {Turn[]} The last may have a roll and no move yet. */
    this.turns = [];
    /** The chips that have been tapped for the next move. */
    this.picked = 0;
    this.showsHints = false;
    this.isSettingUp = false;
    /** The player throws dice at a real table, and enters each roll. */
    this.hasRealDice = false;
    this.notice = "";

    this.tiles = box.chips.map(({ value }, chip) =>
      make("button", { className: "chip", onclick: () => this.tap(chip) }, String(value)),
    );
    this.tray = make("div", { className: "tray" });
    this.status = make("p", { id: "status" });
    this.status.setAttribute("role", "status");
    this.controls = make("div", { id: "controls" });
    this.advice = make("div", { id: "advice" });
    this.elements = this.layOut();
  }

  // ---- The state of the game ----

  get open() {
    return this.turns.reduce((open, turn) => open ^ turn.flipped, this.start);
  }

  /** The turn whose roll is on the table, if it has had no move. */
  get pending() {
    const last = this.turns[this.turns.length - 1];
    return last && !last.flipped ? last : null;
  }

  get moves() {
    return this.pending ? legalMoves(this.box, this.open, this.pending.roll) : [];
  }

  get isOver() {
    return !this.open || (this.pending !== null && !this.moves.length);
  }

  /** The legal moves that include every chip that has been tapped, each as a set of chips. */
  get completions() {
    const masks = this.moves.map((move) => chipsOfMove(this.box, move, this.open, this.picked));
    return masks.filter((mask) => !(this.picked & ~mask));
  }

  // ---- What the player can do ----

  /**
   * Starts from the position in the address. Returns false if this box does not have it.
   * @param {URLSearchParams} address
   */
  openAddress(address) {
    const { box } = this;
    const text = address.get("open");
    const open = text === null ? this.full : readChips(box, text);
    if (open === null) return false;
    const goal = address.get("goal") || "";
    if (Object.keys(box.goals).includes(goal)) this.goal = goal;
    this.start = open;
    this.showsHints = text !== null || address.has("roll");

    // A plus sign in an address is read as a space.
    const faces = (address.get("roll") || "")
      .split(/[\s+,&]+/)
      .filter(Boolean)
      .map(Number);
    for (const isOneDie of faces.length && open ? diceAllowed(box, open) : []) {
      const fits = faces.length === 1 || (!isOneDie && faces.length === box.dice.length);
      const roll = fits ? rollOfThrow(box, faces, isOneDie) : -1;
      if (roll < 0 || this.pending) continue;
      const areShown = faces.length > 1 && faces.every((face) => box.dice.flat().includes(face));
      const shown = areShown ? faces : box.rolls[roll].faces;
      this.turns.push({ open, roll, faces: shown, choseDice: false, flipped: 0 });
    }
    if (faces.length && !this.pending) this.notice = "The dice cannot show the roll in that link.";
    return true;
  }

  /** @param {number} roll @param {number[]} faces */
  setRoll(roll, faces) {
    this.turns.push({ open: this.open, roll, faces, choseDice: !this.isSettingUp, flipped: 0 });
    if (this.isSettingUp) this.finishSettingUp();
    this.draw();
  }

  /** @param {boolean} isOneDie */
  roll(isOneDie) {
    const dice = this.box.dice.slice(0, isOneDie ? 1 : undefined);
    const faces = dice.map((sides) => sides[Math.floor(Math.random() * sides.length)]);
    this.setRoll(rollOfThrow(this.box, faces, isOneDie), faces);
  }

  /** @param {number} chips */
  flip(chips) {
    if (this.pending) this.pending.flipped = chips;
    this.picked = 0;
    this.draw();
  }

  /**
   * Adds a chip to a set or takes it out. A back chip can be down only if its front chip is.
   * @param {number} set
   * @param {number} chip
   */
  toggled(set, chip) {
    const { chips } = this.box;
    const behind = chips.findIndex(({ cover }) => cover === chip);
    const isAdded = !((set >> chip) & 1);
    // Setting up works on the chips that are up, and a move on those that go down.
    const goesDown = isAdded !== this.isSettingUp;
    const partner = goesDown ? chips[chip].cover : behind;
    const both = (1 << chip) | (partner >= 0 ? 1 << partner : 0);
    return isAdded ? set | both : set & ~both;
  }

  /** @param {number} chip */
  tap(chip) {
    if (this.isSettingUp) {
      this.start = this.toggled(this.start, chip);
    } else if (this.pending && !this.isOver) {
      this.picked = this.toggled(this.picked, chip) & this.open;
      // A move is made as soon as it is complete, unless more chips could make another.
      if (this.completions.length === 1 && this.completions[0] === this.picked)
        return this.flip(this.picked);
    } else if (!this.isOver) {
      this.notice = "Roll first, and then tap the chips to flip.";
    }
    this.draw();
  }

  undo() {
    if (this.picked) this.picked = 0;
    else if (this.pending) this.turns.pop();
    else if (this.turns.length) this.turns[this.turns.length - 1].flipped = 0;
    this.draw();
  }

  /** @param {number} start @param {boolean} isSettingUp */
  restart(start, isSettingUp) {
    Object.assign(this, { start, isSettingUp, turns: [], picked: 0 });
    shareAddress({});
    this.draw();
  }

  finishSettingUp() {
    const { box, pending } = this;
    const names = chipsIn(box, this.start).map((chip) => box.chips[chip].name);
    this.isSettingUp = false;
    this.showsHints = true;
    shareAddress({
      open: names.join(",") || "none",
      roll: pending ? box.rolls[pending.roll].name : "",
    });
  }

  // ---- Drawing ----

  layOut() {
    const { box } = this;
    const hasRows = box.chips.some(({ cover }) => cover >= 0);
    const columns = hasRows ? box.chips.length / 2 : box.chips.length;
    const across = columns > MOST_CHIPS_IN_A_ROW ? Math.ceil(columns / 2) : columns;
    /** @param {number} chip */
    const order = (chip) => box.chips[chip].column - (box.chips[chip].cover >= 0 ? columns : 0);
    const inOrder = [...box.chips.keys()].sort((a, b) => order(a) - order(b));
    const rail = make("div", { className: "rail" }, ...inOrder.map((chip) => this.tiles[chip]));
    rail.style.setProperty("--across", String(across));
    rail.setAttribute("role", "group");
    rail.setAttribute("aria-label", "The chips");

    const goals = Object.keys(box.goals).map((goal) => new Option(GOAL_WORDS[goal], goal));
    this.goalMenu = make("select", { id: "goal" }, ...goals);
    this.goalMenu.onchange = (event) => {
      this.goal = /** @type {HTMLSelectElement} */ (event.target).value;
      this.draw();
    };
    const more = make(
      "div",
      { className: "more" },
      make("label", {}, "Coach me for ", this.goalMenu),
      fold("How to play", ...box.rules.map((sentence) => make("p", {}, sentence))),
    );
    if (box.card) {
      const printCard = action("Print the card", () => print());
      more.append(
        fold("A card for the lid of your box", cardOf(box, box.card, this.name), printCard),
      );
    }
    const table = make("div", { className: "box" }, rail, this.tray);
    const game = make("div", { className: "game" }, table, this.status, this.controls);
    return [game, make("div", { className: "side" }, this.advice, more)];
  }

  drawChips() {
    this.tiles.forEach((tile, chip) => {
      const isUp = Boolean((this.open >> chip) & 1);
      const isPicked = Boolean((this.picked >> chip) & 1);
      const name = chipsText(this.box, [chip]);
      tile.classList.toggle("down", !isUp);
      tile.classList.toggle("picked", isPicked);
      tile.classList.toggle("back", this.box.chips[chip].cover >= 0);
      tile.setAttribute("aria-label", `Chip ${name}, ${isUp ? "up" : "down"}`);
      tile.setAttribute("aria-pressed", String(isPicked));
      tile.disabled = !isUp && !this.isSettingUp;
    });
  }

  drawTray() {
    const { box, pending } = this;
    if (this.isSettingUp || (this.hasRealDice && !pending && !this.isOver))
      return this.tray.replaceChildren(...this.rollPad());
    const last = this.turns[this.turns.length - 1];
    const hasPips = box.dice.flat().every((face) => face <= PIPS.length);
    // Dice that are drawn again would tumble again.
    if (this.drawnTurn !== (last || null) || !this.tray.querySelector(".die")) {
      const faces = last ? last.faces : box.dice.map((sides) => sides[sides.length - 1]);
      this.tray.replaceChildren(...faces.map((face) => drawDie(face, hasPips)));
      this.drawnTurn = last || null;
    }
    this.tray.classList.toggle("rolled", pending !== null);
  }

  /** Returns a button for each roll that can be entered. */
  rollPad() {
    const { box } = this;
    const kinds = this.open ? diceAllowed(box, this.open) : [];
    return kinds.map((isOneDie) => {
      const buttons = box.rolls.flatMap((roll, number) =>
        roll.isOneDie === isOneDie
          ? [action(rollText(roll), () => this.setRoll(number, roll.faces))]
          : [],
      );
      buttons.sort((a, b) =>
        String(a.textContent).localeCompare(String(b.textContent), "en", { numeric: true }),
      );
      const title = `What ${diceText(box, isOneDie)} showed`;
      return make("fieldset", { className: "pad" }, make("legend", {}, title), ...buttons);
    });
  }

  statusText() {
    const { box, pending, picked, open } = this;
    if (this.isSettingUp)
      return "Tap chips to put them up or down. Then choose the roll, if there is one.";
    const { score, payout } = box.goals;
    const pays = payout ? ` That pays ${payout.results[indexOf(box, open)]}.` : "";
    if (!open) return `You shut the box!${pays}`;
    if (!pending && this.hasRealDice) return "Throw your dice, and tap what you rolled.";
    if (!pending)
      return this.turns.length ? "Roll again." : "Get all the chips down. Roll to start!";

    const roll = box.rolls[pending.roll];
    const rolled = `You rolled ${rollText(roll)}`;
    if (this.isOver)
      return `${rolled}, and there is no move. Your score is ${score.results[indexOf(box, open)]}.${pays}`;
    if (!picked && !box.addsUp) return `${rolled}. Tap what you want to flip.`;
    if (!picked) return `${rolled}. Tap chips that add up to ${roll.totals.join(" or ")}.`;
    const chips = chipsText(box, chipsIn(box, picked));
    if (this.completions.includes(picked)) return `${rolled}. Flip ${chips}, or tap more chips.`;
    if (this.completions.length) return `${rolled}. ${chips} so far: tap another chip.`;
    return `${rolled}. No move uses ${chips}. Tap a chip again to put it back.`;
  }

  /** Returns the main buttons, and then the others. */
  buttons() {
    const { box } = this;
    /** @param {() => void} change */
    const thenDraw = (change) => () => {
      change();
      this.draw();
    };
    if (this.isSettingUp)
      return [
        [
          action(
            "No roll yet",
            thenDraw(() => this.finishSettingUp()),
          ),
        ],
        [],
      ];

    const undo = action("Undo", () => this.undo(), !this.turns.length);
    const setUp = action("Set up a position", () => this.restart(this.open, true));
    const again = () => this.restart(this.full, false);
    if (this.isOver) return [[action("Play again", again)], [undo, setUp]];

    const hints = action(
      this.showsHints ? "Hide hints" : "Hint",
      thenDraw(() => (this.showsHints = !this.showsHints)),
    );
    hints.className = "quiet";
    const others = [
      undo,
      action("New game", again, this.open === this.full && !this.pending),
      setUp,
    ];
    if (this.completions.includes(this.picked))
      return [[action("Flip", () => this.flip(this.picked))], [hints, ...others]];
    if (this.pending) return [[hints], others];

    const dice = action(
      this.hasRealDice ? "Roll for me" : "Use real dice",
      thenDraw(() => (this.hasRealDice = !this.hasRealDice)),
    );
    if (this.hasRealDice) return [[hints], [dice, ...others]];
    const kinds = diceAllowed(box, this.open);
    const rolls = kinds.map((isOneDie) =>
      action(kinds.length > 1 ? `Roll ${diceText(box, isOneDie)}` : "Roll", () =>
        this.roll(isOneDie),
      ),
    );
    return [rolls, [hints, dice, ...others]];
  }

  adviceNow() {
    const { box, goal, pending, turns } = this;
    if (this.isSettingUp) return [];
    if (this.isOver) return turns.length ? reviewOf(box, goal, turns, this.open) : [];
    if (!this.showsHints) return [];
    return pending
      ? moveHints(box, goal, pending, (chips) => this.flip(chips))
      : diceHints(box, goal, this.open);
  }

  draw() {
    redraw(() => {
      const [main, others] = this.buttons();
      this.drawChips();
      this.drawTray();
      this.status.textContent = this.notice || this.statusText();
      this.notice = "";
      this.controls.replaceChildren(
        make("div", { className: "main" }, ...main),
        make("div", { className: "others" }, ...others),
      );
      this.advice.replaceChildren(...this.adviceNow());
      if (this.goalMenu) this.goalMenu.value = this.goal;
    });
  }
}
