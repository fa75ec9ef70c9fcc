# Options, compiler settings and target helpers for clrkit's own build. Not installed.

option(CLRKIT_BUILD_LINKER "Build clrlink and clrmt (needs libxml2 and nettle)" ON)
option(CLRKIT_BUILD_ENGINE "Build the engine and corlib (needs libgc, libffi and mcs)" ON)
option(CLRKIT_BUILD_TESTS "Build the tests (needs cmocka and Mono)" OFF)
option(CLRKIT_WERROR "Treat compiler warnings as errors, in C and in C#" OFF)
option(CLRKIT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# The build tree has the shape of an installed prefix, so programs find their data in one way.
set(CLRKIT_BIN_DIR "${PROJECT_BINARY_DIR}/bin")
set(CLRKIT_DATA_DIR "${PROJECT_BINARY_DIR}/share/clrkit")

# Gives TARGET the project's language level, warnings and sanitizers.
function(clrkit_configure_target target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11
        C_STANDARD_REQUIRED ON
        C_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden
        POSITION_INDEPENDENT_CODE ON)
    target_compile_definitions(${target} PRIVATE
        _GNU_SOURCE _FILE_OFFSET_BITS=64 CLRKIT_VERSION="${PROJECT_VERSION}")
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
    if(CLRKIT_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(CLRKIT_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC -fsanitize=address,undefined)
    endif()
endfunction()

# Sets VARIABLE to every C file directly inside the folders that follow.
function(clrkit_glob_sources variable)
    list(TRANSFORM ARGN APPEND "/*.c" OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# clrkit_add_library(NAME SOURCES file... [USES library...]) adds an internal static library.
function(clrkit_add_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
    add_library(${name} STATIC ${arg_SOURCES})
    clrkit_configure_target(${name})
    target_link_libraries(${name} PUBLIC ${arg_USES})
endfunction()

# clrkit_add_program(NAME SOURCES file... [USES library...]) adds a program that installs to bin/.
function(clrkit_add_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
    add_executable(${name} ${arg_SOURCES})
    add_executable(ClrKit::${name} ALIAS ${name})
    clrkit_configure_target(${name})
    target_link_libraries(${name} PRIVATE ${arg_USES})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${CLRKIT_BIN_DIR}>")
    install(TARGETS ${name} EXPORT ClrKitTargets RUNTIME)
endfunction()
