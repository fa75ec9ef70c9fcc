if(NOT TARGET clrrun)
    return()
endif()

find_package(Threads REQUIRED)

foreach(generator random_il random_signatures)
    add_executable(${generator} ${generator}.c)
    clrkit_configure_target(${generator})
    target_link_libraries(${generator} PRIVATE clrkit_base)
endforeach()

# Scripts build these for themselves; the target tells the linter how.
file(GLOB sources CONFIGURE_DEPENDS inputs/*.c programs/*.c)
add_library(engine_test_inputs OBJECT ${sources})
target_link_libraries(engine_test_inputs PRIVATE ClrKit::engine)

clrkit_add_csharp(EmbeddedScript SOURCES inputs/EmbeddedScript.cs)
add_executable(embedding_test embedding_test.c)
clrkit_configure_target(embedding_test)
target_include_directories(embedding_test PRIVATE ../support)
target_link_libraries(embedding_test PRIVATE ClrKit::engine PkgConfig::CMOCKA Threads::Threads)
target_compile_definitions(embedding_test
    PRIVATE SCRIPT_PATH="${CMAKE_CURRENT_BINARY_DIR}/EmbeddedScript.dll")
clrkit_add_internal_calls(embedding_test ASSEMBLY EmbeddedScript NAME script)
clrkit_add_native_image(embedding_test ASSEMBLY EmbeddedScript NAME script_image)
clrkit_register_test("${CMAKE_CURRENT_SOURCE_DIR}/embedding_test.c" $<TARGET_FILE:embedding_test>)

clrkit_discover_program_tests(programs)
clrkit_discover_script_tests()
