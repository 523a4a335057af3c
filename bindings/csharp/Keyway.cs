// Keyway for C#. Put this file in a Unity or Godot project, with the library keyway_c among its
// native plug-ins. docs/c-api.md is the manual.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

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

    public enum Terrain : byte { Floor, Wall, Rock }
    public enum Collect { AsInRules, None, Keys, Loot, All }
    public enum Minimize { AsInRules, Steps, Breaks, Cost, Moves, Pushes }
    public enum Status { Found = 1, Impossible, Unknown, Complete, Ok, Unsolvable, Softlock, Repaired, NoRepair }
    public enum Limit { None, Time, Memory, Work, Cancelled }
    public enum How { Step, Link, Jump, Lever, Wait }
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
        public bool Nearest;
        public double Radius;
        public TimeSpan Timeout;
        public CancellationToken Cancellation;
    }

    /// <summary>It never changes, so threads may share it.</summary>
    public sealed class Level : IDisposable
    {
        internal readonly Handle Handle;
        internal Level(Handle handle) { Handle = handle; }
        public void Dispose() => Handle.Dispose();

        public static Level Parse(string text, string rules = null)
        {
            Native.Check(Native.keyway_level_parse(Native.Utf8(text), Native.Utf8(rules), out var level));
            return new Level(level);
        }

        /// <summary>With files, each comes from there and none from the disk.</summary>
        public static Level Load(string path, string level = null, IDictionary<string, byte[]> files = null)
        {
            using (var pins = new Pins())
            {
                var list = new List<Native.File>();
                foreach (var file in files ?? new Dictionary<string, byte[]>())
                    list.Add(new Native.File { Path = pins.Text(file.Key), Bytes = pins.Add(file.Value), Length = (IntPtr)file.Value.Length });
                var options = new Native.LoadOptions
                {
                    Size = Native.SizeOf<Native.LoadOptions>(),
                    Level = pins.Text(level),
                    Files = files == null ? IntPtr.Zero : pins.Add(list.ToArray()),
                    FileCount = (IntPtr)list.Count,
                };
                Native.Check(Native.keyway_level_load(Native.Utf8(path), ref options, out var first, (IntPtr)1, out var count));
                if (count == (IntPtr)1) return new Level(first);
                first.Dispose();
                throw new KeywayException(ErrorCode.Input, path + ": it holds " + count + " levels; name one");
            }
        }

        /// <summary>From terrain[y, x]. Give each query its From and To.</summary>
        public static Level FromTerrain(Terrain[,] terrain)
        {
            using (var pins = new Pins())
            {
                var bytes = new List<byte>(terrain.Length);
                foreach (var cell in terrain) bytes.Add((byte)cell);
                Native.Check(Native.keyway_builder_new(terrain.GetLength(1), terrain.GetLength(0), pins.Add(bytes.ToArray()), out var builder));
                using (builder)
                {
                    Native.Check(Native.keyway_builder_build(builder, out var level));
                    return new Level(level);
                }
            }
        }

        /// <summary>The cell of a named thing in an editor's map.</summary>
        public Cell Find(string place)
        {
            Native.Check(Native.keyway_level_find_place(Handle, Native.Utf8(place), out var cell));
            return cell;
        }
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

    /// <summary>A number that this sort of result does not have is -1.</summary>
    public sealed class Result
    {
        readonly Native.Summary summary = new Native.Summary { Size = Native.SizeOf<Native.Summary>() };
        readonly Handle handle;

        internal Result(Handle result)
        {
            handle = result;
            Native.Check(Native.keyway_result_summary(handle, ref summary));
            Path = Native.Cells(summary.Path, summary.PathCount);
            Findings = new Finding[(int)summary.FindingCount];
            for (var index = 0; index < Findings.Length; ++index)
            {
                var each = new Native.Finding { Size = Native.SizeOf<Native.Finding>() };
                Native.Check(Native.keyway_result_finding(handle, (IntPtr)index, ref each));
                Findings[index] = new Finding { IsError = each.IsError != 0, At = each.At, Message = Native.Text(each.Message), Path = Native.Cells(each.Path, each.PathCount) };
            }
            GC.KeepAlive(handle);
        }

        public Status Status => summary.Status;
        public Limit Limit => summary.Limit;
        public long Steps => summary.Steps;
        public long Breaks => summary.Breaks;
        public double Cost => summary.Cost;
        public long LootReached => summary.LootReached;
        public Cell[] Path { get; }
        public Finding[] Findings { get; }

        /// <summary>The steps to the goal, or the round of a reach; -1 if out of reach.</summary>
        public int MapAt(Cell cell)
        {
            long x = (long)cell.X - summary.Corner.X, y = (long)cell.Y - summary.Corner.Y;
            if (summary.Map == IntPtr.Zero || x < 0 || y < 0 || x >= summary.Width || y >= summary.Height) return -1;
            var value = Marshal.ReadInt32(summary.Map, (int)(4 * (y * summary.Width + x)));
            GC.KeepAlive(handle);
            return value;
        }

        /// <summary>All of it, events and doubts too, as the command line's --json prints it.</summary>
        public string Json
        {
            get
            {
                Native.Check(Native.keyway_result_json(handle, out var bytes));
                var text = Native.Text(bytes);
                GC.KeepAlive(handle);
                return text;
            }
        }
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
                Native.Check(Native.keyway_state_new(level.Handle, ref fields, Native.Utf8(saved), out Handle));
                GC.KeepAlive(query);
            }
        }

        public bool Won { get { Native.Check(Native.keyway_state_won(Handle, out var won)); return won != 0; } }
        public Cell Position(int walker = 0) { Native.Check(Native.keyway_state_position(Handle, (IntPtr)walker, out var at)); return at; }
        public long Held(string kind) { Native.Check(Native.keyway_state_held(Handle, Native.Utf8(kind), out var count)); return count; }

        public Move[] Moves()
        {
            Native.Check(Native.keyway_state_moves(Handle, null, IntPtr.Zero, out var count));
            var moves = new Move[(int)count];
            Native.Check(Native.keyway_state_moves(Handle, moves, count, out count));
            return moves;
        }

        /// <summary>Impossible, with nothing changed, if the rules forbid the move.</summary>
        public Result Apply(Move move)
        {
            Native.Check(Native.keyway_state_apply(Handle, move, out var result));
            return new Result(result);
        }

        public string Save()
        {
            Native.Check(Native.keyway_state_save(Handle, out var bytes));
            var text = Native.Text(bytes);
            GC.KeepAlive(Handle);
            return text;
        }
    }

    sealed class Handle : SafeHandle
    {
        public Handle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.keyway_free(handle) == 0;
    }

    /// <summary>Holds arrays still for the length of one call.</summary>
    sealed class Pins : IDisposable
    {
        readonly List<GCHandle> pinned = new List<GCHandle>();
        public void Dispose() => pinned.ForEach(pin => pin.Free());
        public IntPtr Text(string text) => Add(Native.Utf8(text));

        public IntPtr Add(Array array)
        {
            if (array == null) return IntPtr.Zero;
            pinned.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
            return pinned[pinned.Count - 1].AddrOfPinnedObject();
        }

        public Native.Query Query(Query query)
        {
            query = query ?? new Query();
            var held = new List<Native.Amount>();
            foreach (var entry in query.Held ?? new Dictionary<string, int>())
                held.Add(new Native.Amount { Kind = Text(entry.Key), Count = entry.Value });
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
                Held = query.Held == null ? IntPtr.Zero : Add(held.ToArray()),
                HeldCount = (IntPtr)held.Count,
                Blocked = Add(query.Blocked),
                BlockedCount = (IntPtr)(query.Blocked?.Length ?? 0),
                Radius = query.Radius,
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
        public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");
        public static string Text(IntPtr bytes) => Marshal.PtrToStringUTF8(bytes);

        public static void Check(int code)
        {
            if (code != 0) throw new KeywayException((ErrorCode)code, Text(keyway_last_error()));
        }

        public static Cell[] Cells(IntPtr first, IntPtr count)
        {
            var cells = new Cell[(int)count];
            for (var index = 0; index < cells.Length; ++index)
                cells[index] = new Cell(Marshal.ReadInt32(first, 8 * index), Marshal.ReadInt32(first, 8 * index + 4));
            return cells;
        }

        const string Library = "keyway_c";
        [DllImport(Library)] static extern IntPtr keyway_last_error();
        [DllImport(Library)] public static extern int keyway_free(IntPtr handle);
        [DllImport(Library)] public static extern int keyway_level_parse(byte[] text, byte[] rules, out Handle level);
        [DllImport(Library)] public static extern int keyway_level_load(byte[] path, ref LoadOptions options, out Handle level, IntPtr capacity, out IntPtr count);
        [DllImport(Library)] public static extern int keyway_level_find_place(Handle level, byte[] place, out Cell cell);
        [DllImport(Library)] public static extern int keyway_builder_new(int width, int height, IntPtr terrain, out Handle builder);
        [DllImport(Library)] public static extern int keyway_builder_build(Handle builder, out Handle level);
        [DllImport(Library)] public static extern int keyway_token_new(out Handle token);
        [DllImport(Library)] public static extern int keyway_token_cancel(Handle token);
        [DllImport(Library)] public static extern int keyway_solver_new(out Handle solver);
        [DllImport(Library)] public static extern int keyway_route(Handle solver, Handle level, ref Query query, out Handle result);
        [DllImport(Library)] public static extern int keyway_reach(Handle solver, Handle level, ref Query query, out Handle result);
        [DllImport(Library)] public static extern int keyway_check(Handle solver, Handle level, ref Query query, out Handle result);
        [DllImport(Library)] public static extern int keyway_can_win(Handle solver, Handle level, ref Query query, out Handle result);
        [DllImport(Library)] public static extern int keyway_distances(Handle solver, Handle level, ref Query query, out Handle result);
        [DllImport(Library)] public static extern int keyway_repair(Handle solver, Handle level, ref Query query, int mostEdits, out Handle result);
        [DllImport(Library)] public static extern int keyway_result_summary(Handle result, ref Summary summary);
        [DllImport(Library)] public static extern int keyway_result_finding(Handle result, IntPtr index, ref Finding finding);
        [DllImport(Library)] public static extern int keyway_result_json(Handle result, out IntPtr text);
        [DllImport(Library)] public static extern int keyway_state_new(Handle level, ref Query query, byte[] saved, out Handle state);
        [DllImport(Library)] public static extern int keyway_state_save(Handle state, out IntPtr text);
        [DllImport(Library)] public static extern int keyway_state_moves(Handle state, [Out] Move[] moves, IntPtr capacity, out IntPtr count);
        [DllImport(Library)] public static extern int keyway_state_apply(Handle state, Move move, out Handle result);
        [DllImport(Library)] public static extern int keyway_state_position(Handle state, IntPtr walker, out Cell cell);
        [DllImport(Library)] public static extern int keyway_state_held(Handle state, byte[] kind, out long count);
        [DllImport(Library)] public static extern int keyway_state_won(Handle state, out int won);
    }
}
