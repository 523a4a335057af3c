import type { Engine, GameReply, LevelReply } from "./engine.js";
import type {
  Bounds,
  Cell,
  Check,
  Distances,
  Edit,
  EditKind,
  Move,
  Reach,
  Repairs,
  Route,
  Winnable,
} from "./results.js";

/** A cell, or the name of a thing in an editor's map. */
export type Place = Cell | string;

/** What is left out is as the level's rules have it. */
export interface Query {
  /** Also "outside", or "all" for a walker on each start. */
  from?: Place;
  /** Any of several will do. By default, any exit. */
  to?: Place | Place[];
  breaks?: number;
  /** Held at the start. */
  keys?: Record<string, number>;
  collect?: "none" | "keys" | "loot" | "all";
  minimize?: "cost" | "steps" | "moves" | "pushes" | "breaks";
  /** Rock, for this query alone. */
  blocked?: Cell[];
  extraCosts?: { at: Cell; cost: number }[];
  /** An impossible route leads as near the goal as it can. */
  nearest?: boolean;
  /** `distances` leaves out the cells that cost more. */
  radius?: number;
  /** False gives the status and counts alone, sooner. */
  details?: boolean;
  /** In seconds. Past this or the next two, the status is `unknown`. */
  timeout?: number;
  /** In MiB. */
  maxMemory?: number;
  maxWork?: number;
}

export interface PicturedQuery extends Query {
  /** Adds an SVG file, or a page that replays the answer, to the result. */
  picture?: "svg" | "html";
}

export interface RepairQuery extends PicturedQuery {
  /** The most that one repair may have; by default 2. */
  edits?: number;
  only?: EditKind[];
}

const forgotten = new FinalizationRegistry<() => void>((release) => release());
const releaser = (engine: Engine, id: number) => () => void engine.call("release", { id });

function distancesOf(level: Level, fields: object): Distances {
  type Reply = { result: Winnable; bounds: Bounds; steps: number[]; costs: number[] };
  const { result, bounds, steps, costs } = level.call<Reply>("ask", {
    question: "distances",
    ...fields,
  });
  const exact = costs.length > 0 ? Float64Array.from(costs) : null;
  return { ...result, bounds, steps: Int32Array.from(steps), costs: exact };
}

/** A grid and the things on it. It never changes. */
export class Level {
  /** Which of its file's levels it is, if there are several. */
  readonly name: string;
  readonly bounds: Bounds;
  /** From reading its files, of things that cannot change an answer. */
  readonly warnings: string[];
  /** What its files leave open, and how to settle it. With any, every status is `unknown`. */
  readonly doubts: string[];
  readonly #engine: Engine;
  readonly #id: number;

  /** @internal */
  constructor(engine: Engine, { id, name, bounds, warnings, doubts }: LevelReply) {
    this.#engine = engine;
    this.#id = id;
    this.name = name;
    this.bounds = bounds;
    this.warnings = warnings;
    this.doubts = doubts;
    forgotten.register(this, releaser(engine, id));
  }

  /** A best play that meets the goal. */
  route(query: PicturedQuery = {}): Route {
    return this.#askWithPicture("route", query);
  }

  /** What some play gets to, and why not the rest. */
  reach(query: PicturedQuery = {}): Reach {
    return this.#askWithPicture("reach", query);
  }

  /** Whether the level can be finished, and whether it can strand the player. */
  check(query: PicturedQuery = {}): Check {
    return this.#askWithPicture("check", query);
  }

  /** The fewest edits after which `check` says `ok`. */
  repair({ edits, only, ...query }: RepairQuery = {}): Repairs {
    return this.#askWithPicture("repair", query, { edits, only });
  }

  canWin(query: Query = {}): Winnable {
    return this.call<{ result: Winnable }>("ask", { question: "can_win", query }).result;
  }

  /** The way from every cell to the nearest goal, for what is held at the start. */
  distances(query: Query = {}): Distances {
    return distancesOf(this, { query });
  }

  edited(edits: Edit[]): Level {
    return new Level(this.#engine, this.call("edited", { edits }));
  }

  /** Begins a play, or goes on with one that `Play.save` wrote. */
  play(query: Query = {}, saved?: string): Play {
    return new Play(this, query, saved);
  }

  /** Frees its memory now. Garbage collection does too, but only between turns of the event loop. */
  free(): void {
    this.call("release", {});
  }

  /** @internal */
  call<Reply>(operation: string, fields: object): Reply {
    return this.#engine.call(operation, { ...fields, id: this.#id });
  }

  #askWithPicture<Result>(
    question: string,
    { picture, ...query }: PicturedQuery,
    more = {},
  ): Result {
    const reply = this.call<{ result: Result; picture?: string }>("ask", {
      question,
      query,
      picture,
      ...more,
    });
    return picture ? { ...reply.result, picture: reply.picture } : reply.result;
  }
}

/**
 * A level being played under Keyway's rules. Its questions are asked of the world as it is now.
 * With `from` they are for another walker, such as a monster, who holds only the `keys` and
 * `breaks` given. Without `from`, any `keys` or `breaks` given take the place of the player's own.
 */
export class Play {
  readonly #level: Level;
  readonly #query: Query;
  #now: GameReply;

  /** @internal */
  constructor(level: Level, query: Query, saved?: string) {
    this.#level = level;
    this.#query = query;
    this.#now = level.call("play", { begun: query, saved });
  }

  get walkers(): Cell[] {
    return this.#now.walkers;
  }

  get held(): Record<string, number> {
    return this.#now.held;
  }

  get won(): boolean {
    return this.#now.won;
  }

  /** Every move that the rules allow. */
  get moves(): Required<Move>[] {
    return this.#now.moves;
  }

  /** The result has the steps that the move forced; or is `impossible`, with nothing changed. */
  apply(move: Move): Route {
    const fields = { begun: this.#query, saved: this.save(), move };
    const reply = this.#level.call<GameReply & { result: Route }>("play", fields);
    this.#now = reply;
    return reply.result;
  }

  /** A best way on from here. */
  route(query: Query = {}): Route {
    return this.#ask("route", query);
  }

  canWin(query: Query = {}): Winnable {
    return this.#ask("can_win", query);
  }

  distances(query: Query = {}): Distances {
    return distancesOf(this.#level, { query, begun: this.#query, saved: this.save() });
  }

  /** Versioned text, for `Level.play`. */
  save(): string {
    return this.#now.saved;
  }

  #ask<Result>(question: string, query: Query): Result {
    const fields = { question, query, begun: this.#query, saved: this.save() };
    return this.#level.call<{ result: Result }>("ask", fields).result;
  }
}
