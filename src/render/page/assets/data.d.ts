// The JSON that page_data.cpp writes. A cell is its number, counted row by row over `bounds`.

export type Rect = [left: number, top: number, width: number, height: number];

export interface Label {
  name: string;
  bounds: Rect;
}

/** One of several joined levels. `corner` is what it calls its own top left cell. */
export interface Area extends Label {
  corner: [x: number, y: number];
}

/** Whole numbers of `bits` bits each, from the low bits of the first byte up. */
export interface Packed {
  bits: number;
  base64: string;
}

/** An SVG path in a cell that runs from -50 to 50. "currentColor" is the sprite's colour. */
export interface Layer {
  path: string;
  fill: string;
  stroke: string;
  width: number;
}

export interface Caption {
  text: string;
  x: number;
  y: number;
  size: number;
  colour: string;
  halo: boolean;
}

export interface Sprite {
  glyph: number;
  name: string;
  colour: string;
  opacity: number;
  turns: number;
  captions: Caption[];
  /** A key and its doors share one, as do a flag's switches and gates. */
  groups: string[];
}

/** The ground of a cell: sprites from the bottom up, over the tint of the cell's round. */
export interface Tile {
  sprites: number[];
  /** One for each colour that it shows from afar, in stripes. With none it shows the tint. */
  colours: string[];
  hasRound: boolean;
}

export interface Colours {
  route: string;
  routeAhead: string;
  walkers: string[];
  link: string;
  error: string;
  ink: string;
  faintInk: string;
  paper: string;
  outline: string;
  tints: string[];
}

/** A line of the inventory, shown while its value is above 0. The value goes between the texts. */
export interface Counter {
  sprite: number;
  text: string[];
  value: number;
  isAlwaysShown: boolean;
}

export interface MapData {
  bounds: Rect;
  glyphs: Layer[][];
  sprites: Sprite[];
  colours: Colours;
  tiles: Tile[];
  /** A tile for each cell. */
  ground: Packed;
  /** Pairs: a round, and how many cells in a row have it. Cells without `hasRound` are skipped. */
  rounds: number[];
  lastRound: number;
  roundLabels: number[];
  /** Pairs, from the bottom up: a cell less the cell before it, and a sprite, or -1 if hidden. */
  pieces: number[];
  /** The exits, goal and starts are the pieces from here on. */
  firstEnd: number;
  links: [from: number, to: number, forced: number][];
  wires: { from: number; to: number; colour: string }[];
  counters: Counter[];
  areas: Area[];
  outlines: Label[];
  things: Label[];
  /** What a judge calls the first row and column, if the level is a judge's. */
  judgeOrigin: number | null;
}

/** After the first four come triples: an index in `Grid.state`, an index in that, and a value. */
export type EventData = [step: number, cell: number, text: number, marked: number, ...number[]];

export interface PlayData {
  steps: number;
  /** The first step of the move that loses the level, if one does. */
  fatalFrom: number | null;
  starts: number[];
  /** A sprite for each walker. */
  sprites: number[];
  /** Who takes each step. */
  walkers: Packed;
  /** North, east, south, west, then north-east and on clockwise; unless `leaps` has the step. */
  directions: Packed;
  /** Pairs: a step that is not walked to a neighbour, and where it ends. */
  leaps: number[];
  texts: string[];
  events: EventData[];
}

export interface Note {
  tag: string;
  tone: string;
  /** That of its finding. */
  kind: string;
  colour: string;
  message: string;
  cell: number;
  blamed: number[];
  /** Other cells of which the same is true. */
  also: number[];
  play: number | null;
}

export interface PageData {
  map: MapData;
  plays: PlayData[];
  title: string;
  headline: string;
  verdictColour: string;
  /** The map is several copies of the level, and the play shows the search wave by wave. */
  hasLayers: boolean;
  remarks: string[];
  order: string[];
  notes: Note[];
  noteCount: number;
  legend: { sprites: number[]; text: string }[];
}
