import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import Ajv from "ajv/dist/2020.js";
import { init, InputError, QueryError } from "keyway";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const keyway = await init();
const softlock = keyway.parse("$A.a@.A>", { rules: "[items]\na = { spent = true }" });

test("a query's fields reach the engine", () => {
  const level = keyway.parse("a#@A>\n.....");
  assert.equal(level.route().steps, 4);
  assert.equal(level.route({ keys: { a: 1 } }).steps, 2);
  assert.equal(
    level.route({
      to: [
        [0, 0],
        [0, 1],
      ],
      breaks: 1,
    }).steps,
    2,
  );
  assert.equal(level.route({ blocked: [[2, 1]] }).status, "impossible");
  assert.equal(level.route({ extraCosts: [{ at: [4, 0], cost: 0.5 }] }).cost, 4.5);
  assert.deepEqual([...keyway.parse("@.*\n..>").distances().steps], [3, 2, -1, 2, 1, 0]);
  assert.match(level.reach({ picture: "svg" }).picture, /<\/svg>\n$/);
});

test("a softlock is found, played and repaired", () => {
  const play = softlock.play();
  for (const to of softlock.check().findings[0].path.slice(1)) {
    assert.equal(play.canWin().status, "found");
    assert.equal(play.apply({ to }).status, "found");
  }
  assert.equal(softlock.play({}, play.save()).canWin().status, "impossible");
  assert.equal(play.apply({ to: [7, 0] }).status, "impossible");
  assert.equal(softlock.edited(softlock.repair().repairs[0].edits).check().status, "ok");
});

test("bad input is an error that names its cause, and the engine goes on", () => {
  assert.throws(() => keyway.parse("@.\n?>"), { name: "InputError", line: 2, column: 1 });
  assert.throws(
    () => keyway.parse("@e\u0301>", { rules: "letters = false" }),
    /part of the character/,
  );
  const map = { "a/crypt.tmx": readFileSync(join(root, "examples/tiled/crypt.tmx")) };
  assert.throws(() => keyway.load("a/crypt.tmx", map), { missing: "a/tiles.tsx" });
  assert.throws(() => keyway.judge("boj-1", ""), InputError);
  assert.throws(() => keyway.parse(5), TypeError);
  for (const query of [
    { brakes: 1 },
    { breaks: 1.5 },
    { breaks: NaN },
    { from: [1] },
    { to: [] },
  ]) {
    assert.throws(() => softlock.route(query), QueryError);
  }
  const freed = keyway.parse("@>");
  freed.free();
  assert.throws(() => freed.route(), /freed/);
  assert.equal(softlock.route().steps, 5);
});

