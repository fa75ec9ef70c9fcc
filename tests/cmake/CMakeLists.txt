clrkit_discover_script_tests()

# clrkit is built a second time only once: engine_build goes on from what fetch_content built.
if(TEST cmake/engine_build)
    set_tests_properties(cmake/fetch_content PROPERTIES FIXTURES_SETUP fetched COST 100)
    set_tests_properties(cmake/engine_build PROPERTIES FIXTURES_REQUIRED fetched)
endif()

# The examples are projects of their own. Compiling them here too gives them the project's warnings,
# and gives the linter their flags.
set(examples "${PROJECT_SOURCE_DIR}/examples")

add_library(example_list_methods OBJECT "${examples}/list_methods/list_methods.c")
clrkit_configure_target(example_list_methods)
target_link_libraries(example_list_methods PRIVATE ClrKit::metadata)

pkg_check_modules(MONO IMPORTED_TARGET mono-2)
if(MONO_FOUND)
    clrkit_add_csharp(example_mono_game SOURCES "${examples}/mono_host/Game.cs" TYPE EXE OUTPUT Game.exe)
    add_library(example_mono_host OBJECT "${examples}/mono_host/host.c")
    clrkit_configure_target(example_mono_host)
    target_link_libraries(example_mono_host PRIVATE PkgConfig::MONO)
    clrkit_add_internal_calls(example_mono_host ASSEMBLY example_mono_game RUNTIME mono
                              CALLS "${examples}/mono_host/calls.txt")
endif()

if(TARGET ClrKit::engine)
    clrkit_add_csharp(example_game_api SOURCES "${examples}/game_host/GameApi.cs" OUTPUT GameApi.dll)
    add_library(example_game_host OBJECT "${examples}/game_host/game.c")
    clrkit_configure_target(example_game_host)
    target_link_libraries(example_game_host PRIVATE ClrKit::engine)
    clrkit_add_internal_calls(example_game_host ASSEMBLY example_game_api)
    clrkit_add_csharp(example_game_rules SOURCES "${examples}/game_host/Rules.cs" OUTPUT Rules.dll
                      REFERENCES example_game_api)
    clrkit_add_internal_calls(example_game_host ASSEMBLY example_game_rules
                              CALLS "${examples}/game_host/calls.txt")
endif()
