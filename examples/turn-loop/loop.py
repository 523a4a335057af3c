"""A hero walks to the exit, and a monster follows. On turn 4 the game drops a wall in the way."""

import keyway

play = keyway.parse("a.@A....>\n***.....*\n").play()
monster = (7, 1)
turn = 0

while not play.won:
    turn += 1
    if turn == 4:
        play.edit([keyway.Edit("add-wall", (5, 0))])
    step = play.apply(play.route().path[1])

    # The monster holds no key, so it has a way to the hero only once the door is open.
    chase = play.route(start=monster, to=play.at)
    if turn % 2 == 0 and len(chase.path) > 2:
        monster = (chase.path[1, 0], chase.path[1, 1])
    x, y = play.at
    left = play.distances().steps[y, x]

    print(
        f"turn {turn}: hero {x},{y}, events {len(step.events)}, open doors {len(play.opened)}, "
        f"monster {monster[0]},{monster[1]}, steps left {left}"
    )
