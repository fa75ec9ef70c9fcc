if(NOT TARGET clrrun)
    return()
endif()

add_executable(random_il random_il.c)
clrkit_configure_target(random_il)
target_link_libraries(random_il PRIVATE clrkit_base)

clrkit_discover_program_tests(programs)
clrkit_discover_script_tests()
