// Keyway for C#. Put this file in a Unity or Godot project, with the library keyway_c among its
// native plug-ins. docs/c-api.md is the manual.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
#if UNITY_5_3_OR_NEWER
using Terrain = Keyway.Ground;
#endif

namespace Keyway
{
    /// <summary>Column X grows east, and row Y south.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Cell
    {
        public int X, Y;
        public Cell(int x, int y) { X = x; Y = y; }
        public override string ToString() => X + "," + Y;
    }

#if UNITY_5_3_OR_NEWER
    /// <summary>Elsewhere it is named Terrain, but Unity has a class of that name.</summary>
    public enum Ground : byte { Floor, Wall, Rock }
#else
    public enum Terrain : byte { Floor, Wall, Rock }
#endif
    public enum Direction { North, East, South, West }
    public enum Diagonals { Never, NoCorners, OneCorner, Always }
    public enum Role { Ice, Conveyor, Hazard, Switch, Lever, Plate, Gate, Block, Pit, Target, Crumble }
    public enum FlagAction { Toggle, On, Off }
    public enum EventKind { PickUp, Loot, Open, Break, Link, Jump, SetFlag, Push, Fill, Crumble, SetCount, SetState, SetBlock }
    public enum CellList { Opened, Broken, Taken, Used, Blocks }
    public enum Collect { AsInRules, None, Keys, Loot, All }
    public enum Minimize { AsInRules, Steps, Breaks, Cost, Moves, Pushes }
    public enum Status { Found = 1, Impossible, Unknown, Complete, Ok, Unsolvable, Softlock, Repaired, NoRepair, Unmet, Winnable }
    public enum Limit { None, Time, Memory, Work, Cancelled }
    public enum How { Step, Link, Jump, Lever, Wait, Own }
    public enum ErrorCode { Argument = 1, Handle, Busy, Input, Query, Memory, Internal }

    [StructLayout(LayoutKind.Sequential)]
    public struct Move
    {
        public Cell To;
        public How How;
        public int Walker, Jump;
    }

    public sealed class KeywayException : Exception
    {
        public ErrorCode Code { get; }
        internal KeywayException(ErrorCode code, string message) : base(message) { Code = code; }
    }

    /// <summary>What is left unset is as the level's rules have it.</summary>
    public sealed class Query
    {
        public Cell? From;
        /// <summary>Ask from this point of a play. With From too, it is for another walker, who holds only Held and Breaks.</summary>
        public Play FromPlay;
        /// <summary>Any one will do.</summary>
        public Cell[] To;
        public int? Breaks;
        public Dictionary<string, int> Held;
        public Collect Collect;
        public Minimize Minimize;
        public Cell[] Blocked;
        public Dictionary<Cell, double> ExtraCosts;
        public bool Nearest;
        public double Radius;
        /// <summary>Past any of these three, the status is Unknown.</summary>
        public TimeSpan Timeout;
        public ulong MaxMemoryBytes, MaxWork;
        public CancellationToken Cancellation;
    }

    /// <summary>It never changes, so threads may share it.</summary>
    public sealed class Level : IDisposable
    {
        internal readonly Handle Handle;
        internal Level(Handle handle) { Handle = handle; }
        public void Dispose() => Handle.Dispose();

        public static Level Parse(string text, string rules = null) => new Level(Native.Give(Native.keyway_level_parse(text, rules, out var level), level));

        /// <summary>With files, each comes from there and none from the disk.</summary>
        public static Level Load(string path, string level = null, IDictionary<string, byte[]> files = null)
        {
            using (var pins = new Pins())
            {
                var list = files?.Select(file => new Native.File { Path = pins.Text(file.Key), Bytes = pins.Add(file.Value), Length = (IntPtr)file.Value.Length }).ToArray();
                var options = new Native.LoadOptions
                {
                    Size = Native.SizeOf<Native.LoadOptions>(),
                    Level = pins.Text(level),
                    Files = pins.Add(list),
                    FileCount = (IntPtr)(list?.Length ?? 0),
                };
                Native.Check(Native.keyway_level_load(path, ref options, out var first, (IntPtr)1, out var count));
                if (count == (IntPtr)1) return new Level(first);
                first.Dispose();
                throw new KeywayException(ErrorCode.Input, path + ": it holds " + count + " levels; name one");
            }
        }

