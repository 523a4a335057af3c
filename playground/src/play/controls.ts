// Keys and taps, turned into one of the moves that the engine offers.

import type { Cell, Move } from "@keyway/results.js";

import { sameCell } from "../draw/links";
import { act, askForHint, position, walker } from "./session";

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

/** Makes the first of the chosen walker's moves that `pick` gives. */
function makeMove(pick: (moves: Required<Move>[], at: Cell) => Move | undefined): void {
  act(({ moves, walkers, made, won }) => {
    const own = moves.filter((move) => move.walker === walker.peek());
    const move = won ? undefined : pick(own, walkers[walker.peek()]);
    return move && [...made, move];
  });
}

/** A step if there is one; else what else leads there, such as pulling a lever in a wall. */
function moveTo(moves: Required<Move>[], cell: Cell): Move | undefined {
  const there = moves.filter(({ to }) => sameCell(to, cell));
  return there.find(({ how }) => how === "step") ?? there[0];
}

export function go([dx, dy]: Cell): void {
  makeMove((moves, [x, y]) => moveTo(moves, [x + dx, y + dy]));
}

export function make(move: Required<Move>): void {
  makeMove((moves) => moves.find((each) => JSON.stringify(each) === JSON.stringify(move)));
}

/** Chooses the walker there, or goes there, or takes a step that way. */
export function tapCell(cell: Cell): void {
  const other = position.peek()?.walkers.findIndex((at) => sameCell(at, cell)) ?? -1;
  if (other >= 0 && other !== walker.peek()) return void (walker.value = other);
  makeMove((moves, [x, y]) => {
    const [dx, dy] = [cell[0] - x, cell[1] - y];
    const next: Cell =
      Math.abs(dx) > Math.abs(dy) ? [x + Math.sign(dx), y] : [x, y + Math.sign(dy)];
    return moveTo(moves, cell) ?? moveTo(moves, next);
  });
}

export const goBackTo = (count: number) => act(({ made }) => made.slice(0, count));

export function nextWalker(): void {
  walker.value = (walker.peek() + 1) % (position.peek()?.walkers.length ?? 1);
}

/** By the keys' places, so that they work under any layout. Returns whether it took the key. */
export function playKey({ code, target }: KeyboardEvent): boolean {
  const direction = DIRECTIONS[code];
  if (direction) go(direction);
  else if (code === "KeyU" || code === "Backspace") goBackTo(-1);
  else if (code === "KeyR") goBackTo(0);
  else if (code === "KeyH") void askForHint();
  else if (code === "KeyN") nextWalker();
  else if (code !== "Space" || target instanceof HTMLButtonElement) return false;
  else makeMove((moves) => moves.find(({ how }) => how !== "step" && how !== "jump"));
  return true;
}
