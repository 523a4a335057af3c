// Which character stands for a thing in a text level. If none does, the legend gains one.

import type { Doc } from "../document/doc";
import {
  appendRule,
  keepingLetters,
  only,
  readRules,
  type Rules,
  type Table,
} from "../document/rules_text";
import { TextGrid } from "./text_grid";

const BUILT_IN: Record<string, string> = {
  floor: ".",
  wall: "#",
  rock: "*",
  start: "@",
  exit: ">",
  loot: "$",
};
/** Characters that look like what they stand for. */
const SUGGESTED: Record<string, string> = {
  ice: "~",
  crumble: ",",
  hazard: "^",
  switch: "±",
  lever: "/",
  plate: "_",
  gate: "=|!",
  block: "■",
  pit: "○",
  target: "×",
  item: "+",
  door: "&",
};
const ARROWS: Record<string, string> = { north: "↑⇑", east: "→⇒", south: "↓⇓", west: "←⇐" };
const SPARE = "%?:<-()[]{}αβγδεζηθικλμνξπρστφχψωΓΔΘΛΞΠΣΦΨΩ0123456789";

export const charactersOf = ({ char }: Table) => (typeof char === "string" ? [...char] : []);

export const meaningOf = (rule: Table) => only(rule, (key) => key !== "char" && key !== "optional");

/** The same text for rules that mean the same. */
export function canonical(rule: Table): string {
  const pairs = Object.entries(meaningOf(rule));
  return JSON.stringify(
    pairs.sort(([a], [b]) => a.localeCompare(b)).map(([key, value]) => [key, [value].flat()]),
  );
}

/** What the default legend, which comes after the file's own, has for this thing. */
function builtIn(
  meaning: Table,
  { legend = [], letters = legend.length === 0 }: Rules,
): string | undefined {
  const { is, item } = meaning as { is: string; item?: string };
  if (Object.keys(meaning).length === 1) return BUILT_IN[is];
  if (!letters || Object.keys(meaning).length > 2 || !/^[a-z]$/.test(item ?? "")) return undefined;
  return is === "item" ? item : is === "door" ? item!.toUpperCase() : undefined;
}

/** Every character that means just this, the legend's own first. */
export function charactersMeaning(doc: Doc, meaning: Table): string[] {
  const rules = readRules(doc.rules) ?? {};
  const meanings = new Map<string, string>();
  for (const rule of rules.legend ?? []) {
    for (const each of charactersOf(rule))
      if (!meanings.has(each)) meanings.set(each, canonical(rule));
  }
  const standard = builtIn(meaning, rules);
  if (standard && !meanings.has(standard)) meanings.set(standard, canonical(meaning));
  // A space at the end of a row would be trimmed away, so it comes last.
  const found = [...meanings.keys()].filter((each) => meanings.get(each) === canonical(meaning));
  return found.sort((a, b) => Number(a === " ") - Number(b === " "));
}

export function characterFor(doc: Doc, rule: Table): { doc: Doc; character: string } {
  const meaning = meaningOf(rule);
  const known = charactersMeaning(doc, meaning).find((each) => each !== " ");
  if (known) return { doc, character: known };

  const {
    is,
    cost = "",
    direction = "",
  } = meaning as { is: string; cost?: number; direction?: string };
  const { legend = [] } = readRules(doc.rules) ?? {};
  const grid = new TextGrid(doc);
  const taken = new Set(legend.flatMap(charactersOf));
  const isFree = (each: string) => !taken.has(each) && !grid.has(each);
  const liked = [
    builtIn(meaning, { letters: true }),
    cost,
    ARROWS[direction]?.[Number(is === "conveyor")],
    SUGGESTED[is],
  ];
  let character = [...liked.join(""), ...SPARE].find(isFree);
  for (let code = 0xac00; character === undefined; code++)
    character = [String.fromCodePoint(code)].find(isFree);

  // Optional, so that rubbing out the last such cell brings no warning.
  const added = { char: character, ...meaning, optional: true };
  return { doc: { ...doc, rules: appendRule(keepingLetters(doc.rules), added) }, character };
}
