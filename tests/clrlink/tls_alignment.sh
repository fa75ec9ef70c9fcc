# shellcheck shell=bash
# A TLS directory that an input defines gets the alignment of the thread-local variables.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need llvm-readobj

cs app.netmodule <<<'class App { static void Main() { } }'
native local.obj x64 <<'EOF'
unsigned _tls_index;
__attribute__((section(".tls"))) char first = 0;
__attribute__((section(".tls$ZZZ"))) char last = 0;
const struct { void *start, *end, *index, *callbacks; unsigned zeros, flags; }
    _tls_used = {&first, &last, &_tls_index};
_Thread_local _Alignas(64) int wide = 4;
EOF
links app.netmodule local.obj
llvm-readobj --coff-tls-directory app.exe >directory
expect_text directory IMAGE_SCN_ALIGN_64BYTES
