# shellcheck shell=bash
# The page's host builds and runs.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"
need_programs clrrun
need mcs pkg-config

cmake --install "$CLRKIT_BUILD" --prefix "$PWD/prefix" >install.log
LD_LIBRARY_PATH=$(echo "$PWD"/prefix/lib*)
export LD_LIBRARY_PATH PKG_CONFIG_PATH=$LD_LIBRARY_PATH/pkgconfig

block 'class Rules' >Rules.cs
block clr_domain_create >host.c
replays '$ ./host' 0
