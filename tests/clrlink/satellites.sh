# shellcheck shell=bash
# The inputs' translations become the output's, and each library falls back as it did.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"
need sn
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=0 # Or else no culture has a parent.

# library NAME ATTRIBUTES CULTURE...: each has a set called Text. "neutral" is the one in the library.
library() {
    local culture embedded=()
    for culture in "${@:3}"; do
        resources "$1.$culture.resources" "word=$1-$culture"
        [[ $culture != neutral ]] || embedded=("-resource:$1.neutral.resources,Text.resources")
    done
    cs "in/$1.dll" "${embedded[@]}" <<EOF
using System.Resources; [assembly: System.Reflection.AssemblyVersion("2.${#1}")] $2
public class $1 { public static string Get(string culture) =>
    new ResourceManager("Text", typeof($1).Assembly).GetString("word", new System.Globalization.CultureInfo(culture)); }
EOF
    for culture in "${@:3}"; do
        [[ $culture != neutral ]] || continue
        mkdir -p "in/$culture"
        cp "$1.$culture.resources" "Text.$culture.resources"
        links "/OUT:in/$culture/$1.resources.dll" "Text.$culture.resources"
    done
}
library Plain '' neutral de en
library Austrian '[assembly: NeutralResourcesLanguage("de-AT")]' neutral de de-AT
library Outside '[assembly: NeutralResourcesLanguage("fr", UltimateResourceFallbackLocation.Satellite)]' fr de
cs in/app.exe -r:in/{Plain,Austrian,Outside}.dll <<'EOF'
[assembly: System.Resources.NeutralResourcesLanguage("en"), System.Reflection.AssemblyVersion("7.1")]
class App { static void Main() {
    foreach (string culture in new[] { "", "en-GB", "de", "de-AT", "fr" })
        Console.WriteLine($"{Plain.Get(culture)} {Austrian.Get(culture)} {Outside.Get(culture)}"); } }
EOF
merges app.exe in/{Plain,Austrian,Outside}.dll
printed 'Plain-neutral Austrian-neutral Outside-fr' 'Plain-en Austrian-neutral Outside-fr' \
    'Plain-de Austrian-de Outside-de' 'Plain-de Austrian-neutral Outside-de' 'Plain-neutral Austrian-neutral Outside-fr'
said_only
describe out/de/merged.resources.dll >seen
expect_text seen 'merged.resources, Version=7.1.0.0, Culture=de'

# Satellites may be named, from anywhere, and are signed as the output is.
sn -q -k key.snk
mv in/de elsewhere
rm -r out/*
links /OUT:out/merged.exe elsewhere/*.dll in/app.exe in/{Plain,Austrian,Outside}.dll /KEYFILE:key.snk
dotnet out/merged.exe | diff -u expected -
sn -q -vf out/de/merged.resources.dll
refuses 1107 /OUT:out/merged.exe in/app.exe elsewhere/Plain.resources.dll
expect_text stderr 'a satellite of Plain'

# A satellite takes its culture and identity from switches, or else from where it is put.
links /OUT:made.dll /ASSEMBLYRESOURCE:Plain.de.resources,Text.pt-BR.resources /CULTURE:pt-BR /TEMPLATE:in/Plain.dll
describe made.dll >seen
expect_text seen 'Version=2.5.0.0, Culture=pt-BR' 'resource Text.pt-BR.resources'
refuses 1117 /OUT:made.dll Plain.de.resources /CULTURE:../de
cp Plain.de.resources Words.resources
refuses 1117 /OUT:Plain.resources.dll Words.resources
expect_text stderr /CULTURE

mkdir in/de
echo damaged >in/de/Plain.resources.dll
refuses 1107 /OUT:out/merged.exe in/app.exe in/Plain.dll
rm -r in/de
mv in/en in/it
warns 4306 /OUT:out/merged.exe in/app.exe in/Plain.dll
expect_text stderr 'it/Plain.resources.dll' 'not a satellite assembly for the culture it'
