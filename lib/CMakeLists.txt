# One static library a folder. Each may use only those before it.

clrkit_glob_sources(sources base)
clrkit_add_library(clrkit_base SOURCES ${sources})
target_include_directories(clrkit_base PUBLIC . base/include)

clrkit_glob_sources(sources pe)
clrkit_add_library(clrkit_pe SOURCES ${sources} USES clrkit_base)

install(DIRECTORY base/include/clrkit TYPE INCLUDE)
