# Everything here goes through the public headers and the shared library.
clrkit_add_library(metadata_summary SOURCES support/summary.c USES ClrKit::metadata)
add_executable(metadata_summarise support/summarise.c)
clrkit_configure_target(metadata_summarise)
target_link_libraries(metadata_summarise PRIVATE metadata_summary)

clrkit_add_csharp(metadata_sample SOURCES support/Sample.cs OUTPUT Sample.dll UNSAFE
    OPTIONS "-resource:${CMAKE_CURRENT_SOURCE_DIR}/support/greeting.txt,greeting" -nowarn:67)
get_target_property(sample metadata_sample CLRKIT_OUTPUT)
get_target_property(framework metadata_sample CLRKIT_SEARCH_FOLDERS)
add_compile_definitions(SAMPLE_PATH="${sample}" FRAMEWORK_FOLDER="${framework}")

clrkit_discover_unit_tests(metadata_summary clrkit_metadata)
clrkit_discover_script_tests()
