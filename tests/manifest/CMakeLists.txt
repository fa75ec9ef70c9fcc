if(NOT CLRKIT_BUILD_LINKER)
    return()
endif()

clrkit_discover_unit_tests(clrkit_manifest)
clrkit_discover_script_tests()
