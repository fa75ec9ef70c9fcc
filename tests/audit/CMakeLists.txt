if(NOT TARGET clraudit)
    return()
endif()

clrkit_discover_script_tests()
