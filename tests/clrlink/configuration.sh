# shellcheck shell=bash
# The merged App.config means what the inputs' did, or the link stops.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"
need xmllint

cs in/Lib.dll <<<'public class Lib { [DllImport("nat")] public static extern int f(int c); }'
cs in/app.exe -r:in/Lib.dll <<<'class App { static void Main() => Console.WriteLine(Lib.f(65)); }'
map() {
    echo "<dllmap dll='$1'><dllentry dll='libc.so.6' name='f' target='$2'/></dllmap>"
}
configure() {
    echo "<configuration ${3:-}>$2</configuration>" >"$1.config"
}
mkdir out
merge=(/OUT:out/app.exe in/app.exe in/Lib.dll /CLRIMAGETYPE:PURE /MANIFEST:NO)

# Visual Studio 2005's namespace stays on the root, and nowhere else.
space=http://schemas.microsoft.com/.NetConfiguration/v2.0
configure in/app.exe '<a type="Lib, Lib"/><add assembly="Lib"/>' "xmlns='$space'"
configure in/Lib.dll "$(map nat tolower)"
links "${merge[@]}"
expect_equal "$(xmllint --xpath "concat(count(//*[namespace-uri()='$space']), /*/*/@type, //@assembly)" out/app.exe.config)" '7Lib, appapp'
expect_equal "$(grep -o xmlns out/app.exe.config)" xmlns
prints out/app.exe 97

# A plain copy in the output's folder is not clrlink's to replace, and would not work.
cp in/app.exe.config out
refuses 2041 "${merge[@]}"
expect_text stderr '"Lib, Lib" would not be found'
cmp in/app.exe.config out/app.exe.config
rm out/app.exe.config

configure in/app.exe '<a b="this & that"/>'
refuses 1107 "${merge[@]}"
expect_text stderr 'app.exe.config: error' 'line 1 is not well-formed'

# A map may not reach another input's P/Invokes, unless that input has it too.
configure in/app.exe "$(map nat toupper)"
refuses 2040 "${merge[@]}"
expect_text stderr '<dllmap> for nat would also govern' 'Lib::f'
configure in/app.exe "$(map nat tolower)"
links "${merge[@]}"
prints out/app.exe 97
rm in/Lib.dll.config
configure in/app.exe "$(map i:NAT tolower)"
refuses 2040 "${merge[@]}"

# What an earlier link left is not used in silence.
rm in/app.exe.config
links "${merge[@]}"
expect_no_text out/app.exe.config dllmap
mkdir in/de
resources Text.de.resources word=ja
links /OUT:in/de/Lib.resources.dll Text.de.resources
links "${merge[@]}"
rm -r in/de
warns 4306 "${merge[@]}"
expect_text stderr 'de/app.resources.dll: warning'

# A library's own settings cannot be kept.
rm -r out/de
configure in/Lib.dll '<appSettings><add key="a" value="b"/></appSettings>'
warns 4306 "${merge[@]}"
expect_text stderr '<appSettings> is left out'
cs in/app.exe -r:in/Lib.dll,System.Configuration <<<'class App { static void Main() =>
    System.Configuration.ConfigurationManager.OpenExeConfiguration(typeof(Lib).Assembly.Location); }'
refuses 2041 "${merge[@]}"
expect_text stderr '<appSettings> would be lost'

# A library's maps do not make System.Configuration reject the program's settings.
sdk=$(dotnet --list-sdks | sed -n '$s/\(.*\) \[\(.*\)\]/\2\/\1/p')
cs in/app.exe -r:System.Configuration <<<'class App { static void Main() =>
    Console.WriteLine(System.Configuration.ConfigurationManager.AppSettings["a"]); }'
configure in/app.exe '<appSettings><add key="a" value="b"/></appSettings>' "xmlns='$space'"
configure in/Lib.dll "$(map nat tolower)$(map other tolower)"
links "${merge[@]}"
prints out/app.exe b
cp "$sdk/System.Configuration.ConfigurationManager.dll" out
runs out/app.exe b
