// A hero walks to the exit, and a monster follows. On turn 4 the game drops a wall in the way.
// mcs Loop.cs Keyway.cs, then mono Loop.exe with keyway_c on the library path.

using System;
using Keyway;

static class Loop
{
    static void Main()
    {
        var level = Level.Parse("a.@A....>\n***.....*\n");
        var solver = new Solver();
        var play = new Play(level);
        var here = new Query { FromPlay = play };
        var monster = new Cell(7, 1);

        for (var turn = 1; !play.Won; ++turn)
        {
            if (turn == 4)
            {
                var cell = new Cell(5, 0);
                using (var builder = new Builder(level))
                    level = builder.Settle(cell, play).SetTerrain(cell, Terrain.Wall).Build();
                play.SetLevel(level);
            }
            var hero = solver.Route(level, here).Path[1];
            var step = play.Apply(new Move { To = hero });

            // The monster holds no key, so it has a way to the hero only once the door is open.
            var chase = solver.Route(level, new Query { FromPlay = play, From = monster, To = new[] { hero } });
            if (turn % 2 == 0 && chase.Steps > 1) monster = chase.Path[1];

            using (var map = solver.Distances(level, here))
                Console.WriteLine($"turn {turn}: hero {hero}, events {step.Events.Length}, " +
                    $"open doors {play.Cells(CellList.Opened).Length}, monster {monster}, steps left {map.MapAt(hero)}");
        }
    }
}
