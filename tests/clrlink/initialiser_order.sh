# shellcheck shell=bash
# Module initialisers run after those of the assemblies that they use, in any order of inputs.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"

# library NAME [USED]: its initialiser touches the one that it uses, and then prints its own name.
library() {
    local reference='' touch=''
    [[ -z ${2:-} ]] || reference=".assembly extern $2 { }" touch="call void [$2]$2::Touch()"
    il "in/$1.dll" <<EOF
$reference .assembly $1 { }
.method private static specialname rtspecialname void .cctor() { $touch ldstr "$1" PRINT(string) ret }
.class public $1 extends [mscorlib]System.Object { .method public static void Touch() { ret } }
EOF
}
library Zbase
library Plug Middle
library Other
il in/Middle.dll <<<'.assembly extern Zbase { } .assembly Middle { }
.class public Middle extends [mscorlib]System.Object {
    .method public static void Touch() { call void [Zbase]Zbase::Touch() ret } }'
cs in/app.exe -r:in/Plug.dll,in/Other.dll <<<'class App { static void Main() { Plug.Touch(); Other.Touch(); } }'

merges app.exe in/{Zbase,Middle,Plug,Other}.dll
printed Zbase Plug Other
merges app.exe in/{Other,Plug,Middle,Zbase}.dll
merges app.exe in/{Plug,Zbase,Other,Middle}.dll

# Objects that were assemblies keep their order too.
for name in Zbase Middle Plug; do
    links /RELOCATABLE in/$name.dll
done
links /OUT:out/merged.exe Plug.obj Middle.obj Zbase.obj in/app.exe in/Other.dll
prints out/merged.exe Zbase Plug Other
