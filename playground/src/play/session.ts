// A play of the level. The engine says which moves there are, and what each does.

import type { Cell, Winnable } from "@keyway/results.js";
import { batch, computed, effect, signal, untracked } from "@preact/signals";

import { analysis } from "../answers/analysis";
import { preview } from "../answers/repairs";
import { doc } from "../document/history";
import { Cancelled, LONG_SECONDS, messageOf, quick, QUICK_SECONDS, slow } from "../engine/client";
import type { LegalMove, Position } from "../engine/operations";
import { mode } from "../shell/layout";
import { notice } from "../shell/notices";

type Prospect = Winnable["status"] | "searching";

export interface Playing extends Position {
  /** Each with its offset from where its walker stood. */
  made: (LegalMove & { by: Cell })[];
  /** What Take back returns to: the position before the last move, or before a restart. */
  before?: Playing;
  /** Whether the level could be won after none, one, two and so on of the moves. */
  prospects: Prospect[];
}

export const position = signal<Playing | undefined>(undefined);
/** Moves that win from here. It has none while they are looked for, or if there are none. */
export const hint = signal<{ moves?: LegalMove[]; isSearching?: true } | undefined>(undefined);
/** The one that the keys move. */
export const walker = signal(0);
/** The name of one of the game's own moves, which the next direction is for. */
export const chosenMove = signal<string | undefined>(undefined);

/** During a preview, it is the repaired level that is played. */
const played = computed(() => ({ ...doc.value, edits: preview.value?.repair.edits }));
/** A judge's problem may only count what can be reached. */
export const hasGoal = computed(() => {
  const { scene } = analysis.value ?? {};
  return scene?.output === undefined || scene.route !== undefined;
});

/** The rest of the last hint's win, while it is followed. Other wins could lead round in a circle. */
let plan: LegalMove[] = [];
let queue = Promise.resolve();

async function reporting(task: () => Promise<void>): Promise<void> {
  try {
    await task();
  } catch (thrown) {
    if (thrown instanceof Cancelled) return;
    if (!position.peek()) mode.value = "draw";
    notice(messageOf(thrown), "error");
  }
}

/** Asks the slow worker whether the level can still be won. */
export function judgePosition(seconds = LONG_SECONDS): Promise<void> {
  const { saved, made } = position.peek()!;
  const note = (status: Prospect) => {
    const now = position.peek();
    if (now?.made === made) position.value = { ...now, prospects: now.prospects.with(-1, status) };
  };
  note("searching");
  return reporting(async () => note(await slow.call("canWin", played.peek(), saved, seconds)));
}

function show(next: Playing | undefined): void {
  batch(() => {
    position.value = next;
    hint.value = chosenMove.value = undefined;
  });
  const status = next?.prospects.at(-1);
  if (hasGoal.peek() && (status === "unknown" || status === "searching")) void judgePosition();
}

async function goTo(made: Playing["made"], before?: Playing): Promise<void> {
  const asked = played.peek();
  slow.cancel();
  const next = await quick.call("position", asked, made);
  const last = made.at(-1);
  const fits = (key: keyof LegalMove) => String(plan[0]?.[key]) === String(last?.[key]);
  plan = (["to", "how", "walker", "rule"] as const).every(fits) ? plan.slice(1) : [];
  const isOpen = next.won || plan.length > 0 || !hasGoal.peek();
  const status = isOpen ? "found" : await quick.call("canWin", asked, next.saved, QUICK_SECONDS);
  if (played.peek() !== asked || mode.peek() !== "play") return;
  const prospects = [...(before?.prospects.slice(0, made.length) ?? []), status];
  show({ ...next, made, before, prospects });
}

/** Keys may come faster than the engine answers, so each is read against the position it meets. */
function act(task: (now: Playing) => Promise<void> | void): void {
  queue = queue.then(() => reporting(async () => position.peek() && task(position.peek()!)));
}

export const offsetOf = ({ to, walker }: LegalMove, { walkers }: Position): Cell => [
  to[0] - walkers[walker][0],
  to[1] - walkers[walker][1],
];

/** The chosen walker's legal moves. */
export const movesIn = (now: Playing): Playing["made"] =>
  now.moves
    .filter((move) => !now.won && move.walker === walker.value)
    .map((move) => ({ ...move, by: offsetOf(move, now) }));

/** Makes the move that `pick` gives, if it gives one. */
export function makeMove(pick: (moves: Playing["made"]) => Playing["made"][0] | undefined): void {
  act((now) => {
    const move = pick(movesIn(now));
    return move && goTo([...now.made, move], now);
  });
}

export const goBackTo = (count: number) =>
  act((now) => (count < now.made.length ? goTo(now.made.slice(0, count), now) : undefined));

export const takeBack = () =>
  act(({ before }) => {
    slow.cancel();
    plan = [];
    show(before ?? position.peek());
  });

/** Any win will do, so the search is short at first, and longer only if it has seen none. */
export async function askForHint(): Promise<void> {
  await queue;
  const now = position.peek();
  if (!now || now.won || !hasGoal.peek() || hint.peek()) return;
  const waiting = (hint.value = { isSearching: true } as const);
  await reporting(async () => {
    for (let seconds = 0.25; plan.length === 0 && seconds < 100; seconds *= 4) {
      const { route, moves } = await slow.call("winningMoves", played.peek(), now.saved, seconds);
      if (hint.peek() !== waiting) return;
      plan = moves ?? [];
      if (route.limit !== "time") break;
    }
    walker.value = plan[0]?.walker ?? walker.peek();
    hint.value = { moves: plan };
  });
  if (hint.peek() === waiting) hint.value = undefined;
}

export function followPlay(): void {
  effect(() => {
    const isPlaying = mode.value === "play";
    void played.value;
    untracked(() => {
      show(undefined);
      plan = [];
      walker.value = 0;
      if (isPlaying) queue = queue.then(() => reporting(() => goTo([])));
    });
  });
}
