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
        Console.WriteLine("the C# wrapper works");
    }
}
