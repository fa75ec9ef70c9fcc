# shellcheck shell=bash
# Damaged, oversized or outward-looking XML is refused with its cause.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"

# refused MESSAGE: about bad.xml.
refused() {
    expect_status 1 clrmt -manifest bad.xml -out:out.xml
    expect_text stderr bad.xml "$1"
    [[ ! -e out.xml ]]
}
# with_doctype DECLARATIONS TEXT
with_doctype() {
    manifest body.xml "<description>$2</description>"
    echo "<!DOCTYPE assembly $1>" | cat - body.xml >bad.xml
}

refused 'cannot open'
: >bad.xml
refused 'is empty'
manifest bad.xml '' "<file name='a & b'/>"
refused 'bad.xml:3: error c1010070: not well-formed XML'
expect_text stderr 'write & as &amp;'
manifest bad.xml '<v3:application/>'
refused 'declare the prefix'
manifest bad.xml "$(printf '<a>%.0s' {1..100})"
refused 'deeper than the limit of 64'
manifest bad.xml "<file $(printf "a%d='' " {1..2000})/>"
refused '1024 attributes'
manifest bad.xml "<a xmlns='urn:$(printf 'x%.0s' {1..300})'/>"
refused 'a namespace is longer'
truncate --size=17M bad.xml
refused 'larger than the limit'

echo 'local text' >local.txt
echo '<!ENTITY e "local text">' >local.dtd
with_doctype '[<!ENTITY e SYSTEM "local.txt">]' '&e;'
refused "entity 'e' is an external"
with_doctype '[<!ENTITY % p SYSTEM "local.dtd"> %p;]' '&e;'
refused "entity 'p' is an external"
with_doctype 'SYSTEM "local.dtd"' '&e;'
refused "Entity 'e' not defined"
with_doctype '[<!ENTITY a "x"> <!ENTITY b "&a;&a;">]' '&b;'
refused "entity 'b' holds markup or another entity"
with_doctype "[<!ENTITY a '$(printf '%100000s' x)'>]" "$(printf '&a;%.0s' {1..5000})"
refused 'error c1010070'
with_doctype '[<!ATTLIST description a CDATA "1">]' ''
refused "a default 'a'"

manifest body.xml
printf '\n<?xml version="1.0"?>' | cat - body.xml >bad.xml
refused 'at the very start of the file'
manifest bad.xml "<file name='a' $(printf "a%d='' " {1..600})/>" "<file name='a' $(printf "b%d='' " {1..600})/>"
refused 'gathers more than the limit'
manifest bad.xml "<future xmlns='relative'/>"
expect_status 1 clrmt -manifest bad.xml -canonicalize -out:out.xml
expect_text stderr 'has no canonical form'
need mcs
echo 'class Empty { }' >empty.cs
mcs -target:library -out:bad.xml empty.cs
refused 'this is a program or DLL'
