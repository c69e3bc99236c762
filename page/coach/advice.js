// What the coach says: the hints for a position, the review of a game, and the card to print.
/* global make, chipsIn, indexOf, chipsOfMove, chipsText, rollText, rankedMoves, bestDice,
   endingRolls, diceAllowed */
/* exported GOAL_WORDS, diceText, moveHints, diceHints, reviewOf, cardOf */
"use strict";

/**
 * One roll of a game.
 * @typedef {object} Turn
 * @property {number} open The chips that were up before it.
 * @property {number} roll
 * @property {number[]} faces
 * @property {boolean} choseDice False if the position came with its roll.
 * @property {number} flipped The chips that the player flipped, or 0 if there is no move yet.
 */

/** @type {Record<string, string>} */
const GOAL_WORDS = {
  score: "the lowest score",
  clear: "shutting the box",
  payout: "the most money",
};
const MOST_NAMED_ROLLS = 12;

/** @param {string[]} items @param {string} word */
function inWords(items, word) {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} ${word} ${items.slice(-1)}`;
}

/** @param {Box} box @param {boolean} isOneDie */
function diceText(box, isOneDie) {
  const count = isOneDie ? 1 : box.dice.length;
  return ["one die", "two dice", "three dice"][count - 1] || `${count} dice`;
}

/** @param {string} goal @param {number} worth */
function worthText(goal, worth) {
  return goal === "clear" ? `${(100 * worth).toFixed(2)}%` : worth.toFixed(2);
}

/** @param {string} goal @param {number} cost */
function costText(goal, cost) {
  const size = goal === "clear" ? 100 * cost : cost;
  const figure = size < 0.005 ? "under 0.01" : size.toFixed(2);
  return figure + { score: " points", clear: " percentage points", payout: "" }[goal];
}

/**
 * Gives a reason that a child can check: which rolls would end the game.
 * @param {Box} box
 * @param {number} open
 * @param {boolean} isOneDie
 */
function riskText(box, open, isOneDie) {
  const rolls = endingRolls(box, open, isOneDie);
  const ways = Number(box.endingWays[Number(isOneDie)][indexOf(box, open)]);
  const all = box.ways[Number(isOneDie)];
  const withDice = isOneDie && box.dice.length > 1 ? " with one die" : "";
  if (!ways) return `No roll${withDice} would end the game.`;
  if (ways === all) return `Any roll${withDice} would end the game.`;
  const odds = `${ways.toLocaleString("en")} of the ${all.toLocaleString("en")} throws`;
  if (rolls.length > MOST_NAMED_ROLLS) return `${odds}${withDice} would end the game.`;
  return `Rolling ${inWords(rolls.map(rollText), "or")}${withDice} would end the game (${odds}).`;
}

/**
 * @param {Box} box
 * @param {Node | string} name
 * @param {boolean} isBest
 * @param {(goal: string) => number} worthFor
 * @param {string} reason
 */
function hintOf(box, name, isBest, worthFor, reason) {
  /** @type {Record<string, string>} */
  const labels = { score: "expected score", clear: "chance to shut", payout: "expected payout" };
  const figures = Object.keys(box.goals).map((goal) =>
    make(
      "span",
      { className: goal },
      make("b", {}, worthText(goal, worthFor(goal))),
      ` ${labels[goal]}`,
    ),
  );
  return make(
    "li",
    { className: isBest ? "hint best" : "hint" },
    make(
      "div",
      { className: "choice" },
      name,
      isBest ? make("span", { className: "badge" }, "Best") : "",
    ),
    make("div", { className: "figures" }, ...figures),
    make("p", {}, reason),
  );
}

/** @param {string} title @param {Node[]} hints */
function hintList(title, hints) {
  const note = "Each figure assumes that you play as well as possible for it from here on.";
  return [make("h2", {}, title), make("ol", {}, ...hints), make("p", { className: "small" }, note)];
}

/**
 * @param {Box} box
 * @param {string} goal
 * @param {Turn} turn
 * @param {(chips: number) => void} play
 */
function moveHints(box, goal, { open, roll }, play) {
  const hints = rankedMoves(box, goal, open, roll).map(({ move, cost }) => {
    const chips = chipsOfMove(box, move, open);
    const left = open ^ chips;
    const name = make(
      "button",
      { onclick: () => play(chips) },
      `Flip ${chipsText(box, move.chips)}`,
    );
    const reason = left
      ? `After that: ${riskText(box, left, bestDice(box, goal, left).isOneDie).replace(/^./, (letter) => letter.toLowerCase())}`
      : "This shuts the box!";
    return hintOf(box, name, !cost, (own) => box.goals[own].worths[indexOf(box, left)], reason);
  });
  return hintList(`Your moves, for ${GOAL_WORDS[goal]}`, hints);
}

/** @param {Box} box @param {string} goal @param {number} open */
function diceHints(box, goal, open) {
  const index = indexOf(box, open);
  const best = bestDice(box, goal, open);
  const options = diceAllowed(box, open).sort((a) => (a === best.isOneDie ? -1 : 1));
  const hints = options.map((isOneDie) => {
    /** @param {string} own */
    const worthFor = (own) => {
      const { choices, worths } = box.goals[own];
      return choices[index] ? choices[index][Number(isOneDie)] : worths[index];
    };
    const isBest = options.length > 1 && (isOneDie === best.isOneDie || !best.cost);
    const name = make("b", {}, `Roll ${diceText(box, isOneDie)}`);
    return hintOf(box, name, isBest, worthFor, riskText(box, open, isOneDie));
  });
  return hintList("Before you roll", hints);
}

/**
 * Lists the choices of a turn that cost something.
 * @param {Box} box
 * @param {string} goal
 * @param {Turn} turn
 */
function mistakesOf(box, goal, { open, roll, flipped, choseDice }) {
  const mistakes = [];
  const { isOneDie } = box.rolls[roll];
  const dice = bestDice(box, goal, open);
  const position = `With ${chipsText(box, chipsIn(box, open)).replace(/ \+/g, ",")} up`;
  if (choseDice && dice.cost && dice.isOneDie !== isOneDie)
    mistakes.push({
      cost: dice.cost,
      text: `${position}, you rolled ${diceText(box, isOneDie)}.`,
      better: `Rolling ${diceText(box, dice.isOneDie)}`,
    });

  const ranked = rankedMoves(box, goal, open, roll);
  const played = ranked.find(({ move }) => move.step === indexOf(box, flipped));
  if (played && played.cost)
    mistakes.push({
      cost: played.cost,
      text:
        `${position}, you rolled ${rollText(box.rolls[roll])} and flipped ` +
        `${chipsText(box, played.move.chips)}.`,
      better: `Flipping ${chipsText(box, ranked[0].move.chips)}`,
    });
  return mistakes;
}

/**
 * Splits a result into the average of best play, the player's mistakes, and luck. Luck is what is
 * left, so the three add up exactly, even as they are rounded.
 * @param {Box} box
 * @param {string} goal
 * @param {Turn[]} turns
 * @param {number} open The chips that are up at the end.
 */
function reviewOf(box, goal, turns, open) {
  const { worths, results } = box.goals[goal];
  const mistakes = turns.flatMap((turn) => mistakesOf(box, goal, turn));
  const sign = goal === "score" ? 1 : -1;
  const [average, cost, result] = [
    worths[indexOf(box, turns[0].open)],
    sign * mistakes.reduce((sum, mistake) => sum + mistake.cost, 0),
    results[indexOf(box, open)],
  ].map((worth) => +(worth * (goal === "clear" ? 100 : 1)).toFixed(2));
  const luck = +(result - average - cost).toFixed(2);

  /** @param {string} className @param {string} label @param {number} figure */
  const line = (className, label, figure, isSigned = false) => {
    const mark = figure < 0 ? "−" : isSigned ? "+" : "";
    const text = `${mark}${Math.abs(figure).toFixed(2)}${goal === "clear" ? "%" : ""}`;
    return make("tr", { className }, make("th", { scope: "row" }, label), make("td", {}, text));
  };
  const [averageLabel, resultLabel] = {
    score: ["Best play scores, on average", "Your score"],
    clear: ["Best play's chance to shut the box", result ? "You shut it" : "You did not shut it"],
  }[goal] || ["Best play wins, on average", "Your payout"];
  const sum = make(
    "table",
    { className: "sum" },
    line("average", averageLabel, average),
    line("mistakes", "Your mistakes", cost, true),
    line("luck", !luck ? "Luck" : sign * luck < 0 ? "Good luck" : "Bad luck", luck, true),
    line("result", resultLabel, result),
  );
  const items = mistakes.map(({ text, better, cost }) =>
    make(
      "li",
      { className: "mistake" },
      `${text} `,
      make("b", {}, better),
      ` was better by ${costText(goal, cost)}.`,
    ),
  );
  const praise = make(
    "p",
    { className: "praise" },
    "You made no mistakes. Nobody could have played it better.",
  );
  return [make("h2", {}, "How you played"), items.length ? make("ol", {}, ...items) : praise, sum];
}

/** @param {Box} box @param {Card} card @param {string} name */
function cardOf(box, card, name) {
  const lines = card.lines
    .filter(({ moves }) => moves.length)
    .map(({ roll, moves }) => ({ roll: box.rolls[roll], moves }))
    .sort((a, b) => (box.readsFaces ? 0 : +a.roll.name - +b.roll.name))
    .map(({ roll, moves }) => {
      const entries = moves.map((move) =>
        make("span", {}, chipsText(box, box.moves[move].chips).replace(/ \+ /g, "+")),
      );
      const label = rollText(roll) + (box.readsFaces && roll.isOneDie ? " (one die)" : "");
      return make("tr", {}, make("th", { scope: "row" }, label), make("td", {}, ...entries));
    });
  const best = box.goals.score.worths[box.goals.score.worths.length - 1];
  const oneDie = card.oneDieLimit
    ? ` When you may roll one die, do so if the chips that are up add up to ${card.oneDieLimit} or less.`
    : "";
  return make(
    "div",
    { className: "card" },
    make("h2", {}, `What to flip: ${name}`),
    make("p", {}, `Find your roll, and make the first move on its line that you can.${oneDie}`),
    make("table", {}, ...lines),
    make(
      "p",
      { className: "small" },
      `Average score with this card: ${card.mean.toFixed(4)}. Always flipping the fewest chips: ` +
        `${card.fewestMean.toFixed(4)}. Best possible play: ${best.toFixed(4)}.`,
    ),
  );
}
