// What is being worked on. A document is never changed: an edit makes a new one.

import type { Table } from "./rules_text";

export interface Doc {
  /** The level's own file, and those that it refers to, by path. */
  readonly files: Readonly<Record<string, string | Uint8Array>>;
  /** The path of the level's own file. */
  readonly main: string;
  /** "text", "movingai", "sokoban", "tiled", "ldtk", "csv", or the name of a judge's problem. */
  readonly format: string;
  /** Which of the file's levels, or which case of a judge's input, from 0. */
  readonly index?: number;
  /** The rules file, in TOML. Empty if there is none. */
  readonly rules: string;
  /** Its path, if it came from a folder's `keyway.toml`. */
  readonly rulesFile?: string;
  /** What controls took out of the rules, so that they can put it back. No link carries it. */
  readonly removed?: Table;
  /** While the text's rows differ in length: the text that the rules' places still refer to. */
  readonly placesIn?: string;
}

export function textDoc(text: string, rules = "", main = "level.txt"): Doc {
  return { files: { [main]: text }, main, format: "text", rules };
}

/** The level's own file, if it is held as text. Only then does the text view show it. */
export function levelText(doc: Doc): string | undefined {
  const file = doc.files[doc.main];
  return typeof file === "string" ? file : undefined;
}

export function withLevelText(doc: Doc, text: string): Doc {
  return { ...doc, files: { ...doc.files, [doc.main]: text } };
}

/** Any level is shown, checked and played, but only a text level is drawn on. */
export function isDrawable(doc: Doc): boolean {
  return doc.format === "text" && levelText(doc) !== undefined;
}

export function isJudged(doc: Doc): boolean {
  return !["text", "movingai", "sokoban", "tiled", "ldtk", "csv"].includes(doc.format);
}

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const withoutExtension = (path: string) => path.replace(/(?<=[^/])\.[^./]*$/, "");

/** By default, where the command line first looks for a level's rules. */
export function rulesPath({ main, rulesFile }: Doc): string {
  return rulesFile ?? `${withoutExtension(main)}.keyway.toml`;
}
