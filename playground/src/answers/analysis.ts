// The engine's answers for the document, kept in step with it.

import { computed, effect, signal, untracked } from "@preact/signals";

import type { Doc } from "../document/doc";
import { doc, opening, readable, refusePresent } from "../document/history";
import {
  Cancelled,
  EngineFault,
  LONG_SECONDS,
  messageOf,
  quick,
  QUICK_SECONDS,
  slow,
} from "../engine/client";
import type { Scene } from "../engine/operations";
import { messages } from "../shell/language";
import { notice } from "../shell/notices";

const t = messages(
  { refused: "That was not done, since the level could not be read with it." },
  { refused: "레벨을 읽을 수 없게 되어 적용하지 않았습니다." },
);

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

async function analyse(asked: Doc, opened: number): Promise<Analysis | undefined> {
  const about = { doc: asked, opening: opened, seconds: QUICK_SECONDS };
  const draw = (version: Doc) => quick.call("scene", version, QUICK_SECONDS);
  try {
    const scene = await draw(asked);
    readable.set(opened, asked);
    return { ...about, scene };
  } catch (thrown) {
    const [last, good, fault] = [analysis.peek(), readable.get(opened), messageOf(thrown)];
    if (asked !== doc.peek()) return last;
    if (thrown instanceof EngineFault && refusePresent()) {
      notice(`${t().refused}\n${fault}`, "error");
      return last;
    }
    const scene = last?.opening === opened ? last.scene : good && draw(good).catch(() => undefined);
    return { ...about, fault, scene: await scene };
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
