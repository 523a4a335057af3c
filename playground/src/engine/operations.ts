// What the page asks of the engine. These run in a worker.

import type { Engine, Files, GameReply, LevelReply } from "@keyway/engine.js";
import type {
  Check,
  Edit,
  Move,
  Problem,
  Reach,
  Repairs,
  Route,
  Winnable,
} from "@keyway/results.js";
import type { PageData } from "@replay/data.d.ts";

import { type Doc, isJudged, rulesPath } from "../document/doc";

/** Browsers allow a module 2 GiB, and the picture needs some of that. */
const SEARCH_MIB = 1024;

export interface Scene {
  page: PageData;
  /** Of all the levels in the file. */
  names: string[];
  warnings: string[];
  doubts: string[];
  kinds: { name: string; spent: boolean }[];
  flags: { name: string; on: boolean }[];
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

export type Position = GameReply & { page: PageData };

export interface Hint {
  status: Route["status"];
  steps: number;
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

function source(doc: Doc): [fields: object, files: Files] {
  const { main, format, rules, files } = doc;
  if (rules.trim() === "") return [{ path: main, format }, files];
  return [
    { path: main, format, rules: rulesPath(doc) },
    { ...files, [rulesPath(doc)]: rules },
  ];
}

const limits = (timeout: number) => ({ timeout, maxMemory: SEARCH_MIB });

export function operationsOn(engine: Engine) {
  /** Reads the document's level, after any edits, for the length of one call. */
  function withLevel<T>(
    doc: Doc,
    use: (level: LevelReply, all: LevelReply[]) => T,
    edits?: Edit[],
  ): T {
    const { levels } = engine.call<{ levels: LevelReply[] }>("open", ...source(doc));
    const made = [...levels];
    try {
      const level = levels[doc.index ?? 0] ?? levels[0];
      if (!edits) return use(level, levels);
      made.push(engine.call("edited", { id: level.id, edits }));
      return use(made[levels.length], levels);
    } finally {
      for (const { id } of made) engine.call("release", { id });
    }
  }

  const onLevel = <T>(doc: Doc, operation: string, fields: object) =>
    withLevel(doc, ({ id }) => engine.call<T>(operation, { ...fields, id }));

  function onFiles<T>(doc: Doc, operation: string, more: object): T {
    const [fields, files] = source(doc);
    return withLevel(doc, ({ id }) => engine.call<T>(operation, { ...fields, ...more, id }, files));
  }

  return {
    scene(doc: Doc, seconds: number, edits?: Edit[]): Scene {
      const query = limits(seconds);
      const judged =
        isJudged(doc) &&
        engine.call<object>(
          "judge",
          { problem: doc.format, query },
          { input: doc.files[doc.main] },
        );
      return withLevel(
        doc,
        ({ id, warnings, doubts }, all) => ({
          ...engine.call<Scene>("drawAnswers", { id, query }),
          ...judged,
          names: all.map(({ name }) => name),
          warnings,
          doubts,
        }),
        edits,
      );
    },

    /** Each level with no question asked. */
    maps: (docs: Doc[]) => docs.map((doc) => onLevel<Scene>(doc, "drawAnswers", {}).page.map),

    svg: (doc: Doc, seconds: number) =>
      onLevel<{ picture: string }>(doc, "drawAnswers", { query: limits(seconds), picture: "svg" })
        .picture,

    repairs: (doc: Doc, seconds: number) =>
      onLevel<{ result: Repairs }>(doc, "ask", { question: "repair", query: limits(seconds) })
        .result,

    /** A text level after the edits, each of which must have a character in its legend. */
    mended: (doc: Doc, edits: Edit[]) => onFiles<{ text: string }>(doc, "mend", { edits }).text,

    position: (doc: Doc, moves: Move[]) => onLevel<Position>(doc, "drawPlay", { moves }),

    canWin: (doc: Doc, saved: string, seconds: number) =>
      onLevel<{ result: Winnable }>(doc, "ask", {
        question: "can_win",
        saved,
        query: limits(seconds),
      }).result.status,

    hint: (doc: Doc, saved: string, seconds: number) =>
      onLevel<Hint>(doc, "hint", { saved, query: limits(seconds) }),

    things: (doc: Doc) => onFiles<Things>(doc, "things", {}),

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
    filesRead: (doc: Doc) =>
      isJudged(doc) ? [] : engine.call<{ read: string[] }>("filesRead", ...source(doc)).read,

    /** Throws if the document cannot be read. */
    validate: (doc: Doc) => withLevel(doc, () => {}),

    starterRules: (doc: Doc) =>
      engine.call<{ rules: string }>("starterRules", ...source(doc)).rules,

    problems: () => engine.call<{ problems: Problem[] }>("problems", {}).problems,
  };
}

export type Operations = ReturnType<typeof operationsOn>;
