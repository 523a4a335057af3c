// The engine's answers for the document, kept in step with it.

import { computed, effect, signal, untracked } from "@preact/signals";

import type { Doc } from "../document/doc";
import { doc, opening } from "../document/history";
import { Cancelled, LONG_SECONDS, messageOf, quick, QUICK_SECONDS, slow } from "../engine/client";
import type { Scene } from "../engine/operations";

export interface Analysis {
  doc: Doc;
  opening: number;
  /** After a fault, the last one that could be drawn. */
  scene?: Scene;
  fault?: string;
  /** The limit that each search had. */
  seconds: number;
  /** The limit of a longer search that is under way. */
  searching?: number;
}

export const analysis = signal<Analysis | undefined>(undefined);
/** The answers are for an earlier edit. */
export const isStale = computed(() => analysis.value?.doc !== doc.value);

/** Whether a longer search could say more. */
export function isUndecided({ check, route, reach, output }: Scene): boolean {
  return (
    output === null ||
    [check, route, reach].some((each) => (each?.assumed ?? each?.status) === "unknown")
  );
}

export async function searchLonger(seconds: number): Promise<void> {
  const before = analysis.peek()!;
  const during = { ...before, searching: seconds };
  slow.cancel();
  analysis.value = during;
  let after = { ...before, searching: undefined };
  try {
    after = { ...after, seconds, scene: await slow.call("scene", before.doc, seconds) };
  } catch (thrown) {
    if (!(thrown instanceof Cancelled)) after.fault = messageOf(thrown);
  }
  if (analysis.peek() === during) analysis.value = after;
}

async function analyse(asked: Doc, opened: number): Promise<Analysis> {
  const about = { doc: asked, opening: opened, seconds: QUICK_SECONDS };
  try {
    return { ...about, scene: await quick.call("scene", asked, QUICK_SECONDS) };
  } catch (thrown) {
    const last = analysis.peek();
    return {
      ...about,
      fault: messageOf(thrown),
      scene: last?.opening === opened ? last.scene : undefined,
    };
  }
}

let isCatchingUp = false;

/** Edits that come while the engine is busy are answered together. */
async function catchUp(): Promise<void> {
  slow.cancel();
  if (isCatchingUp) return;
  isCatchingUp = true;
  do analysis.value = await analyse(doc.peek(), opening.peek());
  while (isStale.peek());
  isCatchingUp = false;
  const { scene, fault } = analysis.peek()!;
  if (!scene || fault || scene.invalid) return;
  if (isUndecided(scene) || (!scene.isShaded && (scene.check ?? scene.route)))
    await searchLonger(LONG_SECONDS);
}

export function followEdits(): void {
  effect(() => {
    void doc.value;
    void untracked(catchUp);
  });
}
