# One static library a folder. Each may use only those before it.

# The build tools need only three files of the platform layer. The rest is linked into the engine.
clrkit_glob_sources(sources base)
clrkit_glob_sources(platform_sources base/platform base/platform/linux)
foreach(name files paths process)
    list(APPEND sources "${CMAKE_CURRENT_SOURCE_DIR}/base/platform/linux/${name}.c")
endforeach()
list(REMOVE_ITEM platform_sources ${sources})
set(clrkit_engine_platform_sources ${platform_sources} PARENT_SCOPE)

clrkit_add_library(clrkit_base SOURCES ${sources})
target_include_directories(clrkit_base PUBLIC . base/include)
clrkit_add_library(clrkit_options SOURCES base/options/long_options.c USES clrkit_base clrkit_getopt)

clrkit_glob_sources(sources pe)
clrkit_add_library(clrkit_pe SOURCES ${sources} USES clrkit_base)

clrkit_glob_sources(sources metadata)
clrkit_add_library(clrkit_metadata SOURCES ${sources} USES clrkit_pe)

clrkit_glob_sources(sources il)
clrkit_add_library(clrkit_il SOURCES ${sources} USES clrkit_metadata)

# It needs zlib, and icallgen must build with nothing but a C compiler.
if(CLRKIT_BUILD_LINKER)
    find_package(ZLIB REQUIRED)
    clrkit_glob_sources(sources symbols)
    clrkit_add_library(clrkit_symbols SOURCES ${sources} USES clrkit_il)
    target_link_libraries(clrkit_symbols PRIVATE ZLIB::ZLIB)
endif()

clrkit_glob_sources(sources types)
clrkit_add_library(clrkit_types SOURCES ${sources} USES clrkit_il)
target_include_directories(clrkit_types PUBLIC types/include)

clrkit_glob_sources(sources verify verify/code)
clrkit_add_library(clrkit_verify SOURCES ${sources} USES clrkit_types)
clrkit_add_program(clrverify SOURCES verify/tool/main.c USES clrkit_verify clrkit_options)

# The public face of the metadata code: <clrkit/metadata.h>.
clrkit_glob_sources(sources metadata_api)
clrkit_add_public_library(metadata SOURCES ${sources} USES clrkit_types INCLUDES metadata_api/include
    DESCRIPTION "Reads the metadata of CLI assemblies, modules and objects")

install(DIRECTORY base/include/clrkit types/include/clrkit TYPE INCLUDE)
