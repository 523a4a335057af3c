// What the map shows. The drawing itself is the replay page's.

import type { Cell } from "@keyway/results.js";
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Note } from "@replay/data.d.ts";
import { Grid } from "@replay/grid.js";
import { MapView } from "@replay/map_view.js";
import { placeName } from "@replay/places.js";
import { Replay } from "@replay/replay.js";

import { analysis, isStale } from "../answers/analysis";
import { preview } from "../answers/repairs";
import { layers } from "../answers/search";
import { linkStart } from "../draw/paint";
import { roleMarks } from "../files/things";
import { hint, position, walker } from "../play/session";

/** Cells that the page itself points out, ringed and tagged as a finding's are. */
export interface Mark {
  tag: string;
  cells: Cell[];
}

const MARK_COLOUR = "#1f4fc4";

const scene = computed(() => preview.value?.scene ?? analysis.value?.scene);
const page = computed(() => position.value?.page ?? layers.value ?? scene.value?.page);
const shownOpening = computed(
  () => `${analysis.value?.opening} ${analysis.value?.doc.index} ${page.value?.hasLayers}`,
);
export const grid = computed(() => page.value && new Grid(page.value.map));

const lastChosen = signal<Note | undefined>(undefined);
export const chosenNote = computed(() =>
  page.value?.notes.find((note) => note === lastChosen.value),
);

/** The play so far, the search's waves, a chosen finding's play, or the route. */
export const replay = computed(() => {
  const index =
    position.value || layers.value ? 0 : (chosenNote.value?.play ?? scene.value?.routePlay);
  const play = index === undefined ? undefined : page.value?.plays[index];
  return play && new Replay(grid.value!, play);
});
export const step = signal(0);
export const isRunning = signal(false);
/** The cell under the mouse, or that the keys have moved to. */
export const cursor = signal<Cell | undefined>(undefined);

export let view: MapView | undefined;

export function cellOf(index: number): Cell {
  const shown = grid.peek()!;
  return [shown.originX + shown.columnOf(index), shown.originY + shown.rowOf(index)];
}

export function indexOf([x, y]: Cell): number | undefined {
  const shown = grid.peek();
  return shown?.cellAt(x - shown.originX, y - shown.originY);
}

/** As messages and rules files write it. */
export function nameOf(cell: Cell): string {
  const index = indexOf(cell);
  return index === undefined ? cell.join() : placeName(grid.peek()!, index);
}

/** As a rules file gives a place. */
export const placeOf = (cell: Cell) => (grid.peek()!.data.areas.length > 1 ? nameOf(cell) : cell);

/** Once the last edit has its answer, shows its last finding of this kind, if it has one. */
export function showNextFinding(kind: string): void {
  effect(function (this: { dispose(): void }) {
    if (isStale.value) return;
    this.dispose();
    // After the map has taken the new answer, which stops any replay.
    queueMicrotask(() => showNote(page.peek()?.notes.findLast((note) => note.kind === kind)));
  });
}

export function showNote(note: Note | undefined): void {
  lastChosen.value = note;
  if (!note) return;
  view?.viewport.frame([note.cell, ...note.blamed]);
  if (note.play === null) return;
  if (matchMedia("(prefers-reduced-motion)").matches) step.value = replay.peek()!.steps;
  else isRunning.value = true;
}

function marks(): Mark[] {
  const now = position.value;
  if (layers.value) return [];
  if (!now) {
    const edits = preview.value?.repair.edits.map(({ at }) => ({ tag: "✚", cells: [at] }));
    return (
      edits ?? [...roleMarks.value, { tag: "1", cells: linkStart.value ? [linkStart.value] : [] }]
    );
  }
  const move = hint.value?.moves?.[0];
  const chosen = now.walkers.length > 1 ? [now.walkers[walker.value]] : [];
  return [
    { tag: "▶", cells: chosen },
    { tag: "?", cells: move ? [move.to] : [] },
  ];
}

function notesOf({ tag, cells }: Mark): Note[] {
  const [cell, ...also] = cells.flatMap((each) => indexOf(each) ?? []);
  const note = {
    tag,
    tone: "",
    kind: "",
    colour: MARK_COLOUR,
    message: "",
    cell,
    also,
    blamed: [],
    play: null,
  };
  return cell === undefined ? [] : [note];
}

/** Keeps a canvas in step with all of the above. `onCreate` is called once there is a map. */
export function showOn(canvas: HTMLCanvasElement, onCreate: (view: MapView) => void): void {
  let fitted = "";
  effect(() => {
    const [shown, played] = [grid.value, replay.value];
    if (!shown) return;
    untracked(() => {
      if (!view) onCreate((view = new MapView(canvas, shown)));
      if (view.grid === shown) view.replay?.seek(-1);
      else view.setGrid(shown);
      view.replay = played;
      if (fitted !== shownOpening.value) view.viewport.fit();
      fitted = shownOpening.value;
      batch(() => {
        isRunning.value = page.value!.hasLayers && !matchMedia("(prefers-reduced-motion)").matches;
        step.value = position.value ? (played?.steps ?? 0) : 0;
      });
      played?.seek(step.value);
      if (position.value && played) view.viewport.follow(played.positions()[walker.value]);
    });
  });
  effect(() => {
    const [shown, played, at] = [page.value, replay.value, step.value];
    if (!shown || !view) return;
    played?.seek(Math.min(at, played.steps));
    view.markers.notes = [...shown.notes, ...marks().flatMap(notesOf)];
    view.markers.chosenNote = chosenNote.value;
    view.markers.chosenCell = cursor.value && indexOf(cursor.value);
    view.redraw();
  });
}
