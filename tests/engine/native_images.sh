#!/usr/bin/env bash
# clrngen's cache, and each reason for which the loader passes over an image.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"

export XDG_CACHE_HOME="$PWD/the cache"
echo 'public class Part { public static int Value() => 1; }' >Part.cs
echo 'class P { static void Main() => System.Console.WriteLine(Part.Value()); }' >app.cs
mcs -target:library Part.cs
mcs -r:Part.dll app.cs

# runs OUTPUT TRACE [OPTION...]
runs() {
    expect_status 0 clrrun --trace=ngen,jit "${@:3}" app.exe
    expect_equal "$(cat stdout)" "$1"
    expect_text stderr "$2"
}

runs 1 'no image for app.exe'
clrngen install app.exe &
clrngen install app.exe
wait $!
expect_equal "$(clrngen list | cut -f 1)" "$(pwd -P)/app.exe"
image=$(clrngen list | cut -f 2)
runs 1 "using $image"
expect_no_text stderr '[jit]'
runs 1 'untrusted' --untrusted
expect_no_text stderr using
expect_status 0 clrrun --no-native-images --trace=ngen app.exe
expect_no_text stderr using

mkdir elsewhere
mv Part.dll elsewhere
expect_status 1 clrrun app.exe
expect_status 0 clrngen install app.exe -v -j 1 -L elsewhere --cflag=-O0
expect_text stderr 'and 0 left to the JIT'
runs 1 "using $image" -L elsewhere
mv elsewhere/Part.dll .

cp "$image" whole.so
head -c 5000 whole.so >"$image"
runs 1 'cut short'
cp whole.so "$image"

# Value is inlined into the image.
sed -i s/1/2/ Part.cs
mcs -target:library Part.cs
runs 2 'Part.dll has changed'
clrngen install app.exe
runs 2 using

# A method that names a missing member is still compiled, and fails in the same place.
cp Part.dll Whole.dll
echo 'public class Part { }' >Empty.cs
mcs -target:library -out:Part.dll Empty.cs
clrngen install "$PWD/app.exe"
expect_status 1 clrrun --trace=ngen app.exe
expect_text stderr 'MissingMethodException: app.exe: ' 'Part::Value()'
expect_no_text stderr 'no image has P::Main'
mv Whole.dll Part.dll
clrngen install app.exe

# The same version id, and another content.
printf x >>app.exe
runs 2 'app.exe has changed'

rm app.exe
clrngen uninstall app.exe
expect_equal "$(clrngen list)" ""
expect_status 1 clrngen uninstall app.exe
expect_status 1 clrngen install app.cs
expect_text stderr 'app.cs: error'
expect_status 1 clrngen install --cc=no-such-compiler Part.dll
expect_text stderr no-such-compiler
expect_status 2 clrngen --emit-c --name='a b' Part.dll
expect_status 2 clrngen list -o file
expect_status 2 clrngen install -j 0 Part.dll
expect_status 2 clrngen install --name=image Part.dll
expect_status 2 clrngen --emit-c --cc=cc Part.dll
expect_status 1 clrngen install --cc=false Part.dll
expect_text stderr 'failed on the generated C'

# Names stay text, and the C is the same each time and clean under both compilers.
cat >odd.il <<'END'
.assembly extern mscorlib {}
.assembly 'odd"*/??/' {}
.method static int32 '*/ #error ??/'(int32) { ldarg.0  ldarg.0  div  ret }
END
ilasm /quiet /dll odd.il
clrngen --emit-c odd.dll -o odd.c
clrngen --emit-c "$PWD/odd.dll" | cmp - odd.c
for compiler in cc clang; do
    "$compiler" -std=c11 -Wall -Wextra -Werror -c odd.c
done

# No output replaces an input, by any name.
cp odd.dll original.dll
cp "$CLRKIT_BUILD/share/clrkit/corlib.dll" core.dll
ln odd.dll hard.dll
ln -s odd.dll soft.dll
for output in odd.dll ./hard.dll soft.dll core.dll; do
    expect_status 2 clrngen install --corlib=core.dll odd.dll -o "$output"
    expect_status 2 clrngen --emit-c --corlib=core.dll odd.dll -o "$output"
    expect_text stderr "would replace the input"
done
cmp odd.dll original.dll

# Fast-math flags change no result, whoever compiles the C.
cat >exact.cs <<'END'
class Program
{
    static void Main(string[] args)
    {
        double zero = args.Length, large = 1e16 + zero, tiny = 5e-324 + zero, unknown = zero / zero;
        System.Console.WriteLine((unknown != unknown) + " " + (large + 1 - large) + " " + unknown * 0 + " " + (tiny > 0));
    }
}
END
mcs -optimize+ -warn:0 exact.cs
clrngen install exact.exe -o exact.exe.ni.so --cflag=-ffast-math
expect_equal "$(clrrun exact.exe)" "True 0 NaN True"
clrngen --emit-c --name=program_image exact.exe -o exact.c
cc -O1 -ffast-math -o fast-host "$here/inputs/image_host.c" exact.c -I"$CLRKIT_SOURCE"/{engine,lib/base,lib/types}/include \
    -L"$CLRKIT_BUILD/lib" "-Wl,-rpath,$CLRKIT_BUILD/lib" -lclrkit-engine -lm
expect_equal "$(./fast-host exact.exe)" "True 0 NaN True"