        /// <summary>From terrain[y, x]. Give each query its From and To.</summary>
        public static Level FromTerrain(Terrain[,] terrain)
        {
            using (var builder = new Builder(terrain)) return builder.Build();
        }

        /// <summary>The cell of a named thing in an editor's map.</summary>
        public Cell Find(string place) => Native.Give(Native.keyway_level_find_place(Handle, place, out var cell), cell);
    }

    /// <summary>Makes a level cell by cell. A kind or a flag comes into being when it is first named.</summary>
    public sealed class Builder : IDisposable
    {
        readonly Handle handle;
        public void Dispose() => handle.Dispose();

        /// <summary>From terrain[y, x].</summary>
        public Builder(Terrain[,] terrain)
        {
            using (var pins = new Pins())
                Native.Check(Native.keyway_builder_new(terrain.GetLength(1), terrain.GetLength(0), pins.Add(terrain), out handle));
        }

        /// <summary>A copy to edit. What it builds keeps the level's names and the query of its rules.</summary>
        public Builder(Level level) { Native.Check(Native.keyway_builder_from_level(level.Handle, out handle)); }

        public Level Build() => new Level(Native.Give(Native.keyway_builder_build(handle, out var level), level));

        public Builder SetTerrain(Cell at, Terrain terrain) => Then(Native.keyway_builder_set_terrain(handle, at, (int)terrain));
        public Builder SetCost(Cell at, double cost) => Then(Native.keyway_builder_set_cost(handle, at, cost));
        public Builder Clear(Cell at) => Then(Native.keyway_builder_clear(handle, at));
        /// <summary>Makes what a play did to a cell part of the level. Call it before putting something where the play has been.</summary>
        public Builder Settle(Cell at, Play play) => Then(Native.keyway_builder_settle(handle, at, play.Handle));
        public Builder AddStart(Cell at) => Then(Native.keyway_builder_add_start(handle, at));
        public Builder AddExit(Cell at) => Then(Native.keyway_builder_add_exit(handle, at));
        public Builder AddLoot(Cell at) => Then(Native.keyway_builder_add_loot(handle, at));
        public Builder AddItem(Cell at, string kind, int count = 1, bool touch = false) => Then(Native.keyway_builder_add_item(handle, at, kind, count, touch));
        public Builder AddOneWay(Cell at, Direction direction) => Then(Native.keyway_builder_add_one_way(handle, at, direction));
        public Builder AddLink(Cell from, Cell to, bool forced = false) => Then(Native.keyway_builder_add_link(handle, from, to, forced));
        public Builder AddJump(Cell by, string kind = null) => Then(Native.keyway_builder_add_jump(handle, by, kind));
        public Builder SetSpent(string kind, bool spent = true) => Then(Native.keyway_builder_set_spent(handle, kind, spent));
        public Builder SetFlag(string flag, bool on) => Then(Native.keyway_builder_set_flag(handle, flag, on));
        /// <summary>A cost of 0 stands for the square root of 2.</summary>
        public Builder SetDiagonals(Diagonals rule, double cost = 0) => Then(Native.keyway_builder_set_diagonals(handle, rule, cost));

        public Builder AddDoor(Cell at, string kind, int count = 1)
        {
            using (var pins = new Pins())
                return Then(Native.keyway_builder_add_door(handle, ref at, (IntPtr)1, new[] { new Native.Amount { Kind = pins.Text(kind), Count = count } }, (IntPtr)1));
        }

        public Builder AddFixture(Cell at, Role role, string flag = null, Direction direction = 0, FlagAction action = 0, bool openWhenOff = false)
        {
            var fixture = new Native.Fixture { Size = Native.SizeOf<Native.Fixture>(), Role = role, Direction = direction, Action = action, OpenWhenOff = openWhenOff, Flag = flag };
            return Then(Native.keyway_builder_add_fixture(handle, at, ref fixture));
        }

        Builder Then(int code) => Native.Give(code, this);
    }

