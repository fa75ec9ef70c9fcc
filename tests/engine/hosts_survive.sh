#!/usr/bin/env bash
# A script that exits, blocks or hoards harms neither its host nor another script.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"

mcs -target:library -unsafe -define:DEBUG -out:script.dll "$here/inputs/Misbehaving.cs"
cc -o host "$here/inputs/survivor_host.c" -I"$CLRKIT_SOURCE"/{engine,lib/base,lib/types}/include \
    -L"$CLRKIT_BUILD/lib" "-Wl,-rpath,$CLRKIT_BUILD/lib" -lclrkit-engine -pthread

# This end of the pipe stays open and is never used, so reading it and filling it both block.
mkfifo pipe
exec 3<>pipe

# survive "METHOD [MODE]" TEXT...: the host's report holds each text.
survive() {
    local -a words
    read -ra words <<<"$1"
    shift
    ./host "$back_end" script.dll "${words[@]}" 2>report || fail "${words[*]}: $(cat report)"
    expect_text report "$@" "finalised: True" "the host survived, near its limit"
}

for back_end in jit interpreter; do
    survive Exit "Exit exited with 3" "log: finally"
    survive Assert "Assert exited with 134" "no health left"
    survive FailFast "FailFast exited with 134" "giving up"
    survive ExitElsewhere "ExitElsewhere exited with 4"
    survive ExitAndThrow "ExitAndThrow exited with 5" "log: inner outer."
    survive ExitInInitialiser "ExitInInitialiser exited with 8" "log:."
    survive ExitWithFailingHandler "ExitWithFailingHandler exited with 134" FormatException "log:."
    survive AssertWhenFull "AssertWhenFull exited with 134"
    survive ExitInTask "ExitInTask exited with 6" "log: finally Faulted."
    survive ExitInAsyncMethod "ExitInAsyncMethod exited with 6" "log: finally Faulted."
    survive "ExitLater return" "ExitLater returned" "Report exited with 7"
    survive "EchoLine twice" "read one" "read two" <<<$'one\ntwo\nthree'
    survive JoinFailedThread "JoinFailedThread returned"
    survive StickFinaliser "StickFinaliser returned"
    survive HoardStacks "refused: True"
    survive HoardThreadStatics OutOfMemoryException
    survive "RethrowDeeply interrupt" ThreadAbortException
    survive "ReadLine interrupt" ThreadAbortException <&3
    survive "ReadPipe interrupt" ThreadAbortException
done
for back_end in jit interpreter; do
    survive "Flood interrupt" ThreadAbortException >&3
done
