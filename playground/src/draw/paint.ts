// Strokes and resizing, as changes to a text level and its rules.

import type { Cell } from "@keyway/results.js";
import { effect, signal } from "@preact/signals";

import type { Doc } from "../document/doc";
import { doc, editDoc } from "../document/history";
import { readRules, setRule, type Value } from "../document/rules_text";
import { messages } from "../shell/language";
import { notice } from "../shell/notices";
import { brush, brushDrags, brushes, type Variants, variants } from "./brushes";
import { characterFor, charactersMeaning } from "./legend";
import { sameCell, withLink, withoutLinks } from "./links";
import { TextGrid } from "./text_grid";

const t = messages(
  { badRules: "Fix the rules' text first, or undo: it cannot be read." },
  { badRules: "규칙 텍스트를 읽을 수 없습니다. 먼저 고치거나 실행을 취소하세요." },
);

/** The first end of a link that is being drawn. */
export const linkStart = signal<Cell | undefined>(undefined);

effect(() => {
  void [brush.value, doc.value];
  linkStart.value = undefined;
});

/** A start takes the place of all others, and a walker joins them. */
function readyForStart(before: Doc, name: "start" | "walker"): Doc {
  const start = name === "walker" ? "all" : undefined;
  const ready =
    readRules(before.rules)?.start === start
      ? before
      : { ...before, rules: setRule(before.rules, ["start"], start) };
  if (name === "walker") return ready;
  const floor = characterFor(ready, { is: "floor" });
  const grid = new TextGrid(floor.doc);
  for (const each of charactersMeaning(ready, { is: "start" }))
    grid.replaceAll(each, floor.character);
  return grid.toDoc();
}

/** For a link, `cells` are its two ends. */
export function painted(before: Doc, name: string, chosen: Variants, cells: Cell[]): Doc {
  const meaning = brushes[name]?.meaning;
  if (brushes[name] && !meaning) return withLink(before, cells[0], cells[1], name === "teleporter");
  let ready = name === "start" || name === "walker" ? readyForStart(before, name) : before;
  if (name === "floor" || name === "rock") {
    ready = withoutLinks(ready, (end) => cells.some((cell) => sameCell(cell, end)));
  }
  const { doc: withRule, character } = meaning
    ? characterFor(ready, meaning(chosen))
    : { doc: ready, character: name };
  const grid = new TextGrid(withRule);
  for (const cell of name === "start" ? cells.slice(-1) : cells) grid.set(cell, character);
  return grid.toDoc();
}

/** A control's edit. It is refused if the rules cannot be read before it, or the level after it. */
export function change(edit: (before: Doc) => Doc, group?: unknown): void {
  if (readRules(doc.peek().rules)) editDoc(edit(doc.peek()), group, true);
  else notice(t().badRules, "error");
}

export const changeRule = (path: (string | number)[], value?: Value) =>
  change((before) => ({ ...before, rules: setRule(before.rules, path, value) }));

/** Sets a top-level key; or with no value, puts back what the last such setting replaced. */
export function overrideRule(key: "start" | "to", value?: Value): void {
  change((before) => ({
    ...before,
    rules: setRule(before.rules, [key], value ?? before.removed?.[key]),
    removed: { ...before.removed, [key]: value && readRules(before.rules)![key] },
  }));
}

/** Uses the chosen brush. The calls of one `stroke` are undone together. */
export function paint(cells: Cell[], stroke: unknown): void {
  const name = brush.peek();
  if (!name || cells.length === 0) return;
  if (brushDrags.peek())
    return change((before) => painted(before, name, variants.peek(), cells), stroke);
  const from = linkStart.peek();
  linkStart.value = from ? undefined : cells[0];
  if (from && !sameCell(from, cells[0]))
    change((before) => painted(before, name, variants.peek(), [from, cells[0]]));
}

export function resize(width: number, height: number): void {
  change((before) => {
    const floor = characterFor(
      withoutLinks(before, ([x, y]) => x >= width || y >= height),
      { is: "floor" },
    );
    const grid = new TextGrid(floor.doc);
    grid.resize(width, height, floor.character);
    return grid.toDoc();
  });
}