    /// <summary>It owns scratch memory: keep one for each thread.</summary>
    public sealed class Solver : IDisposable
    {
        delegate int Question(Handle solver, Handle level, ref Native.Query query, out Handle result);

        readonly Handle handle;
        public Solver() { Native.Check(Native.keyway_solver_new(out handle)); }
        public void Dispose() => handle.Dispose();

        public Result Route(Level level, Query query = null) => Ask(Native.keyway_route, level, query);
        public Result Reach(Level level, Query query = null) => Ask(Native.keyway_reach, level, query);
        public Result Check(Level level, Query query = null) => Ask(Native.keyway_check, level, query);
        /// <summary>A check whose Json also has the needs of the winning plays.</summary>
        public Result Needs(Level level, Query query = null) => Ask(Native.keyway_needs, level, query);
        public Result CanWin(Level level, Query query = null) => Ask(Native.keyway_can_win, level, query);
        public Result Distances(Level level, Query query = null) => Ask(Native.keyway_distances, level, query);

        /// <summary>The repairs are in the result's Json.</summary>
        public Result Repair(Level level, Query query = null, int mostEdits = 2) =>
            Ask((Handle s, Handle l, ref Native.Query q, out Handle r) => Native.keyway_repair(s, l, ref q, mostEdits, out r), level, query);

        Result Ask(Question question, Level level, Query query)
        {
            Native.Check(Native.keyway_token_new(out var token));
            using (token)
            using (var pins = new Pins())
            using ((query?.Cancellation ?? CancellationToken.None).Register(() => Native.keyway_token_cancel(token)))
            {
                var fields = pins.Query(query);
                fields.Token = token.DangerousGetHandle();
                Native.Check(question(handle, level.Handle, ref fields, out var result));
                GC.KeepAlive(query);
                return new Result(result);
            }
        }
    }

    public sealed class Finding
    {
        public bool IsError;
        public Cell At;
        public string Message;
        /// <summary>Of a softlock: a play whose last move loses the level.</summary>
        public Cell[] Path;
    }

    /// <summary>Something that a step did besides moving. Step is an index in the path.</summary>
    public sealed class PlayEvent
    {
        public long Step;
        public EventKind What;
        public Cell At, To;
        public string Kind, Flag;
        public int Count;
        public bool On;
    }

    /// <summary>A number that this sort of result does not have is -1.</summary>
    public sealed class Result : IDisposable
    {
        readonly Native.Summary summary = new Native.Summary { Size = Native.SizeOf<Native.Summary>() };
        readonly Handle handle;

        internal Result(Handle result)
        {
            handle = result;
            Native.Check(Native.keyway_result_summary(handle, ref summary));
            Path = Native.Cells(summary.Path, summary.PathCount);
            Findings = Enumerable.Range(0, (int)summary.FindingCount).Select(index =>
            {
                var each = new Native.Finding { Size = Native.SizeOf<Native.Finding>() };
                Native.Check(Native.keyway_result_finding(handle, (IntPtr)index, ref each));
                return new Finding { IsError = each.IsError != 0, At = each.At, Message = Native.Text(each.Message), Path = Native.Cells(each.Path, each.PathCount) };
            }).ToArray();
            Events = Enumerable.Range(0, (int)summary.EventCount).Select(index =>
            {
                var each = new Native.Event { Size = Native.SizeOf<Native.Event>() };
                Native.Check(Native.keyway_result_event(handle, (IntPtr)index, ref each));
                return new PlayEvent { Step = each.Step, What = each.What, At = each.At, To = each.To, Kind = Native.Text(each.Kind), Flag = Native.Text(each.Flag), Count = each.Count, On = each.On != 0 };
            }).ToArray();
        }

        /// <summary>Frees the map and the JSON now, and not at the next garbage collection.</summary>
        public void Dispose() => handle.Dispose();

        public Status Status => summary.Status;
        public Limit Limit => summary.Limit;
        public long Steps => summary.Steps;
        public long Breaks => summary.Breaks;
        public double Cost => summary.Cost;
        public long LootReached => summary.LootReached;
        public Cell[] Path { get; }
        public Finding[] Findings { get; }
        public PlayEvent[] Events { get; }

