cmake_minimum_required(VERSION 3.25)
project(ClrKit VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "An SDK for CLI runtimes and mixed managed/native code")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(GNUInstallDirs)
include(ClrKitBuild)
include(ClrKitFunctions)
include(ClrKitGetopt)

add_subdirectory(lib)
add_subdirectory(icallgen)
if(CLRKIT_BUILD_LINKER)
    add_subdirectory(manifest)
    add_subdirectory(clrlink)
endif()

if(CLRKIT_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
