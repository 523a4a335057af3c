import { compile } from "./compile.js";
import { Engine, type Files } from "./engine.js";
import { Level, type LevelReply } from "./level.js";
import type { Edit } from "./results.js";

export { type Files, InputError, QueryError } from "./engine.js";
export type {
  Check,
  DistanceMap,
  Distances,
  Level,
  Pictured,
  Play,
  Query,
  Reach,
  Repairs,
  Route,
} from "./level.js";
export type { Query as PicturedQuery, Query as RepairQuery } from "./level.js";
export type * from "./results.js";

export interface Problem {
  /** Such as `boj-2206`. */
  name: string;
  title: string;
}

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
  /** Row by row: 0 for floor, 1 for wall and 2 for rock. `edits` add the start and all else. */
  fromArray(
    terrain: ArrayLike<number>,
    width: number,
    options?: { costs?: ArrayLike<number>; edits?: Edit[] },
  ): Level;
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

  return {
    parse(text, options = {}) {
      refuseOthers(options, "format", "rules");
      return new Level(engine, engine.call("parse", options, { text }));
    },
    load(path, files, options = {}) {
      refuseOthers(options, "format", "rules", "level");
      const { levels } = engine.call<{ levels: LevelReply[] }>("open", { ...options, path }, files);
      return levels.map((level) => new Level(engine, level));
    },
    fromArray(cells, width, options = {}) {
      refuseOthers(options, "costs", "edits");
      // Narrowing to a byte would hide a wrong number.
      const terrain =
        cells instanceof Uint8Array
          ? cells
          : Uint8Array.from(cells, (cell) => (cell === 0 || cell === 1 || cell === 2 ? cell : 255));
      const costs = new Uint8Array(new Float64Array(options.costs ?? []).buffer);
      return new Level(
        engine,
        engine.call("fromArray", { width, edits: options.edits }, { terrain, costs }),
      );
    },
    judge(problem, input) {
      const { output } = engine.call<{ output: string | null }>("judge", { problem }, { input });
      if (output === null) throw new RangeError("unknown: the search hit its memory limit");
      return output;
    },
    problems: () => engine.call<{ problems: Problem[] }>("problems", {}).problems,
  };
}
