# Everything here goes through the public headers and the shared library.
clrkit_add_library(import_summary SOURCES support/summary.c USES ClrKit::metadata)
add_executable(import_summarise support/summarise.c)
clrkit_configure_target(import_summarise)
target_link_libraries(import_summarise PRIVATE import_summary)

clrkit_add_csharp(import_sample SOURCES support/Sample.cs OUTPUT Sample.dll UNSAFE
    OPTIONS "-resource:${CMAKE_CURRENT_SOURCE_DIR}/support/greeting.txt,greeting" -nowarn:67)
get_target_property(sample import_sample CLRKIT_OUTPUT)
get_target_property(framework import_sample CLRKIT_SEARCH_FOLDERS)
add_compile_definitions(SAMPLE_PATH="${sample}" FRAMEWORK_FOLDER="${framework}")

clrkit_discover_unit_tests(import_summary clrkit_metadata)
clrkit_discover_script_tests()
