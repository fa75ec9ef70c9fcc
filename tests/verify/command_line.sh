# shellcheck shell=bash
# clrverify's statuses and messages, and the order in which it finds references.
source "$CLRKIT_SOURCE/tests/support/test.sh"
need mcs
framework=/usr/lib/mono/4.5

# build OUTPUT SOURCE [OPTION]...
build() {
    echo "$2" >source.cs
    mcs -target:library -unsafe -warn:0 -out:"$1" "${@:3}" source.cs
}

expect_status 0 clrverify --help
expect_text stdout Examples:
expect_status 0 clrverify --version
expect_text stdout 'clrverify 0.'
for arguments in '' '--serch x a.dll' 'a.dll -r' '-x a.dll'; do
    # shellcheck disable=SC2086
    expect_status 2 clrverify $arguments
done

mkdir 'my libs' closed
build 'my libs/Maths.dll' 'public class Maths { public static void F() { } }'
build closed/Maths.dll 'public class Maths { static void F() { } }'
build Spiël.dll 'class Game { void A() { Maths.F(); } void B() { Maths.F(); } }' '-r:my libs/Maths.dll'

expect_status 1 clrverify -L $framework Spiël.dll
expect_text stderr "Spiël.dll: error VER1001: Game::A() at IL_0000: assembly 'Maths' cannot be found" 'fix: name it'
expect_equal "$(grep -c error stderr)" 1
cp closed/Maths.dll .
expect_status 1 clrverify -L $framework Spiël.dll
expect_text stderr 'Game::A()' 'Game::B()' 'found private Maths::F()'
expect_status 0 clrverify -L $framework -L 'my libs' Spiël.dll
expect_equal "$(cat stdout stderr)" 'Spiël.dll: verifiable'
expect_status 0 clrverify -L $framework -L closed -r 'my libs/Maths.dll' -- Spiël.dll
expect_status 1 clrverify -L absent Spiël.dll
expect_text stderr 'absent: error VER1001'

# Internals are open to a friend alone.
build Maths.dll '[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Spiël")]
                 class Maths { internal static void F() { } }' -codepage:utf8
expect_status 0 clrverify -L $framework Spiël.dll
build Maths.dll 'class Maths { internal static void F() { } }'
expect_status 1 clrverify -L $framework Spiël.dll Maths.dll
expect_text stderr VER2007
expect_text stdout 'Maths.dll: verifiable'

build part.netmodule 'public class Part { unsafe int F(int* p) { return *p; } }' -target:module
build Whole.dll 'class Whole : Part { }' -addmodule:part.netmodule
expect_status 1 clrverify -L $framework Whole.dll
expect_text stderr 'part.netmodule: error VER3009: Part::F(int*)'

: >empty.dll
head -c 700 Maths.dll >cut.dll
echo text >text.dll
for input in empty.dll cut.dll text.dll absent.dll closed; do
    expect_status 1 clrverify "$input"
    expect_equal "$(wc -l <stderr)" 1
    expect_text stderr "$input: error VER1002: "
done

if [[ -f $CLRKIT_BUILD/share/clrkit/corlib.dll ]]; then
    expect_status 0 clrverify Maths.dll
else
    expect_status 1 clrverify Maths.dll
    expect_text stderr 'corlib.dll is not installed' '-L DIR'
fi
