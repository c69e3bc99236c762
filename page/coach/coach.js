// The coach's page as a whole: the menu of boxes, the address, and what both games share.
/* global make, byId, setAddress, BoxGame, Pick15Game */
/* exported action, fold, redraw, shareAddress */
"use strict";

const gameElements = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-game]")]);
const heading = make("h1");
const boxMenu = make("select", { id: "box", hidden: gameElements.length < 2 });
const stage = make("main");

/** @param {string} label @param {() => void} onclick */
function action(label, onclick, disabled = false) {
  return make("button", { onclick, disabled }, label);
}

/** @param {string} title @param {Node[]} content */
function fold(title, ...content) {
  return make("details", {}, make("summary", {}, title), ...content);
}

/**
 * Draws the game again. If that removes the button that had the keyboard's focus, the focus goes to
 * one with the same label, or else to what the player is likeliest to want next.
 * @param {() => void} draw
 */
function redraw(draw) {
  const focused = document.activeElement;
  draw();
  if (!(focused instanceof HTMLButtonElement) || (focused.isConnected && !focused.disabled)) return;
  /** @param {string} selector */
  const enabled = (selector) =>
    /** @type {HTMLElement[]} */ ([...stage.querySelectorAll(`${selector}:enabled`)]);
  const [next] = [
    ...enabled("#controls button").filter((button) => button.textContent === focused.textContent),
    ...[".pad button", ".main button:not(.quiet)", ".chip"].flatMap(enabled),
  ];
  if (next) next.focus({ preventScroll: true });
}

/**
 * Puts the box and a position in the address. It is built by hand, to keep its commas readable.
 * @param {Record<string, string>} position
 */
function shareAddress(position) {
  const box = boxMenu.selectedIndex ? String(boxMenu.selectedIndex + 1) : "";
  const pairs = Object.entries({ box, ...position }).filter(([, value]) => value);
  setAddress(pairs.map((pair) => pair.join("=")).join("&"));
}

/** @param {number} index */
function makeGame(index) {
  const { dataset, textContent } = gameElements[index];
  const data = JSON.parse(textContent || "");
  return dataset.game === "chips" ? new BoxGame(data, dataset.name || "") : new Pick15Game(data);
}

/** @param {number} index @param {BoxGame | Pick15Game} game */
function showGame(index, game) {
  boxMenu.selectedIndex = index;
  heading.textContent = document.title = game instanceof BoxGame ? "Shut the Box" : "Pick 15";
  stage.replaceChildren(...game.elements);
  game.draw();
}

/** Opens the box that the address names, or else the first that has its position. */
function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const named = Number(address.get("box")) - 1;
  const wantsPick15 = address.has("picked");
  const candidates = [...gameElements.keys()].filter((index) =>
    named in gameElements
      ? index === named
      : !wantsPick15 || gameElements[index].dataset.game !== "chips",
  );
  for (const index of candidates) {
    const game = makeGame(index);
    if (game.openAddress(address)) return showGame(index, game);
  }
  const fallback = candidates.length ? candidates[0] : 0;
  showGame(fallback, makeGame(fallback));
  byId("status").textContent =
    "The position in that link is not possible here, so this is a new game.";
}

boxMenu.append(...gameElements.map(({ dataset }) => new Option(dataset.name)));
boxMenu.setAttribute("aria-label", "Which box to play");
boxMenu.onchange = () => {
  shareAddress({});
  showGame(boxMenu.selectedIndex, makeGame(boxMenu.selectedIndex));
};
byId("waiting").replaceWith(make("header", {}, heading, boxMenu), stage);
addEventListener("hashchange", followAddress);
followAddress();
