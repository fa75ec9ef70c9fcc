#!/usr/bin/env bash
# Usage: tests/bench/engine_costs.sh BUILD-FOLDER [mcs]
# Measures start-up beside Mono, the engine's size and an internal call beside a C call. With "mcs",
# it also makes a native image of Mono's C# compiler, which takes some minutes, and times that.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(realpath "${1:?give the build folder}")
PATH=$build/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache

echo 'class P { static void Main() => System.Console.WriteLine("Hello, world"); }' >hello.cs
mcs hello.cs
hyperfine --shell=none --warmup 5 --runs 100 'clrrun hello.exe' 'mono hello.exe'
for runtime in clrrun mono; do
    /usr/bin/time --format "$runtime: %M KiB" "$runtime" hello.exe >/dev/null
done
strip -o engine "$build/bin/clrrun"
wc --bytes engine "$build/share/clrkit/corlib.dll"

cat >Loop.cs <<'END'
using System.Runtime.CompilerServices;
class Loop
{
    [MethodImpl(MethodImplOptions.InternalCall)] static extern int Next(int n);
    static int Run(int count) { int n = 0; while (count-- > 0) n = Next(n); return n; }
}
END
cat >next.c <<'END'
#include "icalls.h"
int32_t internalCall_Loop_Next_taking_Int32(clr_thread *thread, int32_t n) { return n + 1; }
END
cat >host.c <<'END'
#include <clrkit/clrkit.h>
#include <stdio.h>
#include <time.h>
#include "icalls.h"
int main(void)
{
    int32_t count = 300000000, managed = 0, plain = 0;
    clr_domain *domain; clr_thread *thread; clr_assembly *assembly; clr_type *type; clr_method *run;
    if (clr_domain_create(0, NULL, &domain, NULL) || clr_domain_add_internal_calls(domain, &Loop_icalls, NULL) ||
        clr_enter(domain, &thread, NULL) || clr_load_file(thread, "Loop.dll", &assembly, NULL) ||
        clr_find_type(thread, assembly, "Loop", &type, NULL) || clr_find_method(thread, type, "Run", &run, NULL))
        return 1;
    const clock_t start = clock();
    clr_call(thread, run, (void *[]){&count}, &managed, NULL);
    const clock_t middle = clock();
    for (int32_t i = 0; i < count; i++) plain = internalCall_Loop_Next_taking_Int32(thread, plain);
    printf("internal call: %.2f ns; C call: %.2f ns\n", 1e9 * (middle - start) / CLOCKS_PER_SEC / count,
           1e9 * (clock() - middle) / CLOCKS_PER_SEC / count);
    return managed != plain;
}
END
mcs -optimize+ -target:library -warn:0 Loop.cs
icallgen Loop.dll -L /usr/lib/mono/4.5 -o icalls.c --header icalls.h
cc -O2 -o host host.c next.c icalls.c -I"$root"/{engine,lib/base,lib/types}/include \
    -L"$build/lib" -lclrkit-engine "-Wl,-rpath,$build/lib"
./host

if [[ ${2:-} == mcs ]]; then
    compile='/usr/lib/mono/4.5/mcs.exe -noconfig -nostdlib -r:/usr/lib/mono/4.5/mscorlib.dll hello.cs'
    time clrngen --verbose install /usr/lib/mono/4.5/mcs.exe
    hyperfine --shell=none --warmup 2 --runs 20 "clrrun $compile" "clrrun --no-native-images $compile" "mono $compile"
fi
