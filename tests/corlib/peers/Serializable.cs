// Prints whether each type is serialisable: corlib's own, or those that a file of such lines names.
using System;
using System.IO;
using System.Linq;
using System.Reflection;

static class Program
{
    static void Main(string[] arguments)
    {
        Type[] types = typeof(object).Assembly.GetExportedTypes();
        if (arguments.Length != 0)
        {
            var names = File.ReadLines(arguments[0]).Select(line => line.Split(' ')[0]).ToHashSet();
            types = Directory.GetFiles(Path.GetDirectoryName(typeof(object).Assembly.Location), "System*.dll")
                .SelectMany(path => Assembly.Load(Path.GetFileNameWithoutExtension(path)).GetExportedTypes())
                .Where(type => names.Contains(type.FullName)).Distinct().ToArray();
        }
        foreach (Type type in types)
        {
            Console.WriteLine(type.FullName + " " + type.IsSerializable);
        }
    }
}
