# A program for each file in targets/. See docs/fuzzing.md.

if(NOT CLRKIT_BUILD_LINKER)
    return()
endif()
clrkit_discover_script_tests()

# Objects, so that files.c is linked before lib/base/file.c is looked for.
add_library(fuzz_support OBJECT support/entry.c support/files.c)
clrkit_configure_target(fuzz_support)
target_include_directories(fuzz_support PUBLIC support)
target_link_libraries(fuzz_support PUBLIC clrkit_base)
if(CLRKIT_FUZZ)
    target_link_options(fuzz_support INTERFACE -fsanitize=fuzzer)
else()
    target_sources(fuzz_support PRIVATE support/replay.c)
endif()

# Adds the library fuzz_PROGRAM_code: all of PROGRAM, with the main() in SOURCE as program_main().
function(clrkit_fuzz_program program source)
    set(library fuzz_${program}_code)
    clrkit_add_library(${library}
        SOURCES "${PROJECT_SOURCE_DIR}/${source}"
                "$<FILTER:$<TARGET_OBJECTS:${program}>,EXCLUDE,/main\\.c\\.o$>"
        USES ${ARGN})
    target_compile_definitions(${library} PRIVATE main=program_main)
    target_compile_options(${library} PRIVATE -Wno-missing-prototypes)
endfunction()

clrkit_fuzz_program(clrlink clrlink/main.c clrlink_libraries)
target_include_directories(fuzz_clrlink_code PUBLIC "${PROJECT_SOURCE_DIR}/clrlink")
clrkit_fuzz_program(clrverify lib/verify/tool/main.c clrkit_verify clrkit_options)
clrkit_fuzz_program(icallgen icallgen/main.c clrkit_icallgen)

add_custom_target(fuzzers)

# Adds each target that follows, linked with LIBRARY.
function(clrkit_add_fuzzers library)
    foreach(name IN LISTS ARGN)
        add_executable(fuzz_${name} targets/${name}.c)
        clrkit_configure_target(fuzz_${name})
        target_link_libraries(fuzz_${name} PRIVATE fuzz_support ${library})
        add_dependencies(fuzzers fuzz_${name})
    endforeach()
endfunction()

clrkit_add_fuzzers(clrkit_pe pe coff archive resources)
clrkit_add_fuzzers(clrkit_manifest manifest)
clrkit_add_fuzzers(clrkit_symbols symbols)
clrkit_add_fuzzers(fuzz_clrlink_code metadata link response)
clrkit_add_fuzzers(fuzz_clrverify_code verifier)
clrkit_add_fuzzers(fuzz_icallgen_code icallgen elf)
add_dependencies(fuzzers clrlink icallgen) # They make and check seeds.
