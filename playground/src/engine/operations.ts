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

export type Position = PlayState & { saved: string; moves: Required<Move>[]; page: PageData };

export interface Hint {
  route: Route;
  move?: Required<Move>;
}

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
  function on<Reply>(doc: Doc, operation: string, more: object = {}): Reply {
    const { main: path, format, index, files, rules } = doc;
    const fields = { path, format, index, ...more };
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
    scene: (doc: Doc, seconds: number, edits?: Edit[]) =>
      on<Scene>(doc, "scene", { query: limits(seconds), edits }),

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

    hint: (doc: Doc, saved: string, seconds: number) => ask<Hint>("route", doc, seconds, saved),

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
