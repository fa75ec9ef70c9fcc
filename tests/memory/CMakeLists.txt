# Second copies of programs, in which any one allocation can be made to fail.
if(NOT CLRKIT_BUILD_LINKER)
    return()
endif()

foreach(program icallgen clrlink clrmt clrverify)
    add_executable(starved_${program} support/starve.c $<TARGET_OBJECTS:${program}>)
    clrkit_configure_target(starved_${program})
    get_target_property(libraries ${program} LINK_LIBRARIES)
    target_link_libraries(starved_${program} PRIVATE ${libraries})
    foreach(function alloc alloc_array grow copy copy_text format vformat)
        target_link_options(starved_${program} PRIVATE LINKER:--wrap=arena_${function})
    endforeach()
endforeach()

clrkit_discover_script_tests()

# A sanitizer cannot start under a limit on memory.
set_tests_properties(memory/address_space PROPERTIES DISABLED "${CLRKIT_SANITIZE}")
