#!/usr/bin/env bash
# FileShare refuses what it does on .NET, a refusal loses nothing, and the locks hold between processes.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
need_dotnet

roslyn -out:sharing.exe "$here/peers/sharing.cs"
write_runtimeconfig sharing.exe
for runtime in dotnet clrrun; do
    mkdir "$runtime.d"
    (cd "$runtime.d" && "$runtime" ../sharing.exe >"../$runtime.txt")
done
(($(grep -c locked dotnet.txt) > 500)) || fail "too few opens were refused"
diff dotnet.txt clrrun.txt >difference || fail "$(head -n 40 difference)"

# try_while_held HOLDER SHARE RUNTIME EXPECTED
try_while_held() {
    local line
    printf precious >held.txt
    coproc "$1" sharing.exe hold held.txt "$2"
    local holder=$COPROC_PID
    read -r line <&"${COPROC[0]}"
    expect_equal "$line" held
    expect_equal "$("$3" sharing.exe try held.txt)" "$4"
    echo >&"${COPROC[1]}"
    wait "$holder"
    expect_equal "$("$3" sharing.exe try held.txt)" "done done 0"
}
try_while_held clrrun None dotnet "IOException(locked) IOException(locked) 8"
try_while_held dotnet None clrrun "IOException(locked) IOException(locked) 8"
try_while_held clrrun Read clrrun "done IOException(locked) 8"
