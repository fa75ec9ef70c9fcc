# shellcheck shell=bash
# No output replaces a file that the link read, by any name of that file.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need resgen

mkdir -p in/de out/de
cs in/lib.dll -doc:in/lib.xml <<<$'/// <summary/>\npublic class Lib { }'
cs in/app.exe -doc:in/app.xml -debug <<<$'/// <summary/>\nclass App { static void Main() { } }'
cs Reference.dll <<<'public class Reference { }'
echo word=ja >words.txt
resgen words.txt Text.de.resources >/dev/null
links /OUT:in/de/lib.resources.dll Text.de.resources
echo '{"targets":{"net":{"app/1":{"runtime":{"app.exe":{}}}}}}' >in/app.deps.json
echo '{}' >in/app.runtimeconfig.json
echo Nothing >keep.txt
echo /DEBUG >inner.rsp
echo @inner.rsp >outer.rsp
link=(in/app.exe in/lib.dll @outer.rsp /INTERNALIZE:keep.txt /REFERENCE:Reference.dll)
before=$(cat in/*.* in/de/* ./*.* | cksum)

for pair in one.exe:in/lib.dll one.pdb:in/app.exe.mdb one.xml:in/lib.xml one.deps.json:in/app.deps.json \
    de/one.resources.dll:in/de/lib.resources.dll one.runtimeconfig.json:keep.txt one.exe:Reference.dll \
    one.exe:outer.rsp one.exe:inner.rsp; do
    for kind in --symbolic --physical; do
        ln $kind "$PWD/${pair#*:}" "out/${pair%:*}"
        refuses 1149 /OUT:out/one.exe "${link[@]}"
        expect_text stderr "out/${pair%:*}: error" "${pair#*:}"
        rm "out/${pair%:*}"
    done
done
ln -s in alias
refuses 1149 /OUT:alias/../in/./app.exe "${link[@]}"
refuses 1149 /OUT:IN\\app.dll "${link[@]}"
expect_text stderr app.deps.json app.xml
refuses 1149 /OUT:out/one.exe /PDB:alias/app.exe.mdb "${link[@]}"
refuses 1149 /OUT:in/app.exe.mdb in/app.exe
ln -s out elsewhere
refuses 1149 /OUT:out/one.exe /MAP:elsewhere/one.pdb "${link[@]}"
expect_text stderr 'two outputs'
expect_equal "$(cat in/*.* in/de/* ./*.* | cksum)" "$before"
expect_equal "$(find out -type f)" ''

# A file that would come out as it is can be shared with the input.
rm in/app.deps.json
links /OUT:in/app.dll in/app.exe /DEBUG:NONE
