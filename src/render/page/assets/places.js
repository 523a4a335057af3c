// Cells in words, as the program's messages write them, and back.

/** @import { Area } from "./data.d.ts" */
/** @import { Grid } from "./grid.js" */

/**
 * Where an area's own 0,0 is.
 * @param {Area | undefined} area
 */
function originOf(area) {
  return area ? [area.bounds[0] - area.corner[0], area.bounds[1] - area.corner[1]] : [0, 0];
}

/**
 * `4,7`, `Area:4,7` in joined levels, or `4,7 = (8, 5)` with a judge's row and column.
 * @param {Grid} grid
 * @param {number} cell
 */
export function placeName(grid, cell) {
  const { areas, judgeOrigin } = grid.data;
  const x = grid.originX + grid.columnOf(cell);
  const y = grid.originY + grid.rowOf(cell);
  const area = areas.length > 1 ? grid.labelAt(areas, cell) : undefined;
  const [left, top] = originOf(area);
  const name = `${area ? `${area.name}:` : ""}${x - left},${y - top}`;
  return judgeOrigin === null ? name : `${name} = (${y - top + judgeOrigin}, ${x - left + judgeOrigin})`;
}

/**
 * What is on a cell now, from the top down.
 * @param {Grid} grid
 * @param {number} cell
 */
export function contentsOf(grid, cell) {
  const { sprites, things } = grid.data;
  const ground = grid.tileAt(cell).sprites.map((sprite) => sprites[sprite]);
  const names = [...ground, ...grid.spritesAt(cell)].reverse().map((sprite) => sprite.name);
  const editorName = grid.labelAt(things, cell)?.name;
  if (editorName) names.unshift(editorName);
  return names.length > 0 ? [...new Set(names)] : ["floor"];
}

/**
 * @param {Grid} grid
 * @param {number} cell
 */
export function describeCell(grid, cell) {
  const parts = [placeName(grid, cell), ...contentsOf(grid, cell)];
  for (const [from, to] of grid.data.links) {
    if (from === cell) parts.push(`leads to ${placeName(grid, to)}`);
  }
  if (grid.data.lastRound > 1 && grid.rounds[cell] > 0) parts.push(`round ${grid.rounds[cell]}`);
  return parts.join(" · ");
}

/**
 * The cell that `placeName` or the editor calls this; or why there is none.
 * @param {Grid} grid
 * @param {string} text
 * @returns {number | string}
 */
export function findPlace(grid, text) {
  const { areas, things, judgeOrigin } = grid.data;
  const wanted = text.replace(/=\s*\(.*/, "").trim();
  const area = areas.find(({ name }) => wanted.startsWith(`${name}:`));
  const rest = area ? wanted.slice(area.name.length + 1).trim() : wanted;
  const [left, top] = originOf(area);
  /** @type {(x: number, y: number) => number | undefined} */
  const cellAt = (x, y) => {
    const cell = grid.cellAt(x - grid.originX, y - grid.originY);
    return cell !== undefined && (!area || grid.labelAt([area], cell)) ? cell : undefined;
  };

  const numbers = /^(\(?)\s*(-?\d+)\s*[,\s]\s*(-?\d+)\s*\)?$/.exec(rest);
  if (numbers) {
    const [first, second] = [Number(numbers[2]), Number(numbers[3])];
    const cell =
      numbers[1] && judgeOrigin !== null
        ? cellAt(second - judgeOrigin, first - judgeOrigin)
        : cellAt(left + first, top + second);
    return cell ?? `${wanted} is off the map`;
  }
  for (const { name, bounds: [x, y, width, height] } of [...things, ...areas]) {
    const cell = cellAt(x + Math.floor(width / 2), y + Math.floor(height / 2));
    if (cell !== undefined && name.toLowerCase() === rest.toLowerCase()) return cell;
  }
  return `${wanted} is not a place here; write the column, then the row, as in 4,7`;
}
