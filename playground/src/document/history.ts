// The current document, with undo and redo.

import { computed, signal } from "@preact/signals";

import type { Doc } from "./doc";
import { firstLevel } from "./first_level";

const MOST_STEPS = 200;

interface Step {
  doc: Doc;
  /** Counts up with each document opened. The edits of one share its number. */
  opening: number;
  /** It was made by a control, not typed, so it is taken back if the engine cannot read it. */
  isTentative?: boolean;
}

const history = signal<{ past: Step[]; present: Step; future: Step[] }>({
  past: [],
  present: { doc: firstLevel, opening: 0 },
  future: [],
});
let openings = 0;
let lastGroup: unknown;

export const doc = computed(() => history.value.present.doc);
/** Changes when another document is shown, and not when this one is edited. */
export const opening = computed(() => history.value.present.opening);
/** By opening, the latest version that the engine could read. */
export const readable = new Map<number, Doc>();
export const canUndo = computed(() => history.value.past.length > 0);
export const canRedo = computed(() => history.value.future.length > 0);

function push(step: Step, group?: unknown): void {
  const { past, present } = history.peek();
  const continues = group !== undefined && group === lastGroup;
  lastGroup = group;
  history.value = {
    past: continues ? past : [...past, present].slice(-MOST_STEPS),
    present: step,
    future: [],
  };
}

/** Edits in a row with the same `group`, such as the cells of one stroke, are undone together. */
export function editDoc(next: Doc, group?: unknown, isTentative = false): void {
  if (next !== doc.peek()) push({ doc: next, opening: opening.peek(), isTentative }, group);
}

/**
 * For a document that cannot be read. Returns true if it was tentative, and so has been dropped.
 * Otherwise it sees that Undo leads to a version that can be read, even after a reload.
 */
export function refusePresent(): boolean {
  const { past, present, future } = history.peek();
  const [previous, good] = [past.at(-1), readable.get(present.opening)];
  if (present.isTentative && previous) {
    lastGroup = undefined;
    history.value = { past: past.slice(0, -1), present: previous, future };
    return true;
  }
  if (good && previous?.opening !== present.opening)
    history.value = { past: [...past, { doc: good, opening: present.opening }], present, future };
  return false;
}

/** Shows another document. Undo brings the old one back. `prepare` is first told its number. */
export function openDoc(next: Doc, prepare?: (opening: number) => void): void {
  openings++;
  prepare?.(openings);
  push({ doc: next, opening: openings });
}

/** Shows a document with no history before it, as when the page loads. */
export function startWith(first: Doc, prepare?: (opening: number) => void): void {
  openings++;
  prepare?.(openings);
  history.value = { past: [], present: { doc: first, opening: openings }, future: [] };
}

export function undo(): void {
  const { past, present, future } = history.peek();
  const previous = past.at(-1);
  if (!previous) return;
  lastGroup = undefined;
  history.value = { past: past.slice(0, -1), present: previous, future: [present, ...future] };
}

export function redo(): void {
  const { past, present, future } = history.peek();
  if (future.length === 0) return;
  lastGroup = undefined;
  history.value = { past: [...past, present], present: future[0], future: future.slice(1) };
}
