# The linker.

find_package(PkgConfig REQUIRED)
pkg_check_modules(LINKER_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL
    hogweed nettle gmp jansson libpcre2-8 libxml-2.0)

# The tests that build clrlink's objects into a program of their own use this too.
add_library(clrlink_libraries INTERFACE)
target_link_libraries(clrlink_libraries INTERFACE
    clrkit_verify clrkit_symbols clrkit_manifest PkgConfig::LINKER_LIBRARIES)

clrkit_glob_sources(sources . behaviour companions crt debug dump input mark merge names options output passes resources xml)
clrkit_add_program(clrlink SOURCES ${sources} USES clrlink_libraries)
target_include_directories(clrlink PRIVATE .)

# The targets file finds clrlink from its own folder, in the build tree and once it is installed.
set(msbuild_folder "${CMAKE_INSTALL_DATADIR}/clrkit/msbuild")
set(path_to_programs ../../../bin)
configure_file(msbuild/ClrLink.targets "${CLRKIT_DATA_DIR}/msbuild/ClrLink.targets" @ONLY)
file(RELATIVE_PATH path_to_programs "${CMAKE_INSTALL_FULL_DATADIR}/clrkit/msbuild" "${CMAKE_INSTALL_FULL_BINDIR}")
configure_file(msbuild/ClrLink.targets installed/ClrLink.targets @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/installed/ClrLink.targets" DESTINATION "${msbuild_folder}")
