// Each member of the C# wrapper, which shows that its structs are laid out as the header's are.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Threading;
using Keyway;

static class WrapperTest
{
    static void Expect<T>(T actual, T wanted)
    {
        if (!Equals(actual, wanted)) throw new Exception("expected " + wanted + ", but got " + actual);
    }

    static void Main(string[] arguments)
    {
        var solver = new Solver();
        var grid = Level.FromTerrain(new[,] { { Terrain.Floor, Terrain.Wall, Terrain.Floor }, { Terrain.Floor, Terrain.Floor, Terrain.Floor } });
        var across = new Query { From = new Cell(0, 0), To = new[] { new Cell(2, 0) } };
        Expect(solver.Route(grid, across).Path[3], new Cell(2, 1));
        Expect(solver.Distances(grid, new Query { To = across.To }).MapAt(new Cell(0, 1)), 3);
        across.Blocked = new[] { new Cell(1, 1) };
        Expect(solver.Route(grid, across).Status, Status.Impossible);
        across.Breaks = 1;
        Expect(solver.Route(grid, across).Breaks, 1L);

        var files = new Dictionary<string, byte[]> { ["방/1.txt"] = Encoding.UTF8.GetBytes("@A$>") };
        var locked = Level.Load("방/1.txt", files: files);
        var withKey = new Query { Held = new Dictionary<string, int> { ["a"] = 1 }, Collect = Collect.Loot };
        Expect(solver.Route(locked, withKey).Cost, 3.0);
        Expect(solver.Reach(locked, withKey).LootReached, 1L);
        Expect(solver.Check(locked).Findings[0].IsError, true);
        Expect(solver.Repair(locked).Json.Contains("\"file\":\"방/1.txt\""), true);
        Expect(solver.Check(Level.Load(arguments[0] + "/tiled/crypt.tmx")).Status, Status.Ok);
        Expect(locked.Find("2,0"), new Cell(2, 0));

        var play = new Play(locked, withKey);
        while (!play.Won) play.Apply(play.Moves().OrderBy(move => move.To.X).Last());
        var chased = new Play(Level.Parse("@aA...>"));
        foreach (var x in new[] { 1, 2, 1 }) chased.Apply(new Move { To = new Cell(x, 0) });
        var monster = new Query { FromPlay = chased, From = new Cell(5, 0), To = new[] { chased.Position() } };
        Expect(new Solver().Route(Level.Parse("@aA...>"), monster).Steps, 4L);
        Expect(new Play(locked, saved: play.Save()).Held("a"), 1L);

        var scattered = Level.Parse("@" + string.Join("\n", Enumerable.Repeat("$.........$.....$", 200)).Substring(1));
        var stopped = new Query { Collect = Collect.Loot, Cancellation = new CancellationToken(true) };
        Expect(solver.Route(scattered, stopped).Limit, Limit.Cancelled);

        try
        {
            Level.Parse("@?");
            throw new Exception("a bad level was read");
        }
        catch (KeywayException error)
        {
            Expect(error.Code, ErrorCode.Input);
            Expect(error.Message.StartsWith("<text>:1:2: "), true);
        }
        
        var built = new Builder(new Terrain[1, 6]).AddStart(new Cell(0, 0)).AddExit(new Cell(5, 0))
            .AddItem(new Cell(1, 0), "열쇠").AddDoor(new Cell(2, 0), "열쇠").SetSpent("열쇠").SetCost(new Cell(1, 0), 2.5)
            .AddFixture(new Cell(3, 0), Role.Switch, "red").AddFixture(new Cell(4, 0), Role.Gate, "red").Build();
        var route = solver.Route(built, new Query { ExtraCosts = new Dictionary<Cell, double> { [new Cell(5, 0)] = 1 } });
        Expect(route.Cost, 7.5);
        Expect(string.Join(" ", route.Events.Select(each => each.What + ":" + each.Kind + each.Flag)), "PickUp:열쇠 Open:열쇠 SetFlag:red");
        Expect(solver.Route(scattered, new Query { Collect = Collect.Loot, MaxWork = 10 }).Limit, Limit.Work);
        var walk = new Play(built);
        foreach (var cell in route.Path.Skip(1).Take(3)) walk.Apply(new Move { To = cell });
        Expect(walk.Flag("red"), true);
        Expect(walk.Cells(CellList.Opened).Single(), new Cell(2, 0));
        var map = solver.Distances(grid, new Query { To = across.To });
        Expect(string.Join(" ", map.Map()), "4 -1 0 3 2 1");
        map.Dispose();
        try
        {
            map.Map();
            throw new Exception("a freed map was read");
        }
        catch (ObjectDisposedException) { }
        Expect(solver.Route(locked).Picture("text").Contains("behind door A"), true);
        Expect(solver.Check(solver.Repair(locked).Repaired()).Status, Status.Ok);

        var marked = Level.Parse("@a>", "[expect]\nsteps = [3, 9]\n[[move]]\nname = 'back'\nby = [-1, 0]\n[[move]]\nname = 'mark'\nby = [1, 0]\ndo = 'state() = 3'");
        var game = new Play(marked);
        Expect(game.NameOf(game.Moves().Single()), "mark");
        game.Apply(game.Moves().Single());
        Expect(game.StateOf(new Cell(0, 0)), 3);
        Expect(solver.Check(marked).Status, Status.Unmet);
        Expect(solver.Needs(marked).Json.Contains("\"required\":[\"a\"]"), true);

        // For validate.py.
        Console.Write("Route " + route.Json + "Reach " + solver.Reach(locked).Json + "Check " + solver.Check(locked).Json);
        Console.Write("Winnable " + solver.CanWin(built).Json + "Repairs " + solver.Repair(locked).Json);
    }
}
