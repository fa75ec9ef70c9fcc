# shellcheck shell=bash
# Documentation, deps.json and App.config follow a merge without a switch.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"
need jq xmllint

cs in/Lib.dll -doc:in/Lib.xml <<'EOF'
/// <summary>Café &amp; <c>more</c></summary>
public class Lib { public static string Name => "mine"; }
/// <summary>The library's.</summary>
class Helper { }
EOF
cs in/Kept.dll <<<'public class Kept { public static string Name => "kept"; }'
cs in/app.exe -doc:in/app.xml -r:in/Lib.dll,in/Kept.dll <<'EOF'
/// <summary>The program's.</summary>
class Helper { static void Main() => Console.WriteLine(Lib.Name + " " + Kept.Name); }
EOF
mv in/app.exe in/app.dll
cat >in/app.deps.json <<'EOF'
{ "runtimeTarget": { "name": "net" },
  "targets": { "net": {
    "app/1.0": { "dependencies": { "Lib.Package": "2.0" }, "runtime": { "app.dll": {} } },
    "Lib.Package/2.0": { "dependencies": { "Kept": "3.0" }, "runtime": { "lib/net10.0/Lib.dll": {} },
                         "resources": { "lib/net10.0/de/Lib.resources.dll": { "locale": "de" } } },
    "Kept/3.0": { "runtime": { "Kept.dll": {} } } } },
  "libraries": { "app/1.0": { "type": "project", "serviceable": false, "sha512": "" },
                 "Lib.Package/2.0": { "type": "package", "serviceable": true, "sha512": "" },
                 "Kept/3.0": { "type": "project", "serviceable": false, "sha512": "" } } }
EOF
# edit_dependencies FILTER
edit_dependencies() {
    jq "$1" in/app.deps.json >edited
    mv edited in/app.deps.json
}
mkdir in/de out
resources Text.de.resources word=ja
links /OUT:in/de/Lib.resources.dll Text.de.resources
echo '<configuration><configSections><section name="a" type="Lib, Lib"/></configSections></configuration>' >in/app.dll.config
echo '<configuration><appSettings/><dllmap dll="a" target="b"/></configuration>' >in/Lib.dll.config
runs in/app.dll 'mine kept'

merge=(/OUT:out/one.dll in/app.dll in/Lib.dll /IGNORE:4227)
links "${merge[@]}"
cp in/Kept.dll out
expect_equal "$(dotnet out/one.dll)" 'mine kept'
expect_equal "$(jq -c '.targets.net["one/1.0"], (.targets.net, .libraries | keys_unsorted)' out/one.deps.json)" \
    '{"dependencies":{"Kept":"3.0"},"runtime":{"one.dll":{}},"resources":{"de/one.resources.dll":{"locale":"de"}}}
["one/1.0","Kept/3.0"]
["one/1.0","Kept/3.0"]'
summaries='//*[@name="T:Helper"]/summary, //*[@name="T:Lib"]/summary'
expect_equal "$(xmllint --xpath "concat(//assembly/name, count(//member), $summaries)" out/one.xml)" "one2The program's.Café & more"
expect_equal "$(xmllint --xpath 'concat(//section/@type, count(//dllmap), count(//appSettings))' out/one.dll.config)" 'Lib, one10'

# A file of the user's own is not written over, and one that cannot be read is named.
echo '<configuration/>' | tee out/one.dll.config >out/one.xml
warns 4306 "${merge[@]}"
expect_equal "$(cat out/one.dll.config out/one.xml)" $'<configuration/>\n<configuration/>'
rm out/one.xml
echo '<doc><members>' >in/Lib.xml
warns 4306 "${merge[@]}"
expect_text stderr 'Lib.xml: warning' 'line 2'
expect_text out/one.xml T:Helper
rm in/Lib.xml

# The host would have taken this system's variant of the library.
mkdir -p in/runtimes/unix
cs in/runtimes/unix/Lib.dll <<<'public class Lib { public static string Name => "unix"; }'
edit_dependencies '.targets.net["Lib.Package/2.0"].runtimeTargets = {"runtimes/unix/Lib.dll": {rid: "unix", assetType: "runtime"}}'
refuses 2041 "${merge[@]}"
expect_text stderr runtimes/unix/Lib.dll
rm -r out/de # This variant has no satellite beside it.
links /OUT:out/one.dll in/app.dll in/runtimes/unix/Lib.dll
expect_equal "$(dotnet out/one.dll)" 'unix kept'
rm -r in/runtimes

# A library that an unmerged one depends on stays listed.
edit_dependencies '.targets.net["Kept/3.0"].dependencies = {"Lib.Package": "2.0"}'
links "${merge[@]}"
expect_text out/one.deps.json lib/net10.0/Lib.dll
expect_equal "$(dotnet out/one.dll)" 'mine kept'

echo '{' >in/app.deps.json
refuses 1107 "${merge[@]}"
expect_text stderr 'app.deps.json: error' 'line 2'