        /// <summary>The steps to the goal, or the round of a reach; -1 if out of reach.</summary>
        public int MapAt(Cell cell)
        {
            long x = (long)cell.X - summary.Corner.X, y = (long)cell.Y - summary.Corner.Y;
            if (summary.Map == IntPtr.Zero || x < 0 || y < 0 || x >= summary.Width || y >= summary.Height) return -1;
            return handle.Use(() => Marshal.ReadInt32(summary.Map, (int)(4 * (y * summary.Width + x))));
        }

        /// <summary>The same for every cell of the level, row by row.</summary>
        public int[] Map()
        {
            var values = new int[summary.Map == IntPtr.Zero ? 0 : summary.Width * summary.Height];
            return values.Length == 0 ? values : handle.Use(() => { Marshal.Copy(summary.Map, values, 0, values.Length); return values; });
        }

        /// <summary>All of it, doubts too, as the command line's --json prints it.</summary>
        public string Json => handle.Use(() => Native.Text(Native.Give(Native.keyway_result_json(handle, out var text), text)));
        /// <summary>As "text", "svg" or "html". It says why a route is impossible.</summary>
        public string Picture(string format) => handle.Use(() => Native.Text(Native.Give(Native.keyway_result_picture(handle, format, out var text), text)));
        /// <summary>The level after one of the repairs. The least intrusive is the first.</summary>
        public Level Repaired(int index = 0) => new Level(Native.Give(Native.keyway_result_repaired(handle, (IntPtr)index, out var level), level));
    }

    /// <summary>A level being played under Keyway's rules.</summary>
    public sealed class Play : IDisposable
    {
        internal readonly Handle Handle;
        public void Dispose() => Handle.Dispose();

        public Play(Level level, Query query = null, string saved = null)
        {
            using (var pins = new Pins())
            {
                var fields = pins.Query(query);
                Native.Check(Native.keyway_state_new(level.Handle, ref fields, saved, out Handle));
                GC.KeepAlive(query);
            }
        }

        public bool Won => Native.Give(Native.keyway_state_won(Handle, out var won), won);
        public Cell Position(int walker = 0) => Native.Give(Native.keyway_state_position(Handle, (IntPtr)walker, out var at), at);
        public long Held(string kind) => Native.Give(Native.keyway_state_held(Handle, kind, out var count), count);
        public int StateOf(Cell cell) => Native.Give(Native.keyway_state_of_cell(Handle, cell, out var value), value);
        public string NameOf(Move own) => Handle.Use(() => Native.Text(Native.Give(Native.keyway_state_move_name(Handle, own, out var name), name)));
        public bool Flag(string flag) => Native.Give(Native.keyway_state_flag(Handle, flag, out var on), on);
        /// <summary>Goes on with the play on an edited copy of its level.</summary>
        public void SetLevel(Level level) => Native.Check(Native.keyway_state_set_level(Handle, level.Handle));

        public Cell[] Cells(CellList list)
        {
            var cells = new Cell[(int)Native.Give(Native.keyway_state_cells(Handle, list, null, IntPtr.Zero, out var count), count)];
            return Native.Give(Native.keyway_state_cells(Handle, list, cells, count, out count), cells);
        }

        public Move[] Moves()
        {
            var moves = new Move[(int)Native.Give(Native.keyway_state_moves(Handle, null, IntPtr.Zero, out var count), count)];
            return Native.Give(Native.keyway_state_moves(Handle, moves, count, out count), moves);
        }

        /// <summary>Impossible, with nothing changed, if the rules forbid the move.</summary>
        public Result Apply(Move move) => new Result(Native.Give(Native.keyway_state_apply(Handle, move, out var result), result));
        public string Save() => Handle.Use(() => Native.Text(Native.Give(Native.keyway_state_save(Handle, out var text), text)));
    }

    sealed class Handle : SafeHandle
    {
        public Handle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.keyway_free(handle) == 0;

