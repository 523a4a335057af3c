// Answers, in the shapes that the command line's `--json` prints. Later versions may add fields
// and reword messages.

/** Column, then row, from 0 at the top left. */
export type Cell = [x: number, y: number];

export interface Bounds {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Something that could change the answer, and that the level's files leave open. */
export interface Doubt {
  file: string;
  /** From 1, as is `column`; 0 if not known. */
  line: number;
  column: number;
  cause: string;
  /** What would settle it. */
  remedy: string;
  /** All of that on one line. */
  message: string;
}

/** What every answer carries besides its status. */
export interface Result {
  file: string;
  /** Which of the file's levels, if it has several. */
  level?: string;
  /** The rules file, if one was used. */
  rules?: string;
  /** From reading the files. */
  warnings?: string[];
  /** With any, the status is `unknown`, and the rest holds only if what they assume is so. */
  doubts?: Doubt[];
  /** With doubts: the status in that case. */
  assumed?: string;
  /** Which limit made the status `unknown`. */
  limit?: "time" | "memory" | "work";
  /** After an internal error, with the status `unknown`. */
  error?: string;
  /** Parts of the query that had no effect. */
  notes?: string[];
  /** Which search answered. */
  engine?: string;
}

export interface Pictured {
  /** The text of an SVG or HTML file, if the query asked for one. */
  picture?: string;
}

/** Something that a step did besides moving. */
export interface PlayEvent {
  /** The index in the path of the cell being entered. */
  step: number;
  at: Cell;
  what: "pick-up" | "open" | "break" | "link" | "jump" | "switch" | "push" | "fill" | "crumble";
  /** The kind gained or needed. */
  item: string | null;
  count?: number;
  loot?: true;
  /** Where a pushed block comes to. */
  to?: Cell;
  flag?: string;
  on?: boolean;
  /** What was used up. */
  spent?: Record<string, number>;
}

export interface JudgeAnswer {
  problem: string;
  case: number;
  cases: number;
  /** What the judge would print; `null` if this result does not settle it. */
  answer: number | null;
}

/** With `found`, a best play. With `unknown`, any play given is valid but not proved best. */
export interface Route extends Result, Pictured {
  status: "found" | "impossible" | "unknown";
  steps: number | null;
  breaks: number | null;
  cost: number | null;
  moves: number | null;
  pushes: number | null;
  /** With `unknown`: no route does better than this many of what was minimized. */
  lower_bound?: number;
  /** Each walker's start, then a cell for each step. Pulling a lever or waiting repeats a cell. */
  path: Cell[];
  /** With several: whose each cell of `path` is. */
  walkers?: number[];
  events: PlayEvent[];
  /** Sokoban's letters, on a level with targets. */
  lurd?: string;
  judge?: JudgeAnswer;
}

export interface Thing {
  at: Cell;
  what: "loot" | "item" | "exit" | "target";
  item?: string;
}

export type Why = "cut-off" | "walled" | "locked" | "blocked" | "undecided";

/** What some play gets to. With `unknown`, what was proved so far. */
export interface Reach extends Result, Pictured {
  status: "complete" | "unknown";
  loot: { reached: number; total: number };
  /** How many cells some play stands on. */
  cells: number;
  /** The first round needs no door, and each later one uses the items of those before it. */
  order: Thing[][];
  unreached: (Thing & { why: Why; message: string })[];
  judge?: JudgeAnswer;
}

export interface Finding {
  kind:
    | "unsolvable"
    | "softlock"
    | "unreached"
    | "door-without-key"
    | "key-without-door"
    | "skippable-door"
    | "gate-never-opens"
    | "unused-switch";
  severity: "error" | "warning";
  at: Cell;
  /** In English, with the level's own names in it unescaped. */
  message: string;
  flag?: string;
  /** For a softlock: a play whose last move is the fatal one. */
  path?: Cell[];
  walkers?: number[];
  events?: PlayEvent[];
  /** The index in `path` of the fatal move's first step. */
  fatal_step?: number;
  endless?: boolean;
}

export interface Check extends Result, Pictured {
  status: "ok" | "unsolvable" | "softlock" | "unknown";
  /** Errors first. */
  findings: Finding[];
  /** With `unknown`: how far the check came. `sound` lacks only its warnings. */
  proved?: "nothing" | "winnable" | "sound";
  /** With `unknown`: the things whose choices were too many. */
  hard?: Cell[];
}

export interface Winnable extends Result {
  status: "found" | "impossible" | "unknown";
}

export interface Distances extends Result {
  status: "found" | "impossible" | "unknown";
  /** What the arrays cover, row by row. It is the level's own bounds. */
  bounds: Bounds;
  /** The steps of a cheapest way to the goal; -1 where there is none. */
  steps: Int32Array;
  /** The cost of that way; `null` where costs equal steps. */
  costs: Float64Array | null;
}

export type EditKind = "add-item" | "remove-door" | "remove-oneway" | "remove" | "dig";

export interface Edit {
  what: EditKind;
  at: Cell;
  /** The kind added, or the first that a removed door needed. */
  item?: string | null;
  /** For `remove`: the role taken away, or `link`. */
  role?: string;
  /** Other cells that would do for `at`. */
  also?: Cell[];
}

/** Edits after which `check` says `ok`. */
export interface Repair {
  edits: Edit[];
  message: string;
  /** Of the cheapest route afterwards. */
  steps: number | null;
  cost: number | null;
  /** That route is known to pass the same doors and gates as the one before, in order. */
  keeps_locks: boolean;
}

export interface Repairs extends Result, Pictured {
  /** `ok` means that the level needs none. */
  status: "ok" | "repaired" | "none" | "unknown";
  /** The fewest that will do. */
  edits: number | null;
  /** Without a repair: fewer edits than this will not do. */
  lower_bound?: number;
  steps: number | null;
  cost: number | null;
  /** The least intrusive first. */
  repairs: Repair[];
}

/** One choice of the player. */
export interface Move {
  /** For a lever, its cell; for a wait, the walker's own. */
  to: Cell;
  /** By default `step`. */
  how?: "step" | "link" | "jump" | "lever" | "wait";
  /** By default 0. */
  walker?: number;
  /** Which of the level's jumps; by default 0. */
  jump?: number;
}

export interface Problem {
  /** Such as `boj-2206`. */
  name: string;
  title: string;
}
