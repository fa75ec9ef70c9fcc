# shellcheck shell=bash
# With no framework named, corlib stands for it, and what that lacks is one warning and a count.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need_engine

il forger.netmodule <<<'.class public Forger extends [mscorlib]System.Object {
    .method public static string Cast(object) { ldarg.0 ret } }'
mkdir libraries
cs libraries/Physics.dll <<<'public class Body { public static int Mass() => 1; }'

LIB='' refuses 1309 forger.netmodule /DLL /CLRIMAGETYPE:SAFE
expect_text stderr 'corlib stood for the framework'
cs xml.netmodule -r:libraries/Physics.dll <<'EOF'
class A : System.Xml.XmlDocument { } class B : System.Xml.NameTable { } class C : System.Xml.XmlUrlResolver { }
class D { int Mass() => Body.Mass(); }
EOF
LIB='' warns 4303 xml.netmodule /DLL
expect_text stderr XmlDocument "'Physics' cannot be found" '2 more'
expect_no_text stderr NameTable
