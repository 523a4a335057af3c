// Links and other places, which live in the rules file and not in the level's text.

import type { Cell } from "@keyway/results.js";

import { type Doc, isDrawable, levelText, withLevelText } from "../document/doc";
import { readRules, setRule } from "../document/rules_text";
import { TextGrid } from "./text_grid";

export const sameCell = (a: Cell, b: Cell) => a[0] === b[0] && a[1] === b[1];

/** Removes the links with such an end; or with `onlyLeaving`, the forced ways that leave from one. */
export function withoutLinks(doc: Doc, isEnd: (cell: Cell) => boolean, onlyLeaving = false): Doc {
  const fits = (end: Cell | string) => typeof end !== "string" && isEnd(end);
  const rules = (readRules(doc.rules)?.link ?? []).reduceRight(
    (text, { from, to, both, forced }, index) => {
      const leaves = fits(from) || (fits(to) && (!onlyLeaving || both === true));
      if (!leaves || (onlyLeaving && !forced)) return text;
      const rest = setRule(text, ["link", index]);
      if (!onlyLeaving || !both) return rest;
      const wayBack = fits(from) ? { from: to, to: from } : { from, to };
      return setRule(rest, ["link", readRules(rest)?.link?.length ?? 0], { ...wayBack, forced });
    },
    doc.rules,
  );
  return rules === doc.rules ? doc : { ...doc, rules };
}

export function withLink(doc: Doc, from: Cell, to: Cell, forced: boolean): Doc {
  const { rules } = forced ? withoutLinks(doc, (cell) => sameCell(cell, from), true) : doc;
  const link = forced ? { from, to, forced } : { from, to, both: true };
  return { ...doc, rules: setRule(rules, ["link", readRules(rules)?.link?.length ?? 0], link) };
}

/**
 * If `now` is `old` with one run of strips added or removed, says where each strip went: -1 for
 * one that is gone. Among equal strips, the run is taken to be where the caret is.
 */
function shiftBetween(old: string[], now: string[], caret: number): (index: number) => number {
  const [added, shorter] = [now.length - old.length, Math.min(old.length, now.length)];
  let [same, sameAtEnd] = [0, 0];
  while (same < shorter && old[same] === now[same]) same++;
  while (sameAtEnd < shorter && old.at(-1 - sameAtEnd) === now.at(-1 - sameAtEnd)) sameAtEnd++;
  if (same + sameAtEnd < shorter) return (index) => index;
  const at = Math.min(Math.max(caret + 1 - Math.max(added, 1), shorter - sameAtEnd), same);
  return (index) => (index < at ? index : index + added < at ? -1 : index + added);
}

/** The level as it was typed. The rules' places move with the rows and columns that they are in. */
export function withTypedText(before: Doc, text: string, caret: number): Doc {
  const typed = withLevelText(before, text);
  const { link = [], legend = [], start, to, expect } = readRules(before.rules) ?? {};
  if (!isDrawable(before) || !/\[\s*\d/.test(before.rules)) return typed;
  const [grid, placesIn] = [new TextGrid(typed), before.placesIn ?? levelText(before)!];
  if (grid.isRagged) return { ...typed, placesIn };
  const old = new TextGrid(withLevelText(before, placesIn)).strips();
  const [across, down] = grid
    .strips()
    .map((strips, axis) => shiftBetween(old[axis], strips, grid.cellBefore(caret)[axis]));
  const moved = ([x, y]: Cell): Cell => [across(x), down(y)];
  let { rules } = before;
  const move = (place: unknown, ...path: (string | number)[]) => {
    const next = Array.isArray(place) && moved(place as Cell);
    if (next && !sameCell(next, place as Cell)) rules = setRule(rules, path, next);
  };
  move(start, "start");
  move(to, "to");
  link.forEach((each, index) => move(each.from, "link", index, "from"));
  link.forEach((each, index) => move(each.to, "link", index, "to"));
  legend.forEach((each, index) => move(each.to, "legend", index, "to"));
  if (Array.isArray(expect?.required))
    expect.required.forEach((each, index) => move(each, "expect", "required", index));
  return withoutLinks({ ...typed, rules, placesIn: undefined }, (end) => end.includes(-1));
}
