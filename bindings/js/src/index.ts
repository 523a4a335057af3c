import { compile } from "./compile.js";
import { Engine, type Files, type LevelReply } from "./engine.js";
import { InputError } from "./errors.js";
import { Level } from "./level.js";
import type { Problem } from "./results.js";

export type { Files } from "./engine.js";
export { InputError, QueryError } from "./errors.js";
export type { Level, PicturedQuery, Place, Play, Query, RepairQuery } from "./level.js";
export type * from "./results.js";

export interface LoadOptions {
  /** "text", "movingai", "sokoban", "tiled", "ldtk", "csv" or a judge problem. */
  format?: string;
  /** A path. By default `<stem>.keyway.toml`, else the nearest `keyway.toml` at or above. */
  rules?: string;
  /** Reads only the level of this name. */
  level?: string;
}

/** One instance of the engine. Its calls block, so a page should make them in a worker. */
export interface Keyway {
  /** Reads one level. `rules` is the text of a rules file. */
  parse(text: string | Uint8Array, options?: { rules?: string; format?: string }): Level;
  /** Reads the levels of one of `files`, or the cases of a judge's input. */
  load(path: string, files: Files, options?: LoadOptions): Level[];
  /** What a judge wants printed for this input. */
  judge(problem: string, input: string | Uint8Array): string;
  problems(): Problem[];
}

function refuseOthers(options: object, ...known: string[]): void {
  const other = Object.keys(options).find((name) => !known.includes(name));
  if (other) throw new TypeError(`there is no option \`${other}\`; there are ${known.join(", ")}`);
}

/** Starts the engine. By default its WebAssembly is read from beside this file. */
export async function init(wasm?: WebAssembly.Module): Promise<Keyway> {
  const engine = await Engine.start(wasm ?? (await compile()));

  function load(path: string, files: Files, options: LoadOptions = {}): Level[] {
    refuseOthers(options, "format", "rules", "level");
    const { levels } = engine.call<{ levels: LevelReply[] }>("open", { ...options, path }, files);
    return levels.map((level) => new Level(engine, level));
  }

  return {
    load,
    parse(text, options = {}) {
      refuseOthers(options, "format", "rules");
      const { rules, format } = options;
      const files = { "<text>": text, "<rules>": rules ?? "" };
      const levels = load("<text>", files, { format, rules: rules ? "<rules>" : undefined });
      if (levels.length === 1) return levels[0];
      throw new InputError(`<text>: it holds ${levels.length} levels; use load to get each`);
    },
    judge(problem, input) {
      const { output } = engine.call<{ output: string | null }>("judge", { problem }, { input });
      if (output === null) throw new RangeError("unknown: the search hit its memory limit");
      return output;
    },
    problems: () => engine.call<{ problems: Problem[] }>("problems", {}).problems,
  };
}
