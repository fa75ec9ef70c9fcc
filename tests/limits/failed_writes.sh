# shellcheck shell=bash
# A write that fails is an error, and neither it nor a signal leaves a mix of old and new outputs.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs app.exe <<<'class App { [MethodImpl(MethodImplOptions.InternalCall)] static extern void F();
    static void Main() { } }'
cs plain.exe <<'EOF'
class App { static void Main(string[] words) { Console.WriteLine("x"); if (words.Length != 0) Environment.Exit(0); } }
EOF
echo '<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0"/>' >in.manifest
mkdir old
cp plain.exe old/image.exe
for name in last app.exe.manifest app.map app.h app.d first; do
    echo "old $name" >"old/$name"
done

reset() {
    rm -rf out
    cp -r old out
}

# Each has several outputs in out/, and LAST stands for the one that it writes last.
declare -a writers=(
    'clrlink /CLRIMAGETYPE:PURE /MANIFESTFILE:out/app.exe.manifest /MAP:out/app.map /OUT:LAST plain.exe'
    'icallgen app.exe -o out/first --header out/app.h --depfile LAST')
declare -a printers=(
    {icallgen,clrlink,clrmt,clrverify}\ --{help,version}
    'icallgen app.exe --header out/app.h' 'clrlink /DUMP plain.exe' "clrverify -L $LIB plain.exe"
    'clrlink /VERBOSE /OUT:out/last plain.exe' 'clrlink --dump-after=load /OUT:out/last plain.exe')
if [[ -x $CLRKIT_BUILD/bin/clrrun ]]; then
    writers+=('clrngen --emit-c plain.exe -o LAST')
    printers+=({clrrun,clrngen}\ --{help,version} 'clrngen --emit-c plain.exe' 'clrrun plain.exe'
        'clrrun plain.exe exit')
fi

# fails TEXT SCRIPT: with status 1 and a message, which comes through a pipe that no limit affects.
fails() {
    reset
    expect_status 1 bash -o pipefail -c "($2) 2>&1 | cat >&2"
    expect_text stderr error "$1"
    diff -r old out
}

for command in "${writers[@]}"; do
    fails 'No space left' "${command/LAST//dev/full}"
    fails 'cannot create the file' "${command/LAST/out/absent/last}"
    fails 'it is a folder' "${command/LAST/out}"
    fails 'File too large' "ulimit -f 1; ${command/LAST/out/last}"
done
embeds='clrmt -manifest in.manifest -outputresource:out/image.exe'
fails 'No space left' "$embeds -out:/dev/full"
fails 'File too large' "ulimit -f 1; $embeds -out:out/first"

mkfifo pipe
for command in "${printers[@]}"; do
    fails 'cannot write' "$command >/dev/full"
    fails 'cannot write' "trap '' PIPE; exec 3<>pipe >pipe 3<&-; $command"
    expect_status 141 env --default-signal=PIPE bash -c "exec 3<>pipe >pipe 3<&-; $command; exit"
    diff -r old out
done

# The signal comes as the first output is about to be renamed.
cc -shared -fPIC -x c -o interrupt.so - <<'EOF'
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
int rename(const char *from, const char *to)
{
    raise(atoi(getenv("SIGNAL")));
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
EOF
export ASAN_OPTIONS+=:verify_asan_link_order=0
for command in "${writers[@]/LAST/out/last}" "$embeds -out:out/first"; do
    reset
    $command
    rm -rf new
    mv out new
    reset
    expect_status 143 bash -c "SIGNAL=15 LD_PRELOAD=./interrupt.so $command; exit"
    diff -r new out
    reset
    expect_status 137 bash -c "SIGNAL=9 LD_PRELOAD=./interrupt.so $command; exit"
    diff -r -x '.clrkit-*.tmp' old out
done
