# shellcheck shell=bash
# Copies of a type in two modules fold if they agree in every detail; otherwise the detail is named.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cat >type.txt <<'EOF'
.class public explicit Shape extends [mscorlib]System.Object implements [mscorlib]System.ICloneable {
    .field [4] public int32 size
    .field public static literal int32 Sides = int32(3)
    .method public virtual instance object Clone() cil managed { ldstr "one" PRINT(string) ldnull ret }
    .method public specialname instance int32 get_Area() { ldc.i4.0 ret }
    .property instance int32 Area() { .get instance int32 Shape::get_Area() }
}
.method private static void helper() { ret }
EOF
il first.netmodule <type.txt
il second.netmodule <type.txt
links /OUT:both.dll first.netmodule second.netmodule
dump /METADATA both.dll
expect_text dump 'TypeDef (2)' 'Field (2)' 'Property (1)' 'InterfaceImpl (1)' 'Constant (1)' 'FieldLayout (1)'
expect_equal "$(grep -c 'Name="helper"' dump)" 2

# Each row is the number, the message and the edit that makes the second copy.
while IFS='|' read -r number text edit; do
    sed "$edit" type.txt | il second.netmodule
    refuses "$number" /OUT:both.dll first.netmodule second.netmodule
    expect_text stderr second.netmodule: first.netmodule "$text"
done <<'EOF'
2022|Shape::size has another offset|s/\[4\]/[8]/
2022|Shape::Sides has another value|s/int32(3)/int32(4)/
2022|only this one implements System.IFormattable|s/ICloneable/&, [mscorlib]System.IFormattable/
2022|it extends System.Exception here and System.Object there|s/System.Object/System.Exception/
2022|its flags are 0x111 here and 0x11 there|s/explicit/& sealed/
2022|Shape::size has the flags 0x1 here and 0x6 there|s/public int32 size/private int32 size/
2022|has the implementation flags 0x8 here and 0x0 there|s/cil managed/& noinlining/
2005|with other code|s/"one"/"two"/
2005|with other code|s/PRINT(string)/PRINT(object)/
EOF
