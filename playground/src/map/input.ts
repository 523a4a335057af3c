// The mouse, touch and keys on the map, sent to whichever part of the page is in use.

import type { Cell } from "@keyway/results.js";
import { listenToGestures } from "@replay/gestures.js";
import type { MapView } from "@replay/map_view.js";

import { toggleRequired } from "../answers/expectations";
import { isDrawable } from "../document/doc";
import { doc, redo, undo } from "../document/history";
import { brush, brushDrags } from "../draw/brushes";
import { paint } from "../draw/paint";
import { pointAt } from "../files/things";
import { ARROW_STEPS, playKey, tapCell } from "../play/controls";
import { takeBack } from "../play/session";
import { openDialog } from "../shell/dialog";
import { focusMap, mode, tab } from "../shell/layout";
import { cellOf, cursor, grid, indexOf, view } from "./view";

type Spot = [number, number];

export const ZOOM = 1.5;

/** Changes with each press, so that one stroke is undone as a whole. */
let stroke = {};

export const isDrawing = () =>
  mode.value === "draw" &&
  tab.value !== "roles" &&
  isDrawable(doc.value) &&
  brush.value !== undefined;

function choose(cell: Cell): void {
  if (mode.value === "play") return tapCell(cell);
  cursor.value = cell;
  if (mode.value === "search") return;
  if (!isDrawing()) pointAt(cell);
  else if (brush.peek() === "require") void toggleRequired(cell);
  else paint([cell], stroke);
}

export function listenToPointer({ viewport }: MapView): void {
  function cellUnder([x, y]: Spot): Cell | undefined {
    const index = viewport.cellAt(x, y);
    return index === undefined ? undefined : cellOf(index);
  }

  /** A fast drag skips cells between two events. */
  function cellsAlong([x0, y0]: Spot, [x1, y1]: Spot): Cell[] {
    const count = Math.ceil((2 * Math.hypot(x1 - x0, y1 - y0)) / viewport.scale);
    const spots = Array.from({ length: count + 1 }, (_, at): Spot => [
      x0 + ((x1 - x0) * at) / count,
      y0 + ((y1 - y0) * at) / count,
    ]);
    return spots.map(cellUnder).filter((cell) => cell !== undefined);
  }

  viewport.canvas.addEventListener("pointerdown", () => (stroke = {}));
  viewport.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  listenToGestures(viewport, {
    onHover(spot) {
      const cell = spot && cellUnder(spot);
      if (
        String(cell) !== String(cursor.peek()) &&
        (spot || !viewport.canvas.matches(":focus-visible"))
      )
        cursor.value = cell;
    },
    onTap(spot) {
      const cell = cellUnder(spot);
      if (cell) choose(cell);
    },
    onDrag(from, to) {
      if (!isDrawing() || !brushDrags.peek()) return false;
      paint(cellsAlong(from, to), stroke);
      return true;
    },
  });
}

function moveCursor([dx, dy]: Cell, draws: boolean): void {
  const { columns, rows } = grid.peek()!;
  const old = cursor.peek();
  if (!old || indexOf(old) === undefined) {
    cursor.value = cellOf((rows >> 1) * columns + (columns >> 1));
    return;
  }
  const next = indexOf([old[0] + dx, old[1] + dy]);
  if (next === undefined) return;
  cursor.value = cellOf(next);
  view?.viewport.follow(next);
  if (draws && isDrawing() && brushDrags.peek()) paint([old, cellOf(next)], stroke);
}

/** For the map itself. */
export function onMapKey(event: KeyboardEvent): void {
  if (!view || event.ctrlKey || event.metaKey || event.altKey) return;
  const { key, shiftKey } = event;
  const [direction, at] = [ARROW_STEPS[key], cursor.peek()];
  if (!shiftKey || key === "Shift") stroke = {};
  if (key === "+" || key === "=") view.viewport.zoom(ZOOM);
  else if (key === "-") view.viewport.zoom(1 / ZOOM);
  else if (key === "0") view.viewport.fit();
  else if (mode.value === "play") return;
  else if (direction) moveCursor(direction, shiftKey);
  else if ((key === " " || key === "Enter") && at) choose(at);
  else return;
  event.preventDefault();
}

/** For the whole page. Fields have no history of their own, since each shows the document. */
export function listenToShortcuts(): void {
  document.addEventListener("keydown", (event) => {
    const { target, key, code, shiftKey } = event;
    if (openDialog.peek() || event.altKey) return;
    const isPlaying = mode.peek() === "play";
    if (!event.ctrlKey && !event.metaKey) {
      if (!isPlaying || !playKey(event)) return;
      focusMap();
      return event.preventDefault();
    }
    // A layout without Latin letters has its shortcuts where the American one does.
    const letter = (/^[ -~]$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
    if (letter !== "z" && letter !== "y") return;
    event.preventDefault();
    if (target instanceof HTMLInputElement) {
      // What has been typed there becomes an edit, and so it is what is undone.
      target.blur();
      target.focus();
    }
    if (letter === "z" && !shiftKey) (isPlaying ? takeBack : undo)();
    else if (!isPlaying) redo();
  });
}