test("the packed package runs the manual's example outside the checkout, with types", (context) => {
  const away = mkdtempSync(join(tmpdir(), "keyway-npm-"));
  context.after(() => rmSync(away, { recursive: true }));
  const run = (...words) => execFileSync(words[0], words.slice(1), { cwd: away, encoding: "utf8" });
  writeFileSync(join(away, "package.json"), '{ "type": "module" }');
  const packed = run("npm", "pack", "--silent", join(root, "bindings/js")).trim();
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${packed}`);
  const manual = readFileSync(join(root, "docs/javascript.md"), "utf8");
  writeFileSync(join(away, "example.ts"), /```js\n(.*?)```/s.exec(manual)[1]);
  run(join(root, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "example.ts");
  assert.equal(run("node", "example.js"), "6\nsoftlock\n12\n\n");
});

test("a play is asked about for another walker, who holds its own keys", () => {
  const play = keyway.parse("@aA...>").play({ from: [0, 0] });
  const monster = { from: [5, 0], to: [1, 0] };
  play.apply({ to: [1, 0] });
  assert.equal(play.route(monster).status, "impossible");
  assert.equal(play.route({ ...monster, keys: { a: 1 } }).steps, 4);
  assert.equal(play.route({ keys: {} }).status, "impossible");
  for (const x of [2, 1]) play.apply({ to: [x, 0] });
  assert.equal(play.route(monster).steps, 4);
  assert.equal(play.distances(monster).steps[5], 4);
  assert.equal(play.route().steps, 5);
});

test("no argument is ignored, and a map has the level's own cells", () => {
  assert.throws(() => softlock.distances({ from: [3, 0] }), QueryError);
  assert.throws(() => softlock.route({ radius: 3 }), QueryError);
  assert.throws(() => keyway.parse("@>", { rule: "" }), TypeError);
  const wide = keyway.parse(`@${".".repeat(200)}>`, { rules: 'diagonals = "always"' });
  const { steps, bounds } = wide.distances({ radius: 2 });
  assert.deepEqual([bounds, steps[200], steps[0]], [wide.bounds, 1, -1]);
});

test("a radius gives a window, and the level's own cells when they are read", () => {
  const terrain = new Uint8Array(300 * 200);
  for (const costs of [undefined, new Float64Array(terrain.length).fill(1.5)]) {
    const level = keyway.fromArray(terrain, 300, { costs });
    const map = level.distances({ to: [150, 100], radius: 3 });
    const { bounds, steps } = map.window;
    assert.ok(steps.length < 1000);
    assert.equal(steps[(101 - bounds.y) * bounds.width + 149 - bounds.x], 2);
    assert.equal(map.steps.length, terrain.length);
    assert.equal(map.steps.filter((count) => count >= 0).length, costs ? 13 : 25);
    assert.equal(map.steps[101 * 300 + 149], 2);
    assert.equal(map.costs?.[101 * 300 + 149], costs && 3);
    assert.equal(structuredClone(map).steps[0], -1);
  }
});

test("a doubt makes each status unknown", () => {
  const level = keyway.parse("@aAA>", { rules: 'items.a = { spent = "undecided" }' });
  assert.match(level.doubts[0], /a = { spent = true }/);
  for (const question of ["route", "reach", "check", "canWin", "distances", "repair"]) {
    assert.equal(level[question]().status, "unknown");
  }
  assert.equal(level.check().assumed, "ok");
});

test("the turn loop prints what the others do", () => {
  const folder = join(root, "examples/turn-loop");
  const printed = execFileSync("node", [join(folder, "loop.js")], { encoding: "utf8" });
  assert.equal(printed, readFileSync(join(folder, "expected.txt"), "utf8"));
});

test("a level is made from a typed array, and lists its terrain and things", () => {
  const edits = [
    { what: "add-start", at: [0, 0] },
    { what: "add-exit", at: [2, 0] },
    { what: "add-door", at: [1, 1], item: "red" },
  ];
  const costs = Float32Array.of(1, 1, 2.5, 1, 1, 1);
  const level = keyway.fromArray(Uint8Array.of(0, 1, 0, 0, 0, 0), 3, { costs, edits });
  assert.deepEqual([...level.terrain()], [0, 1, 0, 0, 0, 0]);
  assert.deepEqual(level.things("door"), [{ at: [1, 1], what: "door", item: "red", count: 1 }]);
  assert.equal(level.route({ keys: ["red"] }).cost, 5.5);
  assert.deepEqual([...level.play({ breaks: 1 }).distances().costs.slice(0, 3)], [3.5, 2.5, 0]);
  assert.match(level.route({ explain: true }).findings[0].message, /red door/);
  assert.throws(() => keyway.fromArray(Int32Array.of(0, 256), 2), /the cell at 1,0/);
  assert.throws(() => keyway.fromArray([0, 0, 0], 2), InputError);
});

test("every answer, and the command line's, fits the schema", () => {
  const schema = JSON.parse(readFileSync(join(root, "docs/schema.json")));
  // No field may be missing from the schema. What others extend must stay open.
  for (const [name, shape] of Object.entries(schema.$defs)) {
    if (!["Result", "Thing"].includes(name) && (shape.allOf || shape.properties))
      shape.unevaluatedProperties = false;
  }
  const ajv = new Ajv({ strictTypes: false }).addSchema(schema, "keyway");
  const expect = (name, value) =>
    assert.ok(ajv.validate(`keyway#/$defs/${name}`, value), `${name}: ${ajv.errorsText()}`);
  const shapes = { route: "Route", reach: "Reach", check: "Check", repair: "Repairs" };
  for (const folder of ["faults", "mechanics", "games"].map((name) =>
    join(root, "examples", name),
  )) {
    const files = Object.fromEntries(
      readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]),
    );
    for (const name of Object.keys(files).filter((each) => each.endsWith(".txt"))) {
      const [level] = keyway.load(name, files);
      for (const [question, shape] of Object.entries(shapes)) {
        expect(shape, level[question]({ explain: true }));
        expect(shape, level[question]({ maxWork: 0 }));
        expect(
          shape,
          JSON.parse(
            spawnSync(process.env.KEYWAY, [question, name, "--json"], { cwd: folder }).stdout,
          ),
        );
      }
      for (const thing of level.things()) expect("Thing", thing);
      for (const move of level.play().moves) expect("Move", move);
      expect("Winnable", level.canWin());
      expect("PlayState", level.play().state);
    }
  }
  const [judged] = keyway.load("in", { in: "1 2\n00\n" }, { format: "boj-2206" });
  expect("Route", judged.route());
  expect("Check", keyway.parse("@aAA>", { rules: 'items.a = { spent = "undecided" }' }).check());
  // The engine knows each field of a query.
  for (const name of Object.keys(schema.$defs.Query.properties)) softlock.repair({ [name]: null });
});

test("a game's own moves and expectations reach the engine", () => {
  const rules = '[[move]]\nname = "mark"\nby = [1, 0]\ndo = "state() = 3"';
  const level = keyway.parse("@a>", { rules });
  assert.deepEqual(level.moves, [{ name: "mark", by: [1, 0] }]);
  const play = level.play();
  assert.equal(play.apply(play.moves[0]).status, "found");
  assert.deepEqual(play.state.states, [{ at: [0, 0], state: 3 }]);
  assert.equal(level.check({ expect: { steps: [3, 9] } }).findings[0].key, "steps");
  assert.deepEqual(level.check({ needs: true }).needs.required, ["a"]);
});
