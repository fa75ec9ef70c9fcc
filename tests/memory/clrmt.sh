# shellcheck shell=bash
# Wherever clrmt runs out of memory, it says so and writes nothing.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"
source "$here/support/starve.sh"
need mcs

mkdir dist
echo 'public class Server { }' >Server.cs
mcs -target:library -out:dist/Server.dll Server.cs
manifest dist/Lib.manifest "$(identity Lib 1.0.0.0)"
manifest app.xml "$(dependency Lib 1.0.0.0)" "$(setting 2005 dpiAware true)" "<file name='server.dll'/>"

survives_starving clrmt -manifest app.xml -managedassemblyname:dist/Server.dll -nodependency \
    '-identity:Server, type=win32' -hashupdate:dist -resolve:dist -check_for_duplicates -out:out/app.manifest
