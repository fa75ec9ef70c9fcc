if(NOT TARGET clrkit_symbols)
    return()
endif()
clrkit_discover_unit_tests(clrkit_symbols)
