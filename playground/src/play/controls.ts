// Keys and taps, turned into one of the moves that the engine offers.

import type { Cell } from "@keyway/results.js";
import { computed } from "@preact/signals";

import { analysis } from "../answers/analysis";
import { sameCell } from "../draw/links";
import type { LegalMove } from "../engine/operations";
import {
  askForHint,
  chosenMove,
  goBackTo,
  makeMove,
  type Playing,
  position,
  takeBack,
  walker,
} from "./session";

type Moves = Playing["made"];

export const ARROW_STEPS: Record<string, Cell | undefined> = {
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
};

const DIRECTIONS: Record<string, Cell | undefined> = {
  ...ARROW_STEPS,
  KeyW: [0, -1],
  KeyD: [1, 0],
  KeyS: [0, 1],
  KeyA: [-1, 0],
  KeyQ: [-1, -1],
  KeyE: [1, -1],
  KeyZ: [-1, 1],
  KeyC: [1, 1],
};

const ownMoves = computed(() => analysis.value?.scene?.moves ?? []);
/** Of the game's own moves, in the order of their keys 1 to 9. */
export const moveNames = computed(() => [...new Set(ownMoves.value.map(({ name }) => name))]);
export const moveName = ({ how, rule }: LegalMove) =>
  how === "own" ? ownMoves.value[rule!]?.name : how;

export const headingOf = ([dx, dy]: Cell): Cell => [Math.sign(dx), Math.sign(dy)];

/** A step if there is one; else what else leads that way, such as pulling a lever in a wall. */
export function moveTowards(all: Moves, way: Cell): Moves[0] | undefined {
  const moves = all.filter((move) => !chosenMove.value || moveName(move) === chosenMove.value);
  const own = moves.filter(({ how }) => how === "own");
  const exact = moves.filter(({ by }) => sameCell(by, way));
  return (
    exact.find(({ how }) => how === "step") ??
    exact[0] ??
    own.find(({ by }) => sameCell(headingOf(by), way))
  );
}

/** Where the walker cannot go straight to either side, as in a fall, left and right steer. */
export function go([dx, dy]: Cell): void {
  makeMove((moves) => {
    const steers = dy === 0 && !moves.some(({ by }) => by[0] !== 0 && by[1] === 0);
    const steered = moves.find(({ how, by }) => how === "own" && Math.sign(by[0]) === dx);
    return moveTowards(moves, [dx, dy]) ?? (steers && !chosenMove.peek() ? steered : undefined);
  });
}

/** Makes the move of this name. If it can go several ways, the next direction picks one. */
export function chooseMove(name: string): void {
  makeMove((moves) => {
    const named = moves.filter((move) => moveName(move) === name);
    chosenMove.value = named.length > 1 && chosenMove.peek() !== name ? name : undefined;
    return named.length === 1 ? named[0] : undefined;
  });
}

/** Chooses the walker there, or goes there, or takes a step that way. */
export function tapCell(cell: Cell): void {
  const other = position.peek()?.walkers.findIndex((at) => sameCell(at, cell)) ?? -1;
  if (other >= 0 && other !== walker.peek()) return void (walker.value = other);
  makeMove((moves) => {
    const [x, y] = position.peek()!.walkers[walker.peek()];
    const [dx, dy] = [cell[0] - x, cell[1] - y];
    const straight = headingOf(Math.abs(dx) > Math.abs(dy) ? [dx, 0] : [0, dy]);
    return moveTowards(moves, [dx, dy]) ?? moveTowards(moves, straight);
  });
}

export function nextWalker(): void {
  walker.value = (walker.peek() + 1) % (position.peek()?.walkers.length ?? 1);
}

const isAction = (move: Moves[0]) =>
  move.how === "own"
    ? move.by[0] === 0 && (move.by[1] === 0 || moveName(move) === "jump")
    : move.how !== "step" && move.how !== "jump";

/** By the keys' places, so that they work under any layout. Returns whether it took the key. */
export function playKey({ code }: KeyboardEvent): boolean {
  const direction = DIRECTIONS[code];
  const name = moveNames.peek()[Number(/^Digit(\d)/.exec(code)?.[1]) - 1];
  if (direction) go(direction);
  else if (name) chooseMove(name);
  else if (code === "KeyU" || code === "Backspace") takeBack();
  else if (code === "KeyR") goBackTo(0);
  else if (code === "KeyH") void askForHint();
  else if (code === "KeyN") nextWalker();
  else if (code === "Space") makeMove((moves) => moves.find(isAction));
  else return false;
  return true;
}
