#!/usr/bin/env bash
# What cannot run gets a message that names the file and the cause, and status 1.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"

echo 'public class Part { public static int Old() => 1; }' >Part.cs
echo 'class P { static void Main() { System.Console.WriteLine("started"); Part.Old(); } }' >app.cs
mcs -target:library Part.cs
mcs -r:Part.dll app.cs

# refuses FILE TEXT...
refuses() {
    local back_end
    for back_end in --no-native-images --interpret; do
        expect_status 1 clrrun "$back_end" "$1"
        expect_text stderr "${@:2}"
    done
}

sed -i s/Old/New/ Part.cs
mcs -target:library Part.cs
refuses app.exe MissingMethodException 'Part::Old()' 'at P.Main()'
expect_text stdout started

mkdir elsewhere
mv Part.dll elsewhere
refuses app.exe FileNotFoundException "'Part'" 'fix:'
refuses elsewhere/Part.dll Part.dll 'no managed entry point'
expect_status 1 clrrun -L elsewhere app.exe
expect_text stderr MissingMethodException

echo 'class P { static int Main(string[] a) => a.Length + a[1].Length; }' >plain.cs
mcs plain.cs
expect_status 4 clrrun plain.exe --trace 'é!'
mcs -target:module plain.cs
refuses plain.netmodule plain.netmodule 'no assembly' clrlink
mcs -platform:x86 -out:narrow.exe plain.cs
refuses narrow.exe narrow.exe '32-bit'

: >empty.exe
head -c 700 plain.exe >short.exe
for file in empty.exe short.exe plain.cs absent.exe; do
    refuses "$file" "$file: error"
    expect_equal "$(wc -l <stderr)" 1
done

expect_status 2 clrrun
expect_status 2 clrrun --interprett plain.exe
expect_text stderr "clrrun: error: unknown option '--interprett'" "did you mean --interpret?"
expect_status 2 clrngen install --jobs
expect_text stderr "--jobs needs a value"
expect_status 2 clrrun --trace=load,lod plain.exe
expect_text stderr "no topic 'lod'"
expect_status 2 clrrun --max-heap=12Q plain.exe
expect_text stderr "'12Q' is not a size"