        /// <summary>Reads the library's memory while it cannot be freed. It throws after Dispose.</summary>
        public T Use<T>(Func<T> read)
        {
            var isHeld = false;
            DangerousAddRef(ref isHeld);
            try { return read(); } finally { DangerousRelease(); }
        }
    }

    /// <summary>Holds arrays still for the length of one call.</summary>
    sealed class Pins : IDisposable
    {
        readonly List<GCHandle> pinned = new List<GCHandle>();
        public void Dispose() => pinned.ForEach(pin => pin.Free());
        public IntPtr Text(string text) => Add(text == null ? null : Encoding.UTF8.GetBytes(text + "\0"));

        public IntPtr Add(Array array)
        {
            if (array == null) return IntPtr.Zero;
            pinned.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
            return pinned[pinned.Count - 1].AddrOfPinnedObject();
        }

        public Native.Query Query(Query query)
        {
            query = query ?? new Query();
            var held = query.Held?.Select(entry => new Native.Amount { Kind = Text(entry.Key), Count = entry.Value }).ToArray();
            var extra = query.ExtraCosts?.Select(entry => new Native.ExtraCost { At = entry.Key, Cost = entry.Value }).ToArray();
            if (query.Breaks < 0) throw new KeywayException(ErrorCode.Argument, "Breaks must be 0 or more");
            const int fromCell = 1, fromState = 4, noBreaks = -1;
            return new Native.Query
            {
                Size = Native.SizeOf<Native.Query>(),
                From = query.From != null ? fromCell : query.FromPlay != null ? fromState : 0,
                Start = query.From ?? new Cell(),
                State = query.FromPlay?.Handle.DangerousGetHandle() ?? IntPtr.Zero,
                Collect = query.Collect,
                Minimize = query.Minimize,
                Breaks = query.Breaks == 0 ? noBreaks : query.Breaks ?? 0,
                Nearest = query.Nearest ? 1 : 0,
                Goals = Add(query.To),
                GoalCount = (IntPtr)(query.To?.Length ?? 0),
                Held = Add(held),
                HeldCount = (IntPtr)(held?.Length ?? 0),
                Blocked = Add(query.Blocked),
                BlockedCount = (IntPtr)(query.Blocked?.Length ?? 0),
                ExtraCosts = Add(extra),
                ExtraCostCount = (IntPtr)(extra?.Length ?? 0),
                Radius = query.Radius,
                MemoryBytes = query.MaxMemoryBytes,
                Work = query.MaxWork,
                TimeoutSeconds = query.Timeout.TotalSeconds,
            };
        }
    }

    /// <summary>keyway.h, field for field. IntPtr stands for size_t too.</summary>
    static class Native
    {
#pragma warning disable 649 // The library fills these in.
        public struct File { public IntPtr Path, Bytes, Length; }
        public struct LoadOptions { public IntPtr Size, Format, Rules, Level, Files, FileCount; }
        public struct Amount { public IntPtr Kind; public int Count, Choice; }
        public struct ExtraCost { public Cell At; public double Cost; }
        public struct Event { public IntPtr Size; public long Step; public EventKind What; public Cell At, To; public int Count, On; public IntPtr Kind, Flag; }
        public struct Fixture { public IntPtr Size; public Role Role; public Direction Direction; public FlagAction Action; public bool OpenWhenOff; [MarshalAs(Utf8)] public string Flag; public IntPtr Lock, LockCount; }
        public struct Finding { public IntPtr Size; public int Type, IsError; public Cell At; public IntPtr Message, Path, PathCount; }

        public struct Query
        {
            public IntPtr Size;
            public int From;
            public Cell Start;
            public Collect Collect;
            public Minimize Minimize;
            public int Breaks, NoDetails, Nearest;
            public IntPtr State, Goals, GoalCount, Held, HeldCount, Blocked, BlockedCount, ExtraCosts, ExtraCostCount;
            public double Radius, TimeoutSeconds;
            public ulong MemoryBytes, Work;
            public IntPtr Token;
        }

        public struct Summary
        {
            public IntPtr Size;
            public Status Status;
            public Limit Limit;
            public long Steps, Breaks, Moves, Pushes;
            public double Cost;
            public IntPtr Path, PathCount, Walkers, EventCount;
            public long Cells, LootReached, LootTotal;
            public IntPtr FindingCount, RepairCount;
            public Cell Corner;
            public int Width, Height;
            public IntPtr Map, Costs;
        }
#pragma warning restore 649

