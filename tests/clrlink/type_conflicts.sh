# shellcheck shell=bash
# Copies of a type must agree. LNK2022 names the type, both inputs and the first difference.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

usual='.field public int32 x .field public int32 y .method public static int32 Zero() { ldc.i4.0 ret }'
point() {
    il "$1" <<<".class ${3:-public sequential sealed} Point extends [mscorlib]System.ValueType { $2 }"
}
point first.netmodule "$usual"
point same.netmodule "$usual"
links /DLL first.netmodule same.netmodule
expect_equal "$(describe first.dll | grep -c Point)" 4

differs() {
    point other.netmodule "${@:2}"
    refuses 2022 /DLL first.netmodule other.netmodule
    expect_text stderr 'other.netmodule: error' 'type Point' first.netmodule "$1"
    expect_equal "$(grep -c 'error LNK' stderr)" 1
}
differs 'only this one has the field Point::z' "$usual .field public int32 z"
differs 'as long; there it is int' "${usual/int32 y/int64 y}"
differs 'lacks the method Point::Zero()' '.field public int32 x .field public int32 y'
differs 'the field x comes after y' "${usual/int32 x .field public int32 y/int32 y .field public int32 x}"
differs 'its size is 16 here and 0 there' ".pack 0 .size 16 $usual"
differs 'visibility' "$usual" 'private sequential sealed'
differs 'ObsoleteAttribute' ".custom instance void [mscorlib]System.ObsoleteAttribute::.ctor() = (01 00 00 00) $usual"

point other.netmodule "${usual/i4.0/i4.1}"
refuses 2005 /DLL first.netmodule other.netmodule
expect_text stderr 'Point::Zero() is already defined in first.netmodule, with other code'

# One run reports every kind of problem.
point other.netmodule "$usual .field public int32 z"
il calls.netmodule <<'EOF'
.method assembly static void absent() forwardref { }
.method assembly static void caller() { call void absent() ldc.i4.1 localloc pop ret }
EOF
refuses 2022 first.netmodule other.netmodule calls.netmodule /CLRIMAGETYPE:SAFE
expect_text stderr LNK1309 LNK1561 LNK2028
