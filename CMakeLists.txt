cmake_minimum_required(VERSION 3.25)
project(ClrKit VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "An SDK for CLI runtimes and mixed managed/native code")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(GNUInstallDirs)
include(ClrKitBuild)
include(ClrKitFunctions)
include(ClrKitGetopt)
include(ClrKitHostTools)

# Within another project's cross build, only what that project uses is built for its target.
if(CMAKE_CROSSCOMPILING AND NOT PROJECT_IS_TOP_LEVEL)
    set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

add_subdirectory(lib)
add_subdirectory(icallgen)
if(CLRKIT_BUILD_LINKER)
    add_subdirectory(manifest)
    add_subdirectory(clrlink)
endif()
if(CLRKIT_BUILD_ENGINE)
    add_subdirectory(corlib)
    add_subdirectory(engine)
endif()

include(ClrKitPackage)
if(PROJECT_IS_TOP_LEVEL)
    include(ClrKitRelease)
endif()

if(CLRKIT_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
