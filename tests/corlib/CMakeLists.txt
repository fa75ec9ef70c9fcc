if(NOT TARGET clrrun)
    return()
endif()

clrkit_discover_program_tests(programs)
clrkit_discover_script_tests()
