# These hold every program to docs/limits.md.
if(NOT CLRKIT_BUILD_LINKER)
    return()
endif()

clrkit_discover_script_tests()
