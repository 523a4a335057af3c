// The cells of a text level, changed without disturbing its comments or its indentation.

import type { Cell } from "@keyway/results.js";

import { type Doc, levelText, withLevelText } from "../document/doc";
import { readRules } from "../document/rules_text";

/** A code point, with the variation selector that a keyboard may put after an emoji. */
const CELL = /.\p{Variation_Selector}?/gu;

export class TextGrid {
  private readonly lines: string[];
  /** The index in `lines` of each row. */
  private rows: number[];
  private readonly spacesAreCells: boolean;

  constructor(private readonly doc: Doc) {
    const legend = readRules(doc.rules)?.legend ?? [];
    const isCell = (sign: string) =>
      legend.some(({ char }) => typeof char === "string" && char.includes(sign));
    this.spacesAreCells = isCell(" ");
    const comment = !isCell(";") ? ";" : this.spacesAreCells ? "\n" : "; ";
    this.lines = (levelText(doc) ?? "").split(/\r\n?|\n/);
    const isBlank = (line: number) => this.lines[line].trim() === "";
    const rows = [...this.lines.keys()].filter((line) => !this.content(line).startsWith(comment));
    this.rows = rows.slice(
      rows.findIndex((line) => !isBlank(line)),
      rows.findLastIndex((line) => !isBlank(line)) + 1,
    );
  }

  get height(): number {
    return this.rows.length;
  }

  get width(): number {
    return Math.max(0, ...this.rows.map((_, y) => this.cells(y).length));
  }

  get isRagged(): boolean {
    const { width } = this;
    return !this.spacesAreCells && this.rows.some((_, y) => this.cells(y).length !== width);
  }

  /** The text of each column, and of each row. */
  strips(): [string[], string[]] {
    const cells = this.rows.map((_, y) => this.cells(y));
    const column = (x: number) => cells.map((row) => row[x]).join("");
    return [
      Array.from({ length: this.width }, (_, x) => column(x)),
      cells.map((row) => row.join("")),
    ];
  }

  /** The cell that ends at an offset in the text. */
  cellBefore(offset: number): Cell {
    const lines = levelText(this.doc)!.slice(0, offset).split("\n");
    return [[...lines.at(-1)!.trim()].length - 1, this.rows.indexOf(lines.length - 1)];
  }

  has(character: string): boolean {
    return this.rows.some((line) => this.lines[line].includes(character));
  }

  /** A cell off the grid is left alone. */
  set([x, y]: Cell, character: string): void {
    if (x < 0 || y < 0 || y >= this.height || x >= this.width) return;
    const cells = this.cells(y);
    while (cells.length < x) cells.push(" ");
    cells[x] = character;
    this.setRow(y, cells);
  }

  replaceAll(character: string, replacement: string): void {
    for (const line of this.rows)
      this.lines[line] = this.lines[line].replaceAll(character, () => replacement);
  }

  /** Adds or drops cells on the right and at the bottom. */
  resize(width: number, height: number, filler: string): void {
    for (const line of this.rows.splice(height).reverse()) this.lines.splice(line, 1);
    while (this.height < height) {
      const line = (this.rows.at(-1) ?? this.lines.length - 1) + 1;
      this.lines.splice(line, 0, "");
      this.rows.push(line);
    }
    for (let y = 0; y < height; y++) {
      const cells = this.cells(y).slice(0, width);
      this.setRow(y, [...cells, filler.repeat(width - cells.length)]);
    }
  }

  /** The same document, if no cell has changed. */
  toDoc(): Doc {
    const before = levelText(this.doc) ?? "";
    const text = this.lines.join(before.includes("\r\n") ? "\r\n" : "\n");
    return text === before ? this.doc : withLevelText(this.doc, text);
  }

  private content(line: number): string {
    return this.spacesAreCells ? this.lines[line] : this.lines[line].trim();
  }

  private cells(y: number): string[] {
    return this.content(this.rows[y]).match(CELL) ?? [];
  }

  private setRow(y: number, cells: string[]): void {
    const indentation = this.spacesAreCells ? "" : /^\s*/.exec(this.lines[this.rows[y]])![0];
    this.lines[this.rows[y]] = indentation + cells.join("");
  }
}
