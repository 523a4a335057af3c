// The things in a designer's file, by where they are, while their roles are being given.

import type { Cell } from "@keyway/results.js";
import { computed, effect, signal } from "@preact/signals";

import { type Doc, isDrawable, isJudged } from "../document/doc";
import { doc, opening } from "../document/history";
import { readRules } from "../document/rules_text";
import { quick } from "../engine/client";
import type { Things } from "../engine/operations";
import type { Mark } from "../map/view";
import { tab } from "../shell/layout";

export type Thing = Things["things"][number];

/** More rings than this would bury the map. */
const MOST_MARKED = 400;

/** With the document that they are of. */
export const things = signal<(Things & { doc: Doc }) | undefined>(undefined);
export const pointed = signal<Cell | undefined>(undefined);
/** Those whose rule is being looked at. */
export const highlighted = signal<Thing[]>([]);

effect(() => {
  void opening.value;
  things.value = pointed.value = undefined;
});

effect(() => {
  const asked = doc.value;
  highlighted.value = [];
  if (tab.value !== "roles") return;
  // If the level cannot be read, the verdict says why.
  quick.call("things", asked).then(
    (found) => doc.peek() === asked && (things.value = { ...found, doc: asked }),
    () => {},
  );
});

export function covers({ rects }: Thing, [x, y]: Cell): boolean {
  for (let at = 0; at < rects.length; at += 4) {
    const [dx, dy] = [x - rects[at], y - rects[at + 1]];
    if (dx >= 0 && dy >= 0 && dx < rects[at + 2] && dy < rects[at + 3]) return true;
  }
  return false;
}

/** The keys that a rule with these roles may have, besides those that any rule may. */
export const keysOf = (roles: Things["roles"], is: unknown) =>
  roles.flatMap(({ name, keys }) => ([is].flat().includes(name) && keys ? keys.split(" ") : []));

function cellsOf({ rects }: Thing): Cell[] {
  const cells: Cell[] = [];
  for (let at = 0; at < rects.length && cells.length < MOST_MARKED; at += 4) {
    const [x, y, width, height] = rects.slice(at, at + 4);
    for (let each = 0; each < Math.min(width * height, MOST_MARKED); each++) {
      cells.push([x + (each % width), y + Math.floor(each / width)]);
    }
  }
  return cells;
}

/** A thing with no role yet is not drawn, so it is ringed. */
export const roleMarks = computed((): Mark[] => {
  if (tab.value !== "roles" || !things.value) return [];
  const legend = readRules(things.value.doc.rules)?.legend ?? [];
  const undecided = things.value.things.filter(
    ({ rule }) => rule !== null && legend[rule].is === "undecided",
  );
  const here = { tag: "•", cells: pointed.value ? [pointed.value] : [] };
  if (highlighted.value.length > 0)
    return [here, { tag: "=", cells: highlighted.value.flatMap(cellsOf) }];
  return [here, ...undecided.map((thing) => ({ tag: "?", cells: cellsOf(thing) }))];
});

export function pointAt(cell: Cell): void {
  pointed.value = cell;
  if (!isDrawable(doc.peek()) && !isJudged(doc.peek())) tab.value = "roles";
}
