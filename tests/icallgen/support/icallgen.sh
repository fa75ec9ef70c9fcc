# shellcheck shell=bash
# What the tests of icallgen share.
source "$CLRKIT_SOURCE/tests/support/test.sh"
need mcs

export framework=/usr/lib/mono/4.5
declare -ra strict=(-Wall -Wextra -Wconversion -Wshadow -pedantic -Werror)

# assembly OUTPUT [OPTION]... < C#: compiles the source, in which ICALL marks an internal call.
assembly() {
    local source=${1%.*}.cs type=library
    [[ $1 != *.exe ]] || type=exe
    {
        echo 'using System; using System.Runtime.CompilerServices; using System.Runtime.InteropServices;'
        sed 's/\bICALL\b/[MethodImpl(MethodImplOptions.InternalCall)] public extern/g'
    } >"$source"
    mcs -target:$type -unsafe -warn:0 -langversion:7.2 -codepage:utf8 -out:"$1" "${@:2}" "$source"
}

# player MEMBER...: makes Game.dll, whose class Game.Player has those members.
player() {
    echo "namespace Game { public class Player { $* } }" | assembly Game.dll
}

# c ARGUMENT... and cxx ARGUMENT...: GCC, with every warning an error.
c() {
    gcc -std=c11 "${strict[@]}" "$@"
}
cxx() {
    g++ -std=c++17 "${strict[@]}" "$@"
}

# compiles_everywhere FILE...: as C11 and C++17, with GCC and Clang.
compiles_everywhere() {
    c -Wmissing-prototypes -fsyntax-only -x c "$@"
    cxx -fsyntax-only -x c++ "$@"
    clang -std=c11 "${strict[@]}" -fsyntax-only -x c "$@"
    clang -std=c++17 "${strict[@]}" -fsyntax-only -x c++ "$@"
}

# Writes main.c, which stands in for the engine's start and its exceptions.
write_main() {
    cat >main.c <<'END'
#include <stdio.h>
struct clr_thread;
void clr_throw_not_implemented(struct clr_thread *thread, const char *member)
{
    (void)thread;
    printf("not implemented: %s\n", member);
}
int run(void) __attribute__((weak));
int main(void) { return run ? run() : 0; }
END
}

# need_libmono: skips without it. Sets mono_cflags and mono_libs.
need_libmono() {
    pkg-config --exists mono-2 || skip "libmono-2.0-dev is not installed"
    # shellcheck disable=SC2034
    read -ra mono_cflags < <(pkg-config --cflags mono-2 | sed 's/-I/-isystem /g')
    # shellcheck disable=SC2034
    read -ra mono_libs < <(pkg-config --libs mono-2)
}

# mono_host NAME SOURCE...: builds ./host, which registers NAME's calls and runs its argument.
mono_host() {
    cat >host.c <<END
#include <mono/jit/jit.h>
#include <mono/metadata/assembly.h>
#include <mono/metadata/mono-config.h>
void $1_register_icalls(void);
int main(int argc, char **argv)
{
    mono_config_parse(NULL);
    MonoDomain *domain = mono_jit_init("host");
    $1_register_icalls();
    return mono_jit_exec(domain, mono_domain_assembly_open(domain, argv[1]), argc - 1, argv + 1);
}
END
    c -O2 "${mono_cflags[@]}" -o host host.c "${@:2}" "${mono_libs[@]}"
}
