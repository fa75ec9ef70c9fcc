# Tests are discovered: adding one means adding one file. See docs/testing.md.

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Registers the test that FILE defines, named for its path below tests/, running the rest.
function(clrkit_register_test file)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${PROJECT_SOURCE_DIR}/tests" OUTPUT_VARIABLE name)
    cmake_path(REMOVE_EXTENSION name LAST_ONLY)
    add_test(NAME ${name} COMMAND ${ARGN})
    set(environment
        "CLRKIT_SOURCE=${PROJECT_SOURCE_DIR}"
        "CLRKIT_BUILD=${PROJECT_BINARY_DIR}"
        "CLRKIT_WORK=${PROJECT_BINARY_DIR}/tests/work/${name}")
    set_tests_properties(${name} PROPERTIES
        SKIP_RETURN_CODE 77 TIMEOUT 1200 ENVIRONMENT "${environment}")
endfunction()

# Builds each *_test.c in the calling folder against the given libraries, as a cmocka test.
function(clrkit_discover_unit_tests)
    file(GLOB sources CONFIGURE_DEPENDS *_test.c)
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM stem)
        cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
        set(target ${folder}_${stem})
        add_executable(${target} "${source}")
        clrkit_configure_target(${target})
        target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
        target_link_libraries(${target} PRIVATE ${ARGN} PkgConfig::CMOCKA)
        clrkit_register_test("${source}" $<TARGET_FILE:${target}>)
    endforeach()
endfunction()

# Registers each *.sh in the calling folder as a test, unless it asks for an engine that is not built.
function(clrkit_discover_script_tests)
    file(GLOB scripts CONFIGURE_DEPENDS *.sh)
    foreach(script IN LISTS scripts)
        file(STRINGS "${script}" needs_engine
            REGEX "^need_(engine|everything|programs .*clr(run|ngen))")
        if(TARGET clrrun OR NOT needs_engine)
            clrkit_register_test("${script}" bash "${script}")
        endif()
    endforeach()
endfunction()

# Registers each C# or IL file in FOLDER as a test. See support/programs.sh.
function(clrkit_discover_program_tests folder)
    file(GLOB programs CONFIGURE_DEPENDS "${folder}/*.cs" "${folder}/*.il")
    foreach(program IN LISTS programs)
        clrkit_register_test("${program}"
            bash "${PROJECT_SOURCE_DIR}/tests/support/run_program.sh" "${program}")
    endforeach()
endfunction()

# A folder whose product is switched off returns from its own CMakeLists.txt.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt lib/*/CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()