        public static IntPtr SizeOf<T>() => (IntPtr)Marshal.SizeOf<T>();

        public static string Text(IntPtr bytes) => Marshal.PtrToStringUTF8(bytes);

        public static void Check(int code)
        {
            if (code != 0) throw new KeywayException((ErrorCode)code, Text(keyway_last_error()));
        }

        /// <summary>The value, if the call that made it went well.</summary>
        public static T Give<T>(int code, T value) { Check(code); return value; }

        public static Cell[] Cells(IntPtr first, IntPtr count)
        {
            var cells = new Cell[(int)count];
            for (var index = 0; index < cells.Length; ++index)
                cells[index] = new Cell(Marshal.ReadInt32(first, 8 * index), Marshal.ReadInt32(first, 8 * index + 4));
            return cells;
        }

        const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;
#if (UNITY_IOS || UNITY_TVOS) && !UNITY_EDITOR || KEYWAY_STATIC
        const string Library = "__Internal"; // It is linked into the program.
#else
        const string Library = "keyway_c";
#endif
#if GODOT
        // Godot loads an assembly from memory, so there is no folder beside it to look in.
        static Native() => NativeLibrary.SetDllImportResolver(typeof(Native).Assembly, (name, assembly, paths) =>
        {
            var file = OperatingSystem.IsWindows() ? "keyway_c.dll" : OperatingSystem.IsMacOS() ? "libkeyway_c.dylib" : "libkeyway_c.so";
            foreach (var folder in new[] { Godot.ProjectSettings.GlobalizePath("res://"), Godot.OS.GetExecutablePath() + "/..", AppContext.BaseDirectory })
                if (name == Library && NativeLibrary.TryLoad(System.IO.Path.GetFullPath(System.IO.Path.Combine(folder, file)), out var library)) return library;
            return IntPtr.Zero;
        });
#endif
        [DllImport(Library)] static extern IntPtr keyway_last_error();
        [DllImport(Library)] public static extern int keyway_free(IntPtr handle);
        [DllImport(Library)] public static extern int keyway_level_parse([MarshalAs(Utf8)] string text, [MarshalAs(Utf8)] string rules, out Handle level);
        [DllImport(Library)] public static extern int keyway_level_load([MarshalAs(Utf8)] string path, ref LoadOptions options, out Handle level, IntPtr capacity, out IntPtr count);
        [DllImport(Library)] public static extern int keyway_level_find_place(Handle level, [MarshalAs(Utf8)] string place, out Cell cell);
        [DllImport(Library)] public static extern int keyway_builder_new(int width, int height, IntPtr terrain, out Handle builder);
        [DllImport(Library)] public static extern int keyway_builder_build(Handle builder, out Handle level);
        [DllImport(Library)] public static extern int keyway_builder_from_level(Handle level, out Handle builder);
        [DllImport(Library)] public static extern int keyway_builder_set_terrain(Handle builder, Cell at, int terrain);
        [DllImport(Library)] public static extern int keyway_builder_set_cost(Handle builder, Cell at, double cost);
        [DllImport(Library)] public static extern int keyway_builder_clear(Handle builder, Cell at);
        [DllImport(Library)] public static extern int keyway_builder_settle(Handle builder, Cell at, Handle state);
        [DllImport(Library)] public static extern int keyway_builder_add_start(Handle builder, Cell at);
        [DllImport(Library)] public static extern int keyway_builder_add_exit(Handle builder, Cell at);
        [DllImport(Library)] public static extern int keyway_builder_add_loot(Handle builder, Cell at);
        [DllImport(Library)] public static extern int keyway_builder_add_item(Handle builder, Cell at, [MarshalAs(Utf8)] string kind, int count, bool touch);
        [DllImport(Library)] public static extern int keyway_builder_add_door(Handle builder, ref Cell cells, IntPtr cellCount, Amount[] amounts, IntPtr amountCount);
        [DllImport(Library)] public static extern int keyway_builder_add_one_way(Handle builder, Cell at, Direction direction);
        [DllImport(Library)] public static extern int keyway_builder_add_link(Handle builder, Cell from, Cell to, bool forced);
        [DllImport(Library)] public static extern int keyway_builder_add_jump(Handle builder, Cell by, [MarshalAs(Utf8)] string kind);
        [DllImport(Library)] public static extern int keyway_builder_add_fixture(Handle builder, Cell at, ref Fixture fixture);
        [DllImport(Library)] public static extern int keyway_builder_set_spent(Handle builder, [MarshalAs(Utf8)] string kind, bool spent);
        [DllImport(Library)] public static extern int keyway_builder_set_flag(Handle builder, [MarshalAs(Utf8)] string flag, bool on);
        [DllImport(Library)] public static extern int keyway_builder_set_diagonals(Handle builder, Diagonals rule, double cost);
        [DllImport(Library)] public static extern int keyway_token_new(out Handle token);
        [DllImport(Library)] public static extern int keyway_token_cancel(Handle token);
        [DllImport(Library)] public static extern int keyway_solver_new(out Handle solver);
        [DllImport(Library)] public static extern int keyway_route(Handle solver, Handle level, ref Query query, out Handle result);
        [DllImport(Library)] public static extern int keyway_reach(Handle solver, Handle level, ref Query query, out Handle result);
        [DllImport(Library)] public static extern int keyway_check(Handle solver, Handle level, ref Query query, out Handle result);
        [DllImport(Library)] public static extern int keyway_needs(Handle solver, Handle level, ref Query query, out Handle result);
        [DllImport(Library)] public static extern int keyway_can_win(Handle solver, Handle level, ref Query query, out Handle result);
        [DllImport(Library)] public static extern int keyway_distances(Handle solver, Handle level, ref Query query, out Handle result);
        [DllImport(Library)] public static extern int keyway_repair(Handle solver, Handle level, ref Query query, int mostEdits, out Handle result);
        [DllImport(Library)] public static extern int keyway_result_summary(Handle result, ref Summary summary);
        [DllImport(Library)] public static extern int keyway_result_finding(Handle result, IntPtr index, ref Finding finding);
        [DllImport(Library)] public static extern int keyway_result_json(Handle result, out IntPtr text);
        [DllImport(Library)] public static extern int keyway_result_event(Handle result, IntPtr index, ref Event each);
        [DllImport(Library)] public static extern int keyway_result_picture(Handle result, [MarshalAs(Utf8)] string format, out IntPtr text);
        [DllImport(Library)] public static extern int keyway_result_repaired(Handle result, IntPtr index, out Handle level);
        [DllImport(Library)] public static extern int keyway_state_set_level(Handle state, Handle level);
        [DllImport(Library)] public static extern int keyway_state_flag(Handle state, [MarshalAs(Utf8)] string flag, out bool on);
        [DllImport(Library)] public static extern int keyway_state_cells(Handle state, CellList list, [Out] Cell[] cells, IntPtr capacity, out IntPtr count);
        [DllImport(Library)] public static extern int keyway_state_new(Handle level, ref Query query, [MarshalAs(Utf8)] string saved, out Handle state);
        [DllImport(Library)] public static extern int keyway_state_save(Handle state, out IntPtr text);
        [DllImport(Library)] public static extern int keyway_state_moves(Handle state, [Out] Move[] moves, IntPtr capacity, out IntPtr count);
        [DllImport(Library)] public static extern int keyway_state_apply(Handle state, Move move, out Handle result);
        [DllImport(Library)] public static extern int keyway_state_position(Handle state, IntPtr walker, out Cell cell);
        [DllImport(Library)] public static extern int keyway_state_held(Handle state, [MarshalAs(Utf8)] string kind, out long count);
        [DllImport(Library)] public static extern int keyway_state_of_cell(Handle state, Cell cell, out int value);
        [DllImport(Library)] public static extern int keyway_state_move_name(Handle state, Move move, out IntPtr name);
        [DllImport(Library)] public static extern int keyway_state_won(Handle state, out bool won);
    }
}
