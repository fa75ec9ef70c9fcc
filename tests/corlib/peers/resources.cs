// With a file name, writes resources there. With none, prints those that were embedded in this program.
using System;
using System.Reflection;
using System.Resources;

static class Resources
{
    static readonly object[] Values = { "thé", 7, -2L, 1.5, 2.50m, true, 'c', null, new byte[] { 1, 2 } };

    static void Main(string[] args)
    {
        if (args.Length == 1)
        {
            using (var writer = new ResourceWriter(args[0]))
            {
                for (int i = 0; i < Values.Length; i++)
                {
                    writer.AddResource("näme" + i, Values[i]);
                }
            }
            return;
        }
        var manager = new ResourceManager("values", Assembly.GetExecutingAssembly());
        Console.Write(Assembly.GetExecutingAssembly().GetManifestResourceNames()[0]);
        for (int i = 0; i <= Values.Length; i++)
        {
            Console.Write("|" + manager.GetObject("näme" + i));
        }
    }
}
