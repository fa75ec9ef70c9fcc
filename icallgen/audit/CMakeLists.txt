# clraudit. It is the only part of clrkit that sees libclang.

clrkit_glob_sources(sources . clang compare managed)
clrkit_add_program(clraudit SOURCES ${sources} USES clrkit_icallgen clrkit_il "${CLRKIT_LIBCLANG}")
target_include_directories(clraudit SYSTEM PRIVATE "${CLRKIT_LIBCLANG_INCLUDE_DIR}")

# Debian's libclang finds its own <stddef.h> and the like only when the target is Linux.
cmake_path(GET CLRKIT_LIBCLANG_INCLUDE_DIR PARENT_PATH llvm)
file(GLOB resources "${llvm}/lib/clang/*")
list(POP_BACK resources resource_folder)
target_compile_definitions(clraudit PRIVATE "CLANG_RESOURCE_FOLDER=\"${resource_folder}\"")
