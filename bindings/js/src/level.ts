import type { Engine, Span } from "./engine.js";
import type * as json from "./results.js";

type CamelCase<Name> = Name extends `${infer A}_${infer B}` ? `${A}${Capitalize<B>}` : Name;

/** What is left out is as the level's rules have it. `edits` and `only` are for `repair`. */
export type Query = { [Name in keyof json.Query as CamelCase<Name>]: json.Query[Name] } & {
  /** Adds a summary for a terminal, an SVG file, or a page that replays the answer. */
  picture?: "text" | "svg" | "html";
};

export interface Pictured {
  /** If the query asked for one. */
  picture?: string;
}

export type Route = json.Route & Pictured;
export type Reach = json.Reach & Pictured;
export type Check = json.Check & Pictured;
export type Repairs = json.Repairs & Pictured;

/** For one of the game's own moves, `rule` is its index in the level's `moves`. */
export type LegalMove = json.Move & Required<Pick<json.Move, "how" | "walker" | "jump">>;

export interface DistanceMap {
  /** What the arrays cover, row by row. */
  readonly bounds: json.Bounds;
  /** The steps of a cheapest way to the goal; -1 where there is none. */
  readonly steps: Int32Array;
  /** The cost of that way; `null` where costs equal steps. */
  readonly costs: Float64Array | null;
}

/** Its `bounds` are the level's own, and its arrays are made when they are first read. */
export type Distances = json.Winnable &
  DistanceMap & {
    /** The same over the part that a `radius` reaches, which is all that the call pays for. */
    window: DistanceMap;
  };

/** What a reply has beside its result, for the questions that have such arrays. */
interface Arrays {
  path: Span;
  window: [x: number, y: number, width: number, height: number];
  steps: Span;
  costs: Span;
}

/** `values` laid over `to` in place of `from`, with -1 where it has none. */
function spread<T extends Int32Array | Float64Array>(
  values: T,
  from: json.Bounds,
  to: json.Bounds,
) {
  if (from.width === to.width && from.height === to.height) return values;
  const all = new (values.constructor as new (size: number) => T)(to.width * to.height);
  all.fill(-1);
  for (let y = 0; y < from.height; y++) {
    const row = values.subarray(y * from.width, (y + 1) * from.width);
    all.set(row, (from.y - to.y + y) * to.width + from.x - to.x);
  }
  return all;
}

/** @internal */
export type LevelReply = json.LevelInfo & { id: number };

const forgotten = new FinalizationRegistry<() => void>((release) => release());
const releaser = (engine: Engine, id: number) => () => void engine.call("release", { id });

/** A level or a play. */
export abstract class Questions {
  /** @internal */
  constructor(
    /** @internal */ protected readonly engine: Engine,
    private readonly id: number,
    readonly bounds: json.Bounds,
  ) {
    forgotten.register(this, releaser(engine, id));
  }

  /** A best play that meets the goal. */
  route(query: Query = {}): Route {
    const { result, path } = this.#ask<Route>("route", query);
    result.path = this.engine.cells(path);
    return result;
  }

  /** What some play gets to, and why not the rest. */
  reach(query: Query = {}): Reach {
    return this.#ask<Reach>("reach", query).result;
  }

  /** Whether the level can be finished, and whether it can strand the player. */
  check(query: Query = {}): Check {
    return this.#ask<Check>("check", query).result;
  }

  /** The fewest edits after which `check` says `ok`. */
  repair(query: Query = {}): Repairs {
    return this.#ask<Repairs>("repair", query).result;
  }

  canWin(query: Query = {}): json.Winnable {
    return this.#ask<json.Winnable>("can_win", query).result;
  }

