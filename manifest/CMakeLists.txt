# The manifest library, which is the only code that sees libxml2, and clrmt.

find_package(LibXml2 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET nettle)

clrkit_glob_sources(sources .)
clrkit_add_library(clrkit_manifest SOURCES ${sources} USES clrkit_metadata)
target_include_directories(clrkit_manifest PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(clrkit_manifest PRIVATE LibXml2::LibXml2 PkgConfig::NETTLE)

clrkit_glob_sources(sources clrmt)
clrkit_add_program(clrmt SOURCES ${sources} USES clrkit_manifest)
