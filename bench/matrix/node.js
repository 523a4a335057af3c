// The matrix's column for JavaScript. Usage: node.js STEM...; run.py reads what it prints.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import process from "node:process";

import { init } from "../../bindings/js/dist/index.js";
import * as plain from "./plain.js";

const keyway = await init();

/** The CPU time of one call in the quickest of three batches, and the answer as a number. */
function measure(call) {
  let answer;
  let best = Infinity;
  for (let count = 1, batches = 0; batches < 3;) {
    const began = process.cpuUsage();
    for (let index = 0; index < count; index++) answer = call();
    const { user, system } = process.cpuUsage(began);
    const seconds = (user + system) / 1e6;
    if (seconds < 0.005) {
      count *= 3;
      continue;
    }
    best = Math.min(best, seconds / count);
    batches += seconds > 0.2 ? 3 : 1;
  }
  return [best, Number(answer)];
}

function calls(stem) {
  const [text, rules, extra] = [".txt", ".keyway.toml", ".extra"].map((end) =>
    readFileSync(stem + end, "utf8"),
  );
  const style = basename(stem).split("-")[0];
  const grid = plain.read(text);
  const { side } = grid;
  const [exit, centre] = [side * side - 1, (side >> 1) + 1];
  const middle = centre * side + centre;
  const level = keyway.parse(text, { rules });
  const length = (of, query) =>
    style === "ice" ? of.route({ ...query, minimize: "moves" }).moves : of.route(query).cost;
  const once = (made) => [length(made), made.free()][0];
  const costAt = ({ bounds, steps, costs }, x, y) =>
    (costs ?? steps)[(y - bounds.y) * bounds.width + x - bounds.x];
  const play = level.play();
  let x = 0;
  const ours = {
    route: () => length(level),
    "short route": () => length(level, { to: [8, 1] }),
    reach: () => level.reach().status === "complete",
    can_win: () => level.canWin().status === "found",
    check: () => level.check().status === "ok",
    distances: () => costAt(level.distances(), 0, 0),
    "radius 12": () =>
      costAt(level.distances({ to: [centre, centre], radius: 12 }).window, centre - 1, centre),
    "parse, route": () => once(keyway.parse(text, { rules })),
    "edit, route": () => once(level.edited([{ what: "add-floor", at: [1, 1] }])),
    apply: () => play.apply({ to: [(x = 1 - x), 0] }).status === "found",
  };
  const route = () => plain.length(plain.search(grid, style, exit));
  const theirs = {
    route,
    "short route": () => plain.length(plain.search(grid, style, side + 8)),
    reach: () => plain.explore(grid, style, -1).distance[0] + 1,
    can_win: () => plain.explore(grid, style, exit).end >= 0,
    check: () => plain.passesCheck(grid, style),
    "parse, route": () => plain.length(plain.search(plain.read(text), style, exit)),
    "edit, route": route,
  };
  if (!["plain", "maze", "costs"].includes(style)) return { JavaScript: ours, plain: theirs };

  const terrain = grid.cells.map((cell) => (cell === plain.WALL ? 1 : 0));
  const costs = style === "costs" ? Float64Array.from(grid.cells, plain.costOf) : undefined;
  const edits = [
    { what: "add-start", at: [0, 0] },
    { what: "add-exit", at: [side - 1, side - 1] },
  ];
  const cells = extra.split("\n").map((line) => line.split(" ").map(Number));
  const extraCosts = cells.map((at) => ({ at, cost: 5 }));
  const dearer = { ...grid, cells: grid.cells.slice() };
  for (const [x, y] of cells) dearer.cells[y * side + x] = "6".charCodeAt(0);
  const map = style === "costs" ? plain.cheapest : plain.flood;
  Object.assign(ours, {
    array: () => (keyway.fromArray(terrain, side, { costs, edits }).free(), side),
    "array, route": () => once(keyway.fromArray(terrain, side, { costs, edits })),
    "extra costs": () => length(level, { extraCosts }),
  });
  Object.assign(theirs, {
    "array, route": route,
    distances: () => map(grid, exit, -1).distance[0],
    "radius 12": () => map(grid, middle, -1, 12).distance[middle - 1],
    "extra costs": () => plain.length(plain.cheapest(dearer, 0, exit)),
  });
  return { JavaScript: ours, plain: theirs };
}

const stems = process.argv.slice(2);
// The runtime optimises what has run for a while, so the smaller levels get a turn that is not timed.
for (const stem of stems.filter((each) => /-(10|80)$/.test(each))) {
  for (const table of Object.values(calls(stem))) Object.values(table).forEach(measure);
}
for (const stem of stems) {
  for (const [who, table] of Object.entries(calls(stem))) {
    for (const [name, call] of Object.entries(table)) {
      process.stdout.write([basename(stem), who, name, ...measure(call)].join("\t") + "\n");
    }
  }
}