  /** The way from every cell to the nearest goal, for what is held. */
  distances(query: Query = {}): Distances {
    const { engine, bounds } = this;
    const reply = this.#ask<json.Winnable>("distances", query);
    const [x, y, width, height] = reply.window;
    const window = {
      bounds: { x, y, width, height },
      steps: engine.array(Int32Array, reply.steps),
      costs: reply.costs[1] > 0 ? engine.array(Float64Array, reply.costs) : null,
    };
    let steps: Int32Array | undefined;
    let costs: Float64Array | null | undefined;
    return {
      ...reply.result,
      bounds,
      window,
      // An answer that is unknown has no map.
      get steps() {
        return (steps ??=
          window.steps.length > 0 ? spread(window.steps, window.bounds, bounds) : window.steps);
      },
      get costs() {
        return (costs ??= window.costs && spread(window.costs, window.bounds, bounds));
      },
    };
  }

  /** Frees its memory now. Garbage collection does too, but only between turns of the event loop. */
  free(): void {
    this.call("release");
  }

  /** @internal */
  protected call<Reply>(operation: string, fields = {}): Reply {
    return this.engine.call(operation, { id: this.id, ...fields });
  }

  #ask<Result extends object>(question: string, { picture, ...query }: Query) {
    const reply = this.call<{ result: Result } & Arrays & Pictured>("ask", {
      question,
      query,
      picture,
    });
    if (picture) Object.assign(reply.result, { picture: reply.picture });
    return reply;
  }
}

/** A grid and the things on it. It never changes. */
export class Level extends Questions {
  /** Which of its file's levels it is, if there are several. */
  readonly name: string;
  /** From reading its files, of things that cannot change an answer. */
  readonly warnings: string[];
  /** What its files leave open, and how to settle it. With any, every status is `unknown`. */
  readonly doubts: string[];
  /** The game's own moves, if its rules have any. */
  readonly moves: json.LevelInfo["moves"];

  /** @internal */
  constructor(engine: Engine, { id, name, bounds, warnings, doubts, moves }: LevelReply) {
    super(engine, id, bounds);
    this.name = name;
    this.warnings = warnings;
    this.doubts = doubts;
    this.moves = moves;
  }

  /** Row by row: 0 for floor, 1 for wall and 2 for rock. */
  terrain(): Uint8Array {
    return this.engine.array(Uint8Array, this.call<{ terrain: Span }>("terrain").terrain);
  }

  /** All that is on its terrain, or only what has this role. */
  things(what?: json.Thing["what"]): json.Thing[] {
    return this.call<{ things: json.Thing[] }>("things", { what }).things;
  }

  /** As "text", it has a character for each cell. */
  picture(format: NonNullable<Query["picture"]>): string {
    return this.call<Required<Pictured>>("picture", { format }).picture;
  }

  edited(edits: json.Edit[]): Level {
    return new Level(this.engine, this.call("edited", { edits }));
  }

  /** Begins a play, or goes on with one that `Play.save` wrote. */
  play(query: Query = {}, saved?: string): Play {
    return new Play(
      this.engine,
      this.call<{ id: number }>("play", { query, saved }).id,
      this.bounds,
    );
  }
}

/**
 * A level being played under Keyway's rules. Its questions are asked of the world as it is now.
 * With `from` they are for another walker, such as a monster, who holds only the `keys` and
 * `breaks` given. Without `from`, any `keys` or `breaks` given take the place of the player's own.
 */
export class Play extends Questions {
  /** Where the walkers and blocks are, what is held, the flags, and what has been opened or taken. */
  get state(): json.PlayState {
    return this.call("state");
  }

  get walkers(): json.Cell[] {
    return this.state.walkers;
  }

  get held(): Record<string, number> {
    return this.state.held;
  }

  get won(): boolean {
    return this.state.won;
  }

  /** Every move that the rules allow. */
  get moves(): LegalMove[] {
    return this.call<{ moves: LegalMove[] }>("moves").moves;
  }

  /** The result has the steps that the move forced; or is `impossible`, with nothing changed. */
  apply(move: json.Move): Route {
    return this.call<{ result: Route }>("apply", { move }).result;
  }

  /** Changes the level under the play, and returns it. A door or an item put anywhere is a new one. */
  edit(edits: json.Edit[]): Level {
    return new Level(this.engine, this.call("edit", { edits }));
  }

  /** Versioned text, for `Level.play`. */
  save(): string {
    return this.call<{ saved: string }>("save").saved;
  }
}
