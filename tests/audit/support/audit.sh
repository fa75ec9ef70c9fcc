# shellcheck shell=bash
# What the tests of clraudit share.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
need jq

# LeakSanitizer cannot tell libclang's own leaks from ours, and ours are all in arenas.
export ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0

# Writes mono.h, which stands in for Mono's headers.
write_mono_header() {
    cat >mono.h <<'END'
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#ifdef __cplusplus
extern "C"
#endif
void mono_add_internal_call(const char *name, const void *method);
typedef struct _MonoObject { void *vtable, *synchronisation; } MonoObject;
typedef struct _MonoString MonoString;
typedef struct _MonoArray MonoArray;
typedef struct _MonoReflectionType MonoReflectionType;
END
}

# read_rows < ROWS: each row is "verdict | C# | C", with @ for a name of the row's own. The verdict
# is a code, "ok" or "unchecked". Writes ./managed, ./native and ./expected.
read_rows() {
    local verdict managed native
    local -i row=0
    : >managed
    : >native
    : >expected
    while IFS='|' read -r verdict managed native; do
        [[ -n $managed ]] || continue
        row+=1
        echo "${managed//@/f$row}" >>managed
        echo "${native//@/f$row}" >>native
        [[ ${verdict// /} == ok ]] || echo "f$row ${verdict// /}" >>expected
    done
    row_count=$row
}

# expect_verdicts ARGUMENT...: clraudit gives the rows their verdicts.
expect_verdicts() {
    local -i status=0
    local row
    ! grep -q AUD2 expected || status=1
    expect_status "$status" clraudit --format json "$@"
    [[ -s stdout ]] || fail "there is no report: $(cat stderr)"
    expect_equal "$(jq '.internal_calls + .imports' stdout)" "$row_count"
    jq -r '(.findings[] | .method + " " + .code), (.unchecked[] | .method + " unchecked")' stdout |
        sed -E 's/^.*::(f[0-9]+).* /\1 /' | sort -u >found
    sort expected | diff - found >differences && return
    for row in $(sed -nE 's/^[<>] f([0-9]+).*/\1/p' differences | sort -un); do
        echo "expected '$(sed -n "s/^f$row //p" expected)' for: $(sed -n "${row}p" managed) | $(sed -n "${row}p" native)"
        jq -r "(.findings + .unchecked)[] | select(.method | test(\"::f$row\\\\b\")) | \"  \\(.code) \\(.message // .reason)\"" stdout
    done
    fail "some verdicts differ"
}

# imports OPTION... < ROWS: the rows' C# has IMPORT for a DllImport, and their C is a header.
imports() {
    read_rows
    {
        echo 'using System.Text; unsafe class C {'
        sed -E 's/IMPORT\(([^)]*)\)/[DllImport("lib", \1)] static extern/; s/IMPORT/[DllImport("lib")] static extern/' managed
        echo '}'
    } | assembly Bindings.dll
    printf '#include <%s.h>\n' stdarg stdbool stddef stdint | cat - native >lib.h
    expect_verdicts Bindings.dll lib.h "$@"
}

# internal_calls OPTION... < ROWS: the rows' C++ functions are all registered.
internal_calls() {
    read_rows
    { echo 'unsafe class C {' && cat managed && echo '}'; } | assembly Game.dll
    write_mono_header
    {
        echo '#include "mono.h"'
        cat native
        echo 'void add() {'
        seq "$row_count" | sed 's/.*/mono_add_internal_call("C::f&", (void *)f&);/'
        echo '}'
    } >glue.cpp
    expect_verdicts Game.dll glue.cpp "$@"
}
