// What the page asks of the engine. These run in a worker.

import type { Engine, Files } from "@keyway/engine.js";
import type { Problem } from "@keyway/index.js";
import type {
  Check,
  Edit,
  LevelInfo,
  Move,
  PlayState,
  Reach,
  Repairs,
  Route,
  Thing,
} from "@keyway/results.js";
import type { PageData } from "@replay/data.d.ts";

import { type Doc, isJudged, rulesPath } from "../document/doc";

/** Browsers allow a module 2 GiB, and the picture needs some of that. */
const SEARCH_MIB = 1024;

export interface Scene extends LevelInfo {
  page: PageData;
  /** Of all the levels in the file. */
  names: string[];

  /** Whether the map shows what is out of reach. */
  isShaded: boolean;
  /** Why there is nothing to ask yet, such as a missing start. */
  invalid?: string;
  check?: Check;
  route?: Route;
  reach?: Reach;
  /** Which of the page's plays is the route. */
  routePlay?: number;
  /** For a judge's input: what is to be printed, or null if a limit came first. */
  output?: string | null;
}

/** A document, as it would be after a repair's edits if there are any. */
export type Edited = Doc & { edits?: Edit[] };

export type LegalMove = Move & Required<Pick<Move, "how" | "walker">>;
export type Position = PlayState & { saved: string; moves: LegalMove[]; page: PageData };

export interface Things {
  /** Those that one selector picks out and one rule matches. `rects` is x, y, width, height, ... */
  things: { selector: string; rule: number | null; rects: number[] }[];
  /** With the keys that a rule of that role may have, parted by spaces. */
  roles: { name: string; keys: string }[];
}

export interface Picked {
  levels: string[];
  skipped: { path: string; why: string }[];
}

const limits = (timeout: number) => ({ timeout, maxMemory: SEARCH_MIB });

export function operationsOn(engine: Engine) {
  function on<Reply>(doc: Edited, operation: string, more: object = {}): Reply {
    const { main: path, format, index, files, rules, edits } = doc;
    const fields = { path, format, index, edits, ...more };
    if (rules.trim() === "") return engine.call(operation, fields, files);
    return engine.call(
      operation,
      { ...fields, rules: rulesPath(doc) },
      { ...files, [rulesPath(doc)]: rules },
    );
  }

  const ask = <Reply>(question: string, doc: Doc, seconds: number, saved?: string) =>
    on<Reply>(doc, "askOnce", { question, saved, query: limits(seconds) });

  return {
    scene: (doc: Edited, seconds: number) => on<Scene>(doc, "scene", { query: limits(seconds) }),

    /** Each level with no question asked. */
    maps: (docs: Doc[]) => docs.map((doc) => on<Scene>(doc, "scene").page.map),

    svg: (doc: Doc, seconds: number) =>
      on<{ picture: string }>(doc, "scene", { query: limits(seconds), picture: true }).picture,

    repairs: (doc: Doc, seconds: number) => ask<{ repair: Repairs }>("repair", doc, seconds).repair,

    /** A text level after the edits, each of which must have a character in its legend. */
    repairedText: (doc: Doc, repair: Edit[]) =>
      on<{ text: string }>(doc, "repairedText", { repair }).text,

    position: (doc: Doc, moves: Move[]) => on<Position>(doc, "position", { moves }),

    canWin: (doc: Doc, saved: string, seconds: number) =>
      ask<{ can_win: Route }>("can_win", doc, seconds, saved).can_win.status,

    /** At a limit, the moves are those of any win that was seen. */
    winningMoves: (doc: Doc, saved: string, seconds: number) =>
      ask<{ route: Route; moves?: LegalMove[] }>("route", doc, seconds, saved),

    /** The map has a copy of the level for each layer, unless the remarks say why not. */
    layers: (doc: Doc, question: "route" | "reach", seconds: number) =>
      on<Scene>(doc, "askOnce", {
        question,
        page: true,
        query: { ...limits(seconds), layers: true },
      }).page,

    items: (doc: Doc) => on<{ items: Thing[] }>(doc, "items").items,

    /** For an editor's map: the selectors, in TOML, of the things that lack a rule. */
    unmatched: (doc: Doc) => on<{ selectors: string[] }>(doc, "unmatched").selectors,

    things: (doc: Doc) => on<Things>(doc, "selected"),

    /** Those of the files in `folder` that `keyway check` would take, and would name as skipped. */
    pick: (folder: string, files: Files) => engine.call<Picked>("pick", { folder }, files),

    /** A file's text, however it was saved; and if it is a level, its format and its rules. */
    inspect: (path: string, files: Files, asLevel?: true) =>
      engine.call<{ text: string; format: string; rules?: string; rulesFile?: string }>(
        "inspect",
        { path, asLevel },
        files,
      ),

    /** The paths of the files that reading the document takes. */
    filesRead: (doc: Doc) => (isJudged(doc) ? [] : on<{ read: string[] }>(doc, "filesRead").read),

    /** Throws if the document cannot be read. */
    validate: (doc: Doc) => on<object>(doc, "validate"),

    starterRules: (doc: Doc) => on<{ rules: string }>(doc, "starterRules").rules,

    problems: () => engine.call<{ problems: Problem[] }>("problems", {}).problems,
  };
}

export type Operations = ReturnType<typeof operationsOn>;
