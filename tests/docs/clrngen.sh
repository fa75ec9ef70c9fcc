# shellcheck shell=bash
# The examples of clrngen's page and --help work.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"
need_programs clrngen

compile app.exe <<<'class App { static int Main() => 0; }'
cp app.exe game.exe
cp app.exe Game.dll
runs_help clrngen
cmp game_image.c <(clrngen --emit-c --name game_image Game.dll -o -)
expect_status 2 clrngen install game.exe -o -
rm -r cache

runs 'clrngen list'
expect_text stdout "$PWD/app.exe"
expect_text stderr app.exe.ni.so

echo 'public class Rules { static int Main() => 42; }' >Rules.cs
cat >game.c <<END
#include <clrkit/clrkit.h>
#include <stdio.h>
static void show(void *context, const char *text) { puts(text); }
int main(void)
{
    clr_domain *domain; clr_thread *thread; clr_assembly *rules; clr_error error; int32_t result = 0;
    $(block clr_domain_add_native_image)
    clr_domain_trace(domain, CLR_TRACE_NGEN, show, NULL);
    clr_enter(domain, &thread, &error);
    clr_load_file(thread, "build/Rules.exe", &rules, &error);
    clr_run(thread, rules, NULL, 0, &result, &error);
    return result;
}
END
cmake_project "find_package(ClrKit REQUIRED)
    clrkit_add_csharp(Rules SOURCES Rules.cs TYPE EXE)
    add_executable(game game.c)
    target_link_libraries(game ClrKit::engine)
    $(block clrkit_add_native_image)"
expect_status 42 build/game
expect_text stdout 'using'
