# shellcheck shell=bash
# Usage: case.sh FILE
# Builds an IL or C# file and verifies it. Each finding must match one comment of the form
#
#     // VER3006 Method: some of the message
#
# and each comment one finding, so a method without a comment must be verifiable. IL is judged
# against Mono's libraries unless it refers to System.Runtime; C# is Roslyn's, for .NET.
# Either is then judged against our corlib, unless it says "// Not for corlib".
source "$CLRKIT_SOURCE/tests/support/test.sh"
input=$1

# check ASSEMBLY FRAMEWORK
check() {
    local -i count=0 status=0
    local code subject text
    clrverify -L "$2" "$1" >stdout 2>findings || status=$?
    while read -r code subject text; do
        grep -F "error $code: " findings | grep -E "[ :.]${subject%:}[:(<]" | grep -qF -- "$text" ||
            fail "no finding is '$code $subject $text': $(cat findings)"
        count+=1
    done < <(sed -n 's|.*// \(VER[0-9]* \)|\1|p' "$input")
    (($(sed -n '/: error /p' findings | wc -l) == count)) || fail "more than $count findings: $(cat findings)"
    expect_equal "$status" $((count != 0))
}

if [[ $input == *.cs ]]; then
    need_dotnet
    for optimise in + -; do
        roslyn -target:library -unsafe -warn:0 -optimize$optimise -out:case.dll "$input"
        check case.dll "$dotnet_runtime"
        check case.dll "$dotnet_references"
    done
else
    need ilasm
    framework=/usr/lib/mono/4.5
    if grep -q 'extern System.Runtime' "$input"; then
        need_dotnet
        framework=$dotnet_runtime
    fi
    expect_status 0 ilasm /dll /output:case.dll "$input"
    check case.dll "$framework"
fi
if [[ -f $CLRKIT_BUILD/share/clrkit/corlib.dll ]] && ! grep -q "// Not for corlib" "$input"; then
    check case.dll "$CLRKIT_BUILD/share/clrkit"
fi
