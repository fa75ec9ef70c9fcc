# shellcheck shell=bash
# The page's code lists the members of a type.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"

compile Game.dll <<<'namespace Game { class Player { int lives; void Jump() { } } }'
cat >members.c <<END
#include <clrkit/metadata.h>
#include <stdio.h>
int main(void)
{
    $(block clr_metadata_open)
}
END
cmake_project 'find_package(ClrKit REQUIRED)
    add_executable(members members.c)
    target_link_libraries(members ClrKit::metadata)'
expect_equal "$(build/members | LC_ALL=C sort | xargs)" '.ctor Jump lives'
