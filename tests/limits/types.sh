# shellcheck shell=bash
# A type that is malformed or past a limit is refused, with its name and the cause.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

value='extends [mscorlib]System.ValueType'
il types.dll <<EOF
.assembly types { }
.class explicit sealed Unplaced $value { .field int32 x }
.class explicit sealed Unaligned $value { .field [1] object x }
.class sequential sealed Huge $value { .size 200000000 }
.class Plain { .method public virtual final instance void F() { ret } }
.class NotInterface implements Plain { }
.class PastFinal extends Plain { .method public virtual instance void F() { ret } }
.class Deep { .field static int32$(printf '[]%.0s' {1..129}) x }
.class VoidArray { .field static void[] x }
$(seq -f '.class interface abstract I%.0f { }' 4097)
.class Wide implements $(seq -s , -f I%.0f 4097) { }
EOF
expect_status 1 clrverify -L "$LIB" types.dll
expect_text stderr 'Unplaced has explicit layout, but a field has no offset' \
    'Unaligned has an object reference at an unaligned offset' 'Huge is larger than the limit' \
    'NotInterface implements a type that is not an interface' 'which is final' \
    'Deep: a signature nests types more than 128 deep' \
    'there can be no array of, or pointer to, void' 'Wide has more than 4096 interfaces'
refuses 1107 /OUT:out.dll types.dll
expect_text stderr 'more than 128 deep'

# Each instance points to two larger ones.
il growing.dll <<EOF
.assembly growing { }
.class sealed Left\`1<T> $value { }
.class sealed Right\`1<T> $value { }
.class sealed Tree\`1<T> $value {
    .field valuetype Tree\`1<valuetype Left\`1<!0>>* left
    .field valuetype Tree\`1<valuetype Right\`1<!0>>* right
}
.class C { .method static void F(valuetype Tree\`1<int32>) internalcall { } }
EOF
expect_status 1 icallgen growing.dll
expect_text stderr 'more than 16384 instances of generic structs'

cs boxes.dll <<<"class Of : Attribute { public Of(object value) { } }
    [Of($(printf 'new object[] { %.0s' {1..33})\"a,b\"$(printf ' }%.0s' {1..33}))] class C { }"
refuses 1107 /OUT:out.dll boxes.dll
expect_text stderr 'an attribute nests values more than 32 deep'

touch empty.rsp
printf '@empty.rsp\n%.0s' {1..4096} >many.rsp
refuses 1104 @many.rsp
expect_text stderr 'at most 4096 response files'
