// A hero walks to the exit, and a monster follows. On turn 4 the game drops a wall in the way.

import { init } from "keyway";

const keyway = await init();
const play = keyway.parse("a.@A....>\n***.....*\n").play();
let monster = [7, 1];

for (let turn = 1; !play.won; ++turn) {
  if (turn === 4) play.edit([{ what: "add-wall", at: [5, 0] }]);
  const step = play.apply({ to: play.route().path[1] });
  const [hero] = play.walkers;

  // The monster holds no key, so it has a way to the hero only once the door is open.
  const chase = play.route({ from: monster, to: hero });
  if (turn % 2 === 0 && chase.steps > 1) monster = chase.path[1];
  const left = play.distances().steps[hero[1] * play.bounds.width + hero[0]];

  console.log(
    `turn ${turn}: hero ${hero}, events ${step.events.length}, ` +
      `open doors ${play.state.opened.length}, monster ${monster}, steps left ${left}`,
  );
}
