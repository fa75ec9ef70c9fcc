# shellcheck shell=bash
# The examples of clraudit's page and --help work.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"
need_programs clraudit
[[ -d /usr/include/mono-2.0 ]] || skip "libmono-2.0-dev is not installed"
export ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 # libclang leaks.

compile Game.dll <<<'class Player { [MethodImpl(MethodImplOptions.InternalCall)] static extern void Jump(float height); }'
compile Physics.dll <<<'class Physics { [System.Runtime.InteropServices.DllImport("physics")] static extern void step(float seconds); }'
mkdir include build
echo 'static void jump(float) { }' >include/player.h
printf '%s\n' '#include <mono/metadata/loader.h>' '#include <player.h>' \
    'void start() { mono_add_internal_call("Player::Jump", (void *)jump); }' >glue.cpp
printf '[{"directory": "%s", "file": "glue.cpp", "command": "c++ -Iinclude -I/usr/include/mono-2.0 -c glue.cpp"}]' "$PWD" \
    >build/compile_commands.json
printf '#pragma once\nvoid step(float seconds);\n' >physics.h
: >known.txt
runs '-p build'
expect_equal "$(grep -c '0 errors, 0 warnings, 0 not checked' stdout)" 3
runs_help clraudit

sed -i s/float/double/ physics.h
expect_status 1 clraudit Physics.dll physics.h
is_output 'error AUD2005' stderr
block '# one overload' >lines.txt
expect_status 0 clraudit Physics.dll physics.h --accept lines.txt
expect_equal "$(grep -c AUD3003 stderr)" 1
runs '--format accept'
expect_text stdout '1 accepted'
