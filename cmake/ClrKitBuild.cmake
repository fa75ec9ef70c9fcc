# Options, compiler settings and target helpers for clrkit's own build. Not installed.

set(CLRKIT_BUILD_LINKER AUTO CACHE STRING "Build clrlink and clrmt: ON, OFF or AUTO")
set(CLRKIT_BUILD_ENGINE AUTO CACHE STRING "Build the engine and corlib: ON, OFF or AUTO")
set(CLRKIT_BUILD_AUDIT AUTO CACHE STRING "Build clraudit: ON, OFF or AUTO")
option(CLRKIT_BUILD_TESTS "Build the tests (needs cmocka and Mono)" OFF)
option(CLRKIT_WERROR "Treat compiler warnings as errors" OFF)
option(CLRKIT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CLRKIT_FUZZ "Link tests/fuzz with libFuzzer (needs Clang and CLRKIT_SANITIZE)" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# clrkit_settle_option(OPTION [MODULES module...] [PROGRAMS program...])
# turns AUTO into ON if all of those are installed, so that icallgen builds with only a C compiler.
function(clrkit_settle_option option)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "MODULES;PROGRAMS")
    if(NOT ${option} STREQUAL "AUTO")
        return()
    endif()
    set(missing "")
    find_package(PkgConfig QUIET)
    foreach(module IN LISTS arg_MODULES)
        execute_process(COMMAND "${PKG_CONFIG_EXECUTABLE}" --exists ${module} RESULT_VARIABLE absent)
        if(absent)
            list(APPEND missing ${module})
        endif()
    endforeach()
    foreach(program IN LISTS arg_PROGRAMS)
        find_program(path_of_${program} ${program} NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
        if(NOT path_of_${program})
            list(APPEND missing ${program})
        endif()
    endforeach()
    if(missing)
        list(JOIN missing ", " missing)
        message(STATUS "${option} is off. Not found: ${missing}")
        set(${option} OFF PARENT_SCOPE)
    else()
        set(${option} ON PARENT_SCOPE)
    endif()
endfunction()

# In a cross build pkg-config may answer for the build machine, so there these must be asked for.
foreach(option CLRKIT_BUILD_LINKER CLRKIT_BUILD_ENGINE CLRKIT_BUILD_AUDIT)
    if(CMAKE_CROSSCOMPILING AND ${option} STREQUAL "AUTO")
        set(${option} OFF)
    endif()
endforeach()
clrkit_settle_option(CLRKIT_BUILD_LINKER MODULES libxml-2.0 nettle hogweed gmp zlib jansson libpcre2-8)
set(default_csharp mcs)
if(CLRKIT_CSHARP_COMPILER)
    set(default_csharp "")
endif()
clrkit_settle_option(CLRKIT_BUILD_ENGINE
    MODULES libffi libutf8proc nettle PROGRAMS ${default_csharp})

# libclang has no pkg-config file, and Debian keeps each version of it in a prefix of its own.
if(CLRKIT_BUILD_AUDIT)
    file(GLOB llvm_prefixes /usr/lib/llvm-* /usr/lib/llvm/*)
    list(SORT llvm_prefixes COMPARE NATURAL ORDER DESCENDING)
    list(TRANSFORM llvm_prefixes APPEND /include)
    find_path(CLRKIT_LIBCLANG_INCLUDE_DIR clang-c/Index.h PATHS ${llvm_prefixes})
    find_library(CLRKIT_LIBCLANG clang HINTS "${CLRKIT_LIBCLANG_INCLUDE_DIR}/../lib")
    if(CLRKIT_LIBCLANG AND CLRKIT_LIBCLANG_INCLUDE_DIR)
        set(CLRKIT_BUILD_AUDIT ON)
    elseif(CLRKIT_BUILD_AUDIT STREQUAL "AUTO")
        message(STATUS "CLRKIT_BUILD_AUDIT is off. Not found: libclang")
        set(CLRKIT_BUILD_AUDIT OFF)
    else()
        message(FATAL_ERROR "CLRKIT_BUILD_AUDIT needs libclang, which is Debian's libclang-dev")
    endif()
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
    if(CLRKIT_FUZZ)
        # Arenas mark their gaps for ASan when they see GCC's macro, which Clang 14 lacks.
        target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link -D__SANITIZE_ADDRESS__)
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

# clrkit_add_public_library(NAME SOURCES file... [USES library...] INCLUDES folder... DESCRIPTION text)
# adds libclrkit-NAME.so, which installs with its headers as ClrKit::NAME and clrkit-NAME.pc.
function(clrkit_add_public_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DESCRIPTION" "SOURCES;USES;INCLUDES")
    set(target clrkit_${name}_shared)
    add_library(${target} SHARED ${arg_SOURCES})
    add_library(ClrKit::${name} ALIAS ${target})
    clrkit_configure_target(${target})
    target_link_libraries(${target} PRIVATE ${arg_USES})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME clrkit-${name}
        EXPORT_NAME ${name}
        VERSION ${PROJECT_VERSION}
        SOVERSION 0
        LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")
    foreach(folder IN LISTS arg_INCLUDES ITEMS "${PROJECT_SOURCE_DIR}/lib/base/include"
                                               "${PROJECT_SOURCE_DIR}/lib/types/include")
        cmake_path(ABSOLUTE_PATH folder)
        target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    endforeach()
    list(TRANSFORM arg_INCLUDES APPEND /clrkit)
    install(DIRECTORY ${arg_INCLUDES} TYPE INCLUDE)
    install(TARGETS ${target} EXPORT ClrKitTargets
            LIBRARY INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

    # Every path starts from the file's own folder, so a prefix can be moved.
    set(home "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
    file(RELATIVE_PATH bin "${home}" "${CMAKE_INSTALL_FULL_BINDIR}")
    file(RELATIVE_PATH include "${home}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    configure_file("${PROJECT_SOURCE_DIR}/cmake/clrkit.pc.in" clrkit-${name}.pc @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/clrkit-${name}.pc"
            DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()
