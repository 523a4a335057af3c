// What Godot does with a game's assembly: it loads it from memory, so the assembly has no folder.

using System;
using System.IO;
using System.Runtime.Loader;

namespace Godot
{
    public static class ProjectSettings
    {
        public static string GlobalizePath(string path) => Environment.GetEnvironmentVariable("GODOT_PROJECT");
    }

    public static class OS
    {
        public static string GetExecutablePath() => Environment.ProcessPath;
    }

    static class Host
    {
        static void Main(string[] arguments)
        {
            var game = new AssemblyLoadContext("game").LoadFromStream(File.OpenRead(arguments[0]));
            if (game.Location != "") throw new Exception("the assembly has a location");
            game.EntryPoint.Invoke(null, null);
        }
    }
}
