# shellcheck shell=bash
# survives_starving PROGRAM ARGUMENT...: with each allocation failing in turn, the program either says
# so and exits with 1, or leaves in ./out what it would have anyway.
survives_starving() {
    local -i number status
    local said
    rm -rf out good
    mkdir out
    expect_status 0 "$@"
    mv out good
    mkdir out
    for ((number = 1; ; number++)); do
        status=0
        FAILING=$number timeout 10 "$CLRKIT_BUILD/tests/memory/starved_$1" "${@:2}" >said 2>&1 || status=$?
        read -rd '' said <said || true
        if ((status == 0)); then
            diff -r good out || fail "$1: allocation $number changed the result"
            rm -f out/*
            [[ $said == *starved* ]] || break
        elif ((status != 1)) || [[ $said != *'out of memory'* ]] || compgen -G 'out/*'; then
            fail "$1: allocation $number gave status $status: $said"
        fi
    done
    ((number > 20)) || fail "$1 made only $number allocations"
}
