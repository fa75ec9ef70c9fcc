# The linker.

find_package(PkgConfig REQUIRED)
pkg_check_modules(HOGWEED REQUIRED IMPORTED_TARGET hogweed nettle gmp)

clrkit_glob_sources(sources . crt dump input merge options output passes)
clrkit_add_program(clrlink SOURCES ${sources} USES clrkit_il clrkit_verify clrkit_manifest PkgConfig::HOGWEED)
target_include_directories(clrlink PRIVATE .)
