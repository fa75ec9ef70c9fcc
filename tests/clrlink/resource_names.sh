# shellcheck shell=bash
# Each library finds its own resources, though others have the same names or its types are renamed.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"
need xmllint monodis

for name in One Two; do
    echo "$name's data" >$name.txt
    resources $name.resources "key=$name's text"
    printf '<linker><assembly fullname="%s"><type fullname="Shared.Anchor/Inner"/></assembly></linker>' $name >$name.xml
    cs in/$name.dll -resource:$name.txt,{Shared.data,$name.only}.txt -resource:$name.xml,ILLink.Descriptors.xml \
        -resource:$name.resources,{Shared.Text,Shared.Anchor}.resources <<EOF
using System.IO; using System.Linq; using System.Reflection; using System.Resources;
namespace Shared { class Anchor { } public class Of$name { } }
public class $name {
    static readonly Assembly Own = typeof($name).Assembly;
    public static string Read(Stream stream) => new StreamReader(stream).ReadLine();
    public static void Run(string extension) {
        string name = "Shared.data.txt";
        Console.WriteLine(string.Join(", ", name,
            Read(Assembly.GetExecutingAssembly().GetManifestResourceStream("Shared.data.txt")),
            Read(Own.GetManifestResourceStream("Shared.data" + extension)),
            Read(Own.GetManifestResourceStream(typeof(Shared.Anchor), "data.txt")),
            Read(Own.GetManifestResourceStream(typeof(Shared.Of$name), "data" + extension)),
            Read(Own.GetManifestResourceStream(Own.GetManifestResourceNames().Single(each => each.EndsWith("only.txt")))),
            new ResourceManager("Shared.Text", Own).GetString("key"),
            new ResourceManager(typeof(Shared.Anchor)).GetString("key")));
    }
}
EOF
done
cs in/app.exe -r:in/One.dll,in/Two.dll <<<'class App { static void Main() { One.Run(".txt"); Two.Run(".txt");
    Console.WriteLine(One.Read(typeof(Two).Assembly.GetManifestResourceStream("Shared.data.txt"))); } }'
merges app.exe in/One.dll in/Two.dll
expect_text expected "Shared.data.txt, Two's data, Two's data, Two's data, Two's data, Two's data, Two's text, Two's text"
said_only 4227
merges app.exe in/Two.dll in/One.dll
expect_type out/merged.exe SAFE
mapfile -t lines <expected
prints out/merged.exe "${lines[@]}"

# The trimmer's files become one, which speaks of the output.
(cd out && monodis --mresources merged.exe)
expect_equal "$(xmllint --xpath 'count(/linker/assembly[@fullname="merged"])' out/ILLink.Descriptors.xml)" 2
expect_text out/ILLink.Descriptors.xml '"Shared.Anchor/Inner"' '"&lt;One&gt;.Shared.Anchor/Inner"'

# Code that is handed several assemblies could mean either resource.
cs in/vague.exe -r:in/One.dll,in/Two.dll <<<'class App { static void Main() {
    foreach (Type type in new[] { typeof(One), typeof(Two) }) type.Assembly.GetManifestResourceStream("Shared.data.txt"); } }'
refuses 2022 /OUT:out/vague.exe in/vague.exe in/One.dll in/Two.dll
expect_text stderr Shared.data.txt 'App::Main()' 'fix: '

# WPF loads an assembly by its name.
resources markup.resources 'window.baml=markup'
cs in/Controls.dll -resource:markup.resources,Controls.g.resources <<<'public class Control { }'
refuses 2041 /OUT:out/whole.exe in/app.exe in/One.dll in/Two.dll in/Controls.dll
expect_text stderr WPF Controls.g.resources 'leave that assembly out'
links /OUT:out/Controls.dll in/Controls.dll in/One.dll
resources markup.resources 'window.baml=One, Version=0.0.0.0'
cs in/Controls.dll -resource:markup.resources,Controls.g.resources <<<'public class Control { }'
refuses 2041 /OUT:out/Controls.dll in/Controls.dll in/One.dll
cs in/uri.exe <<<'class App { static void Main() => Console.WriteLine("pack://application:,,,/One;component/logo.png"); }'
refuses 2041 /OUT:out/uri.exe in/uri.exe in/One.dll
expect_text stderr 'App::Main()' 'pack URI'
