// Looks things up in a box's data, which host/report/coach/box.c writes. No rule of the game is here: the
// data lists every legal move and what every position is worth.
//
// A set of chips is a bit mask over `box.chips`. The data is by a position's index, which is the sum
// of the `step` of its open chips. Equal chips have the same step, so either of them can be flipped.
/* exported chipsIn, indexOf, legalMoves, chipsOfMove, chipsText, rollText, rollOfThrow, diceAllowed,
   rankedMoves, bestDice, endingRolls, readChips */
"use strict";

/**
 * @typedef {object} Chip
 * @property {number} value
 * @property {string} name As `chips advise` writes it, such as "9b" in the back row.
 * @property {number} step
 * @property {number} column
 * @property {number} cover The chip in front of it, or -1.
 */
/**
 * @typedef {object} Roll
 * @property {string} name Its total or, if the rules read each die, its faces, such as "3+4".
 * @property {boolean} isOneDie
 * @property {number[]} faces One way to throw it.
 * @property {number[]} totals What the player may make of it.
 */
/** @typedef {{step: number, chips: number[]}} Move */
/**
 * Each of a goal's members is by position index.
 * @typedef {object} Goal
 * @property {number[]} worths The average result of best play from there.
 * @property {number[]} results The result of a game that ends there.
 * @property {Record<number, number[]>} choices The worth of all the dice and of one, if both may roll.
 */
/**
 * @typedef {object} Card
 * @property {{roll: number, moves: number[]}[]} lines
 * @property {number} mean
 * @property {number} fewestMean
 * @property {number | null} oneDieLimit The card takes an optional one die with this much open.
 */
/**
 * @typedef {object} Box
 * @property {Chip[]} chips
 * @property {number[][]} dice The faces of each.
 * @property {number[]} ways In how many ways all the dice can fall, and the one die.
 * @property {boolean} readsFaces
 * @property {boolean} addsUp Whether a move is any chips that add up to a total.
 * @property {Roll[]} rolls
 * @property {Move[]} moves
 * @property {number[][]} lists Lists of indices into `moves`. The first is empty.
 * @property {number[]} listOf By position index and roll: the list of the legal moves.
 * @property {(number | null)[][]} endingWays For all the dice and for one, by position index: how
 *   many of their ways have no move, or null if they may not be rolled.
 * @property {Record<string, Goal>} goals "score", "clear" and perhaps "payout".
 * @property {string} goal The one to start with.
 * @property {Card | null} card
 * @property {string[]} rules In sentences.
 */

/** @param {Box} box @param {number} mask */
function chipsIn(box, mask) {
  return [...box.chips.keys()].filter((chip) => (mask >> chip) & 1);
}

/** @param {Box} box @param {number} mask */
function indexOf(box, mask) {
  return chipsIn(box, mask).reduce((index, chip) => index + box.chips[chip].step, 0);
}

/** @param {Box} box @param {number} open @param {number} roll */
function legalMoves(box, open, roll) {
  const list = box.listOf[indexOf(box, open) * box.rolls.length + roll];
  return box.lists[list].map((move) => box.moves[move]);
}

/**
 * Returns the open chips that a move flips. Among equal chips, it takes those of `preferred` first.
 * @param {Box} box
 * @param {Move} move
 * @param {number} open
 */
function chipsOfMove(box, move, open, preferred = 0) {
  const candidates = [...chipsIn(box, open & preferred), ...chipsIn(box, open & ~preferred)];
  let mask = 0;
  for (const { step, cover } of move.chips.map((chip) => box.chips[chip])) {
    /** @param {number} other */
    const isAlike = (other) => box.chips[other].step === step && box.chips[other].cover === cover;
    mask |= 1 << Number(candidates.find((other) => isAlike(other) && !((mask >> other) & 1)));
  }
  return mask;
}

/** @param {Box} box @param {number[]} chips */
function chipsText(box, chips) {
  const hasRows = box.chips.some(({ cover }) => cover >= 0);
  const names = chips.map((chip) => {
    const { value, cover, name, column } = box.chips[chip];
    const place = name.includes("@") ? ` in column ${column + 1}` : "";
    return `${hasRows && cover >= 0 ? "back " : ""}${value}${place}`;
  });
  return names.join(" + ");
}

/** @param {Roll} roll */
function rollText(roll) {
  return roll.name.replace(/\+/g, " & ");
}

/** @param {Box} box @param {number[]} faces @param {boolean} isOneDie */
function rollOfThrow(box, faces, isOneDie) {
  const name =
    box.readsFaces && !isOneDie
      ? [...faces].sort((a, b) => a - b).join("+")
      : String(faces.reduce((sum, face) => sum + face, 0));
  return box.rolls.findIndex((roll) => roll.name === name && roll.isOneDie === isOneDie);
}

/**
 * Lists what may be rolled: false for all the dice, and true for one.
 * @param {Box} box
 * @param {number} open
 */
function diceAllowed(box, open) {
  const index = indexOf(box, open);
  return box.endingWays.flatMap((ways, isOneDie) => (ways[index] === null ? [] : [isOneDie > 0]));
}

/**
 * Returns the legal moves, best first, with how much worse than the best each is.
 * @param {Box} box
 * @param {string} goal
 * @param {number} open
 * @param {number} roll
 */
function rankedMoves(box, goal, open, roll) {
  const index = indexOf(box, open);
  const sign = goal === "score" ? 1 : -1;
  const rated = legalMoves(box, open, roll).map((move) => ({
    move,
    loss: sign * box.goals[goal].worths[index - move.step],
  }));
  rated.sort((a, b) => a.loss - b.loss);
  return rated.map(({ move, loss }) => ({ move, cost: loss - rated[0].loss }));
}

/**
 * Says whether best play rolls one die, and what the other choice would cost, if there is one.
 * @param {Box} box
 * @param {string} goal
 * @param {number} open
 */
function bestDice(box, goal, open) {
  const choice = box.goals[goal].choices[indexOf(box, open)];
  if (!choice) return { isOneDie: diceAllowed(box, open)[0], cost: 0 };
  const [all, one] = choice;
  return { isOneDie: goal === "score" ? one <= all : one >= all, cost: Math.abs(all - one) };
}

/**
 * Returns the rolls that have no move.
 * @param {Box} box
 * @param {number} open
 * @param {boolean} isOneDie
 */
function endingRolls(box, open, isOneDie) {
  return box.rolls.filter(
    (roll, number) => roll.isOneDie === isOneDie && !legalMoves(box, open, number).length,
  );
}

/**
 * Reads chips from the address, such as "1,2,9b" or "1-9". Returns null if the box lacks one.
 * @param {Box} box
 * @param {string} text
 */
function readChips(box, text) {
  const names = text.split(/[\s,]+/).flatMap((part) => {
    const [, from, to] = /^(\d\d?)-(\d\d?)$/.exec(part) || [];
    if (!from) return part && part !== "none" ? [part] : [];
    return Array.from({ length: +to - +from + 1 }, (_, index) => String(+from + index));
  });
  let open = 0;
  for (const name of names) {
    const chip = box.chips.findIndex((other, at) => other.name === name && !((open >> at) & 1));
    if (chip < 0) return null;
    open |= 1 << chip;
  }
  // A chip behind an open one is open too.
  box.chips.forEach(({ cover }, chip) => (open |= cover >= 0 ? ((open >> cover) & 1) << chip : 0));
  return open;
}
