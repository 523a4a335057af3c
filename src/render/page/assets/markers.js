// What is drawn over the map at one size whatever the zoom: events, findings, and the chosen cell.

import { paintText } from "./sprites.js";

/** @import { Note } from "./data.d.ts" */
/** @import { Replay, ReplayEvent } from "./replay.js" */
/** @import { Viewport } from "./viewport.js" */

/** Events closer together than this share a badge. */
const BADGE_SPACING = 22;
/** More than this many in view are drawn small, without their numbers or tags. */
const MOST_BADGES = 60;

export class Markers {
  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Viewport} viewport
   */
  constructor(pen, viewport) {
    this.pen = pen;
    this.viewport = viewport;
    this.colours = viewport.grid.data.colours;
    /** @type {Note[]} */
    this.notes = [];
    /** @type {Note | undefined} */
    this.chosenNote = undefined;
    /** @type {number | undefined} */
    this.chosenCell = undefined;
    /** @type {{x: number, y: number, event: ReplayEvent}[]} As last drawn. */
    this.badges = [];
  }

  /** From a cell's middle to the ring around it. */
  get radius() {
    return Math.max(this.viewport.scale, 18) / 2 + 1;
  }

  /** @param {Replay | undefined} replay */
  draw(replay) {
    this.drawChosenCell();
    this.drawNotes();
    this.badges = [];
    if (replay) this.drawEvents(replay);
  }

  /** @param {[number, number]} spot */
  eventAt([x, y]) {
    return this.badges.find((badge) => Math.hypot(badge.x - x, badge.y - y) <= 10)?.event;
  }

  /**
   * @param {number} cell
   * @param {{colour: string, width: number, radius?: number, dashed?: boolean}} style
   */
  drawRing(cell, { colour, width, radius = this.radius, dashed = false }) {
    const { pen } = this;
    const [x, y] = this.viewport.centreOf(cell);
    pen.beginPath();
    pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, 3);
    Object.assign(pen, { strokeStyle: this.colours.paper, lineWidth: width + 2 });
    pen.stroke();
    Object.assign(pen, { strokeStyle: colour, lineWidth: width });
    pen.setLineDash(dashed ? [6, 3] : []);
    pen.stroke();
    pen.setLineDash([]);
  }

  /**
   * @param {string} text
   * @param {[number, number]} centre
   * @param {{colour: string, rounding: number, hollow?: boolean}} style
   */
  drawBadge(text, [x, y], { colour, rounding, hollow = false }) {
    const { pen } = this;
    const [inside, outside] = hollow ? [this.colours.paper, colour] : [colour, this.colours.paper];
    const width = Math.max(16, 6 + 7 * text.length);
    Object.assign(pen, { fillStyle: inside, strokeStyle: outside, lineWidth: 1.5 });
    pen.beginPath();
    pen.roundRect(x - width / 2, y - 8, width, 16, rounding);
    pen.fill();
    pen.stroke();
    paintText(pen, { text, x, y, size: 10, colour: outside });
  }

  /** Rings the cell, and the keys, doors, switches and gates that go with what is on it. */
  drawChosenCell() {
    const { chosenCell, viewport } = this;
    const { grid } = viewport;
    if (chosenCell === undefined) return;
    const groups = new Set(grid.spritesAt(chosenCell).flatMap((sprite) => sprite.groups));
    const related = groups.size === 0 ? [] : grid.pieceCells.filter((cell, piece) =>
      cell !== chosenCell && viewport.shows(cell) &&
      grid.spriteOf(piece)?.groups.some((group) => groups.has(group)));
    const style = { colour: this.colours.ink, width: 2 };
    if (related.length <= 10 * MOST_BADGES) {
      for (const cell of related) this.drawRing(cell, { ...style, dashed: true });
    }
    this.drawRing(chosenCell, style);
  }

  /** @param {string} colour */
  faintStyle(colour) {
    return { colour, width: 1, radius: Math.max(this.viewport.scale, 6) / 2 };
  }

  drawNotes() {
    const { viewport, chosenNote, radius } = this;
    for (const { also, colour } of this.notes) {
      const cells = also.filter((cell) => viewport.shows(cell));
      const style = cells.length > MOST_BADGES ? this.faintStyle(colour) : { colour, width: 3 };
      for (const cell of cells.slice(0, 100 * MOST_BADGES)) this.drawRing(cell, style);
    }
    const shown = this.notes.filter(
      (note) => note !== chosenNote && [note.cell, ...note.blamed].some((at) => viewport.shows(at)));
    const crowded = shown.length > MOST_BADGES;
    /** @type {Map<number, Note[]>} */
    const tags = new Map();
    for (const note of chosenNote ? [...shown, chosenNote] : shown) {
      const { colour } = note;
      const chosen = note === chosenNote;
      if (crowded && !chosen) {
        this.drawRing(note.cell, this.faintStyle(colour));
        continue;
      }
      // Once a finding is chosen, only what it blames is marked.
      const blamed = chosen || !chosenNote ? note.blamed : [];
      for (const cell of blamed) this.drawRing(cell, { colour, width: 3, dashed: true });
      this.drawRing(note.cell, { colour, width: chosen ? 5 : 3, radius: radius + (chosen ? 3 : 0) });
      for (const cell of [note.cell, ...blamed]) tags.set(cell, [...(tags.get(cell) ?? []), note]);
    }
    for (const [cell, notes] of tags) {
      const [x, y] = viewport.centreOf(cell);
      notes.slice(-3).forEach((note, depth) => {
        const style = { colour: note.colour, rounding: 2, hollow: note.cell !== cell };
        this.drawBadge(note.tag, [x - radius, y + radius + 4 + 17 * depth], style);
      });
    }
  }

  /**
   * Events still to come are hollow. A badge that stands for several has a plus, and one with no
   * room is a dot.
   * @param {Replay} replay
   */
  drawEvents(replay) {
    const { viewport, colours, pen } = this;
    const latest = replay.done > 0 ? replay.events[replay.done - 1] : undefined;
    const current = latest?.text && latest.step === replay.step ? latest : undefined;
    /** @type {Map<number, {event: ReplayEvent, count: number}>} */
    const clusters = new Map();
    for (const event of replay.events) {
      if ((!event.marked && event !== current) || !viewport.shows(event.cell)) continue;
      // Measured from the map's corner, so that panning does not regroup them.
      const [column, row] = [viewport.grid.columnOf(event.cell), viewport.grid.rowOf(event.cell)]
        .map((index) => Math.floor(((index + 0.5) * viewport.scale) / BADGE_SPACING));
      const key = row * 2 ** 26 + column;
      const cluster = clusters.get(key) ?? { event, count: 0 };
      clusters.set(key, cluster);
      cluster.count++;
      if (event === current) cluster.event = event;
    }
    const offset = Math.max(this.radius - 3, 13);
    /** @type {[number, number][]} */
    const numbered = [];
    for (const { event, count } of clusters.values()) {
      const [x, y] = viewport.centreOf(event.cell);
      const hollow = event.step > replay.step;
      const collides = () => viewport.scale < BADGE_SPACING && numbered.some(
        ([left, top]) => Math.abs(left - x) < 8 * `${event.number}+`.length && Math.abs(top - y) < 16);
      const crowded = event !== current && (clusters.size > MOST_BADGES || collides());
      if (!crowded) numbered.push([x, y]);
      if (crowded || viewport.scale < 12) {
        pen.fillStyle = hollow ? colours.paper : colours.ink;
        Object.assign(pen, { strokeStyle: colours.ink, lineWidth: 1.5 });
        pen.beginPath();
        if (!crowded) pen.moveTo(x + offset, y - offset);
        pen.arc(x, y, 3, -Math.PI / 4, 1.75 * Math.PI);
        pen.fill();
        pen.stroke();
      }
      const badge = crowded ? { x, y, event } : { x: x + offset, y: y - offset, event };
      this.badges.push(badge);
      if (crowded) continue;
      const style = { colour: event === current ? colours.route : colours.ink, rounding: 8, hollow };
      this.drawBadge(`${event.number}${count > 1 ? "+" : ""}`, [badge.x, badge.y], style);
    }
  }
}
