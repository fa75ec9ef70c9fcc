# shellcheck shell=bash
# Sourced, after test.sh, by tests that run Windows programs.

# need_wine: skips without Wine. Otherwise `wine` then runs in a prefix that belongs to this build
# folder and is made on first use, which takes several seconds and 700 MB. Tests take turns with it,
# and the Wine server is stopped when each ends, so this sets the test's EXIT trap.
#
# Wine's own mscoree is enabled, as no IL-only DLL loads without it.
need_wine() {
    need wine wineboot wineserver flock
    export WINEPREFIX=$CLRKIT_BUILD/tests/wine-prefix WINEDEBUG=-all
    unset DISPLAY WAYLAND_DISPLAY
    local lock
    exec {lock}>"$WINEPREFIX.lock"
    flock "$lock"
    trap 'wineserver --kill || true' EXIT
    if [[ ! -f $WINEPREFIX/complete ]]; then
        rm -rf "$WINEPREFIX"
        WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" wineboot --init >wineboot.log 2>&1 ||
            fail "wineboot failed: $(cat wineboot.log)"
        wineserver --wait
        touch "$WINEPREFIX/complete"
    fi
    wineserver --persistent=30 {lock}>&- || true # It fails if one is still running, which will do.
    export WINEDLLOVERRIDES="mshtml,winedbg.exe,winemenubuilder.exe="
}
