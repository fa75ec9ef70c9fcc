#!/usr/bin/env bash
# A signal loses no output of clrrun's, and leaves no file of clrngen's.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"

cat >program.cs <<'END'
class Program
{
    static void Main()
    {
        System.Console.Write("half a line");
        System.IO.File.WriteAllText("ready", "");
        for (;;) { }
    }
}
END
mcs program.cs

# end_when_ready SIGNAL NUMBER: ends the latest background job, which must die of that signal.
end_when_ready() {
    local -i job=$! status=0
    until [[ -e ready ]]; do
        kill -0 "$job"
        sleep 0.02
    done
    rm ready
    kill "-$1" "$job"
    wait "$job" || status=$?
    expect_equal "$status" $((128 + $2))
}

for ending in "TERM 15" "INT 2" "KILL 9"; do
    env --default-signal clrrun program.exe >output &
    # shellcheck disable=SC2086
    end_when_ready $ending
    expect_equal "$(cat output)" "half a line"
done

# This compiler never finishes, and its child would outlive it.
printf '#!/bin/sh\nsleep 1000 &\necho $! >child\ntouch ready\nwait\n' >slow-cc
chmod +x slow-cc
mkdir temporary
for ending in "TERM 15" "INT 2" "HUP 1"; do
    TMPDIR=$PWD/temporary env --default-signal clrngen install program.exe -o image.so -j1 --cc=./slow-cc &
    # shellcheck disable=SC2086
    end_when_ready $ending
    expect_equal "$(ls -A temporary)" ""
    while grep -qs '^State:.*sleeping' "/proc/$(cat child)/status"; do
        sleep 0.02
    done
done
