# shellcheck shell=bash
# -resolve follows Windows's search for private assemblies.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"
need clang lld-link

mkdir -p dist/lib dist/de
# resolves STATUS MESSAGE...
resolves() {
    expect_status "$1" clrmt -manifest app.xml -resolve:dist
    expect_text stderr "${@:2}"
    (($# > 1)) || expect_equal "$(cat stderr)" ""
}

manifest app.xml "$(dependency Lib 1.0.0.0)" \
    "$(dependency Microsoft.Windows.Common-Controls 6.0.0.0 "publicKeyToken='6595b64144ccf1df'")"
resolves 1 "app.xml:2: error SXS14003: dependency 'Lib' 1.0.0.0 would not be found" \
    'Lib.dll, Lib.manifest, Lib/Lib.dll, Lib/Lib.manifest'
manifest dist/lib/LIB.manifest "$(identity Lib 1.0.0.0)"
resolves 0
manifest dist/Lib.manifest "$(identity Lib 2.0.0.0)"
resolves 1 'it asks for version="1.0.0.0", but the identity at dist/Lib.manifest:2 has version="2.0.0.0"'
native_image dist/Lib.dll /dll
resolves 1 'dist/Lib.dll has no manifest resource #1' hides

# Dependencies of dependencies, in a cycle, with a language to fall back from.
manifest lib.xml "$(identity Lib 1.0.0.0)" "$(dependency Text 1.0.0.0 "language='de-CH'")"
clrmt -manifest lib.xml -outputresource:dist/Lib.dll
resolves 1 'dist/Lib.dll;#1:' "'Text'" 'de-CH/Text.dll' 'de/Text/Text.manifest, Text.dll'
manifest dist/de/Text.manifest "$(identity Text 1.0.0.0 "language='de'")" "$(dependency Lib 1.0.0.0)"
resolves 0

manifest app.xml "$(dependency Words 1.0.0.0 "language='fil-PH'")"
manifest dist/Words.manifest "$(identity Words 1.0.0.0 "language='fi'")"
resolves 1 'it asks for language="fil-PH"'

manifest app.xml "$(dependency Extra 1.0.0.0 | sed "s/<dependency/& optional='yes'/")" \
    "$(dependency Microsoft.VC90.CRT 9.0.21022.8 "publicKeyToken='1fc8b3b9a1e18e3b'")"
resolves 0 "warning: optional dependency 'Extra'" 'unless it is installed in WinSxS'
expect_status 1 clrmt -manifest app.xml -resolve:nowhere
expect_text stderr 'nowhere: error: there is no such folder'
