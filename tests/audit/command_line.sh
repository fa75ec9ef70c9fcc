# shellcheck shell=bash
# The forms of the report, accepted findings, build folders, wrong calls and bad input.
source "$CLRKIT_SOURCE/tests/audit/support/audit.sh"

assembly Game.dll <<'END'
namespace N { struct V { float x, y; } class C {
    [DllImport("libphysics.so.2")] static extern void push(ref V v, long force);
    [DllImport("physics")] static extern void pull(ref V v);
    [DllImport("sound")] static extern void play(int a);
} }
END
mkdir -p 'my src/include' build
printf '%s\n' 'typedef struct { float x, y, z; } vec;' 'void push(vec *v, long force);' 'void pull(vec *v);' >'my src/include/physics.h'
declare -r header='my src/include/physics.h'

expect_status 1 clraudit Game.dll "$header" --abi x86-64
diff - stderr <<'END'
my src/include/physics.h:2: error AUD2006: N.C::push(ref N.V, long): parameter 1 (v): N.V lacks the field 'float z', which vec (my src/include/physics.h:1) has at offset 8
  managed: static void N.C.push(ref N.V v, long force)
  native: void push(vec *v, long force)
  also in: N.C::pull
  fix: add that field to N.V
my src/include/physics.h:2: warning AUD3002: N.C::push(ref N.V, long): parameter 2 (force): 'long' and C's 'long' agree on x86-64, but differ in size on win64 and 32-bit ABIs
  managed: static void N.C.push(ref N.V v, long force)
  native: void push(vec *v, long force)
  fix: declare it as CLong or CULong, or change the C side
END
expect_text stdout '0 internal calls and 3 imports for x86-64: 2 errors, 1 warning, 1 not checked'
expect_status 1 clraudit Game.dll "$header" --list-unchecked
expect_text stdout "Game.dll: not checked: N.C::play(int): the sources declare no function 'play'"
expect_status 1 clraudit Game.dll "$header" --library physics --format json
expect_equal "$(jq -c '[.imports, .errors, (.unchecked | length), .findings[0].line, .findings[0].severity]' stdout)" '[2,2,0,2,"error"]'
expect_status 1 clraudit Game.dll "$header" --library fysics
expect_text stderr "imports nothing from 'fysics'"

# Accepted findings do not count, however the file was saved, and a line that is no longer needed is named.
clraudit Game.dll "$header" --format accept >known.txt || true
expect_status 0 clraudit Game.dll "$header" --accept known.txt --stamp passed
expect_equal "$(cat stderr)" ""
expect_text passed '3 accepted'
expect_text passed.d 'my\ src/include/physics.h' Game.dll known.txt
printf '\xef\xbb\xbfaud2006  N.C.*  # Version 3.\r\n\r\nAUD2005 N.C::pull\r\n' >known.txt
expect_status 0 clraudit Game.dll "$header" --accept known.txt
expect_text stderr 'warning AUD3002' 'known.txt:3: warning AUD3003'
echo 'AUD2006 N.C::pull' >known.txt
expect_status 1 clraudit Game.dll "$header" --accept known.txt --stamp failed
[[ ! -e failed ]] || fail "a failed audit left its stamp"
echo 'N.C::pull' >known.txt
expect_status 1 clraudit Game.dll "$header" --accept known.txt
expect_text stderr 'known.txt:1: error AUD1003'

# A build's commands are followed, with GCC's flags, and write nothing.
echo 'void play(SAMPLE a) { }' >'my src/sound.cpp'
echo '#include <physics.h>' >'my src/physics.c'
jq -n --arg folder "$PWD/build" '[
    {directory: $folder, file: "../my src/physics.c",
     arguments: ["gcc", "-I../my src/include", "-fconserve-stack", "-Werror", "-MD", "-MF", "p.d", "-o", "p.o", "-c", "../my src/physics.c"]},
    {directory: $folder, file: "../my src/sound.cpp", command: "g++ -DSAMPLE=int -c \"../my src/sound.cpp\""}]' >build/compile_commands.json
expect_status 1 clraudit Game.dll -p build
expect_text stderr 'physics.h:2: error AUD2006' 'sound.cpp:1: error AUD2002' 'extern "C"'
expect_equal "$(ls build)" compile_commands.json
expect_status 1 clraudit Game.dll "$header" -p build
expect_text stdout '2 errors'
mkdir blank
jq '.[1].command = "" | [.[1]]' build/compile_commands.json >blank/compile_commands.json
expect_status 1 clraudit Game.dll -p blank
expect_text stderr 'it has no command for a C or C++ file'

# No name of an input is written to.
ln "$header" linked.h
echo '#include "my src/include/physics.h"' >all.h
expect_status 2 clraudit Game.dll all.h --library sound --stamp linked.h
expect_text stderr 'is named as an output and as an input'
expect_status 2 bash -c 'clraudit Game.dll all.h >>Game.dll'
expect_text linked.h 'void pull'

# A header's #error does not stop the audit, and any other error does.
echo '#error "Linux is not supported"' >platform.h
printf '#include "platform.h"\nnamespace n { extern "C" void play(float); }\n' >other.h
expect_status 1 clraudit Game.dll other.h
expect_text stderr 'platform.h:1: warning AUD3004' 'other.h:2: error AUD2005'
echo 'void play(sample a, int b);' >broken.h
head -c 600 Game.dll >cut.dll
while IFS='|' read -r status arguments message; do
    read -ra words <<<"$arguments"
    expect_status "$status" clraudit "${words[@]}"
    expect_text stderr "$message"
    expect_equal "$(cat stdout)" ""
done <<'END'
1|Game.dll broken.h|broken.h:1: error AUD1002: unknown type name 'sample'
1|Game.dll absent.h|absent.h: error AUD1001
1|cut.dll all.h|cut.dll: error AUD1001
1|Game.dll Game.dll|Game.dll: error AUD1002
1|Game.dll all.h -p nowhere|compile_commands.json: error AUD1001
2||no assembly
2|Game.dll|no source
2|Game.dll all.h --abi sparc|unknown ABI
2|Game.dll all.h --format xml|text, json or accept
2|Game.dll all.h -Iinclude|unknown option
END

# Seeded damage to the assembly gives a result or a diagnostic, and never a crash.
assembly Whole.dll <<'END'
enum E { A } delegate void D(string a, ref S s);
struct S { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] E[] a; D d; bool b; }
class C { [DllImport("l")] static extern S f(ref S a, D d, string[] s); ICALL static S G(S a, out string b); }
END
printf '%s\n' 'struct s { int a[2]; void (*d)(char *, struct s *); int b; } f(struct s *, void (*)(char *), char **), g(struct s, void **);' \
    'void mono_add_internal_call(const char *, void *); void start(void) { mono_add_internal_call("C::G", g); }' >whole.c
start=$(grep -abo BSJB Whole.dll | cut -d : -f 1)
RANDOM=1
for ((i = 0; i < ${CLRKIT_COUNT:-40}; i++)); do
    cp Whole.dll damaged.dll
    printf -v byte '\\x%02x' $((RANDOM % 64))
    offset=$((start + RANDOM % 1200))
    printf %b "$byte" | dd of=damaged.dll bs=1 seek=$offset conv=notrunc status=none
    status=0
    clraudit damaged.dll whole.c >/dev/null 2>stderr || status=$?
    ((status <= 1)) || fail "$byte at $offset gave status $status: $(cat stderr)"
done
