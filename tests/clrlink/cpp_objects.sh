# shellcheck shell=bash
# Objects as MSVC writes them: link names, COMDATs, pointer tables and copies of types.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

# What a header gives both files: a class whose method only one defines, and an inline function.
header() {
    cat <<EOF
//! function larger ?larger@@\$\$FYMHHH@Z any
.method assembly static int32 larger(int32, int32) {
    ldarg.0 ldarg.1 call int32 [mscorlib]System.Math::Max(int32, int32) ret
}
.method assembly static void from_windows_h() forwardref { }
.class private Widget extends [mscorlib]System.Object {
    .field public int32 size
    .method public static string Name() $1
}
EOF
}
for form in 'machine x86' 'machine x64' bigobj; do
    { echo "//! $form" && header 'forwardref { }' && cat; } <<'EOF' | cpp main.obj
//! directive /DEFAULTLIB:"MSVCURTD" -defaultlib:oldnames.lib /FAILIFMISMATCH:"_MSC_VER=1800"
//! function main ?main@@$$HYMHXZ
//! extern area ?area@@$$FYMHH@Z
//! extern total ?total@@3HA
.field assembly static int32 total
.method assembly static int32 area(int32) forwardref { }
.method assembly static int32 main() {
    .try { ldnull throw } catch [mscorlib]System.NullReferenceException {
        pop call string Widget::Name() PRINT(string) leave.s caught
    }
  caught:
    ldc.i4.2 ldc.i4.5 call int32 larger(int32, int32) call int32 area(int32) PRINT(int32)
    ldsfld int32 total PRINT(int32)
    ldc.i4.0 ret
}
EOF
    { echo "//! $form" && header '{ ldstr "widget" ret }' && cat; } <<'EOF' | cpp area.obj
//! function area ?area@@$$FYMHH@Z
//! self larger
//! data total ?total@@3HA 99
.field assembly static int32 total
.method assembly static int32 area(int32) { ldarg.0 ldc.i4.1 call int32 larger(int32, int32) dup mul ret }
EOF
    links /RELOCATABLE /OUT:both.obj main.obj area.obj
    for inputs in 'main.obj area.obj' 'area.obj main.obj' both.obj; do
        read -ra files <<<"$inputs"
        links /OUT:app.exe "${files[@]}"
        prints app.exe widget 25 99
        expect_type app.exe PURE
        describe app.exe >seen
        expect_equal "$(grep -c '^method.*::larger\|^type Widget\|^field.*::total' seen)" 3
        expect_no_text seen from_windows_h DecoratedName
    done
done

refuses 2028 main.obj
expect_text stderr 'area(int) (?area@@$$FYMHH@Z)' 'Widget::Name()' 'referenced by main() in main.obj' \
    'unresolved field total' MSVCURTD.lib
expect_no_text stderr "did you mean"
cp area.obj copy.obj
refuses 2005 main.obj area.obj copy.obj
cpp newer.obj <<<'//! directive /FAILIFMISMATCH:_MSC_VER=1900 /NOVELTY'
refuses 2038 main.obj area.obj newer.obj
expect_text stderr _MSC_VER=1800 _MSC_VER=1900 "warning LNK4229: the directive '/NOVELTY'"

cpp swapped.obj <<'EOF'
//! swap OfB OfA
.class public A extends [mscorlib]System.Object { .method public static int32 OfB() { ldc.i4.2 ret } }
.class public B extends [mscorlib]System.Object { .method public static int32 OfA() { ldc.i4.1 ret } }
.class public C extends [mscorlib]System.Object { .method public static int32 Use() { call int32 B::OfA() ret } }
EOF
links /DLL swapped.obj
cs user.exe -r:swapped.dll <<<'class User { static void Main() { Console.WriteLine($"{A.OfA()}{B.OfB()}{C.Use()}"); } }'
prints user.exe 121

# Declarations from IL and C# keep their meaning in an object that is partly C++.
cs calls.netmodule <<'EOF'
class App {
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int seven();
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int MessageBeep(int kind);
    static void Beep() { MessageBeep(0); }
    static void Main() { Console.WriteLine(seven()); }
}
EOF
il seven.netmodule <<<'.method assembly static int32 seven() { ldc.i4.7 ret }'
import_library user32.lib x86 USER32.dll MessageBeep@4
links /RELOCATABLE calls.netmodule swapped.obj
links /RELOCATABLE seven.netmodule swapped.obj
for seven in seven.netmodule seven.obj; do
    links calls.obj $seven user32.lib
    prints calls.exe 7
    dump /METADATA calls.exe
    expect_text dump 'pinvokeimpl("USER32.dll" lasterr stdcall)'
done
