# shellcheck shell=bash
# clrlink follows a chain to its stated limit, and refuses a longer one instead of cutting it.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs app.netmodule <<<'class App { static void Main() { } }'
native code.obj x64 <<<'extern int n0; int last = 1; __attribute__((section(".s0"))) int *first = &n0;'

# chain FORMAT COUNT: a switch from each number to the next.
chain() {
    local -i i
    for ((i = 0; i < $2; i++)); do
        # shellcheck disable=SC2059 # The format is the argument.
        printf "$1\n" $i $((i + 1))
    done >chain.rsp
}

declare -ra inputs=(app.netmodule code.obj /ALTERNATENAME:n0=last)
chain /MERGE:.s%d=.s%d 16
links "${inputs[@]}" @chain.rsp
dump /HEADERS app.exe
expect_text dump ' .s16:'
refuses 1248 "${inputs[@]}" @chain.rsp /MERGE:.s16=.s17
refuses 1248 "${inputs[@]}" /MERGE:.s0=.s1 /MERGE:.s1=.s0
expect_text stderr '/MERGE sends .s0 round a cycle'

# The reverse of a merge that the linker makes by itself is no cycle.
links "${inputs[@]}" /MERGE:.data=.bss
dump /HEADERS app.exe
expect_text dump ' .bss:'
expect_no_text dump ' .data:'

chain /ALTERNATENAME:n%d=n%d 63
links app.netmodule code.obj @chain.rsp /ALTERNATENAME:n63=last
refuses 1248 app.netmodule code.obj @chain.rsp /ALTERNATENAME:n63=n64 /ALTERNATENAME:n64=n65 /ALTERNATENAME:n65=last
expect_text stderr 'more than 64 weak or alternate names'
refuses 2001 app.netmodule code.obj @chain.rsp /ALTERNATENAME:n63=n0

# Each of these leads to the next in two ways: as its alternate, and as the pointer to it.
name=n1
for _ in {1..60}; do
    echo "/ALTERNATENAME:__imp_$name=$name"
    name=__imp_$name
done >forks.rsp
refuses 2001 app.netmodule code.obj @forks.rsp "/ALTERNATENAME:n0=$name"

# archive LENGTH: a library whose one member has a name of that length.
archive() {
    printf '!<arch>\n%-48s%-10d`\n%s/\n' // $(($1 + 2)) "$(printf 'n%.0s' $(seq "$1"))"
    printf '%-48s%-10d`\n' /0 "$(stat -c %s code.obj)"
    cat code.obj
}
archive 4096 >long.lib
links app.netmodule /WHOLEARCHIVE:long.lib /ALTERNATENAME:n0=last
archive 4098 >long.lib
refuses 1107 app.netmodule long.lib
expect_text stderr "long.lib: error LNK1107: a member's name is longer than the limit of 4096 bytes"

# The innermost name would keep the assembly that is merged away.
cs box.dll <<<'public class Box<T> { } public class Of : Attribute { public Of(Type type) { } }'
cs user.dll -r:box.dll <<<"[Of(typeof($(printf 'Box<%.0s' {1..65})int$(printf '>%.0s' {1..65})))] class User { }"
refuses 1107 /OUT:all.dll user.dll box.dll
expect_text stderr 'user.dll: error' 'nests type arguments more than 64 deep'

il bases.netmodule < <(echo '.class C0 { }' && for i in {1..513}; do echo ".class C$i extends C$((i - 1)) { }"; done)
refuses 1107 /DLL bases.netmodule
expect_text stderr 'C513 has more than 512 base types'
