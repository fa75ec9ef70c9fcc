# The class library. The engine's build generates its internal calls from the result.
#
# options.rsp turns off the warnings about fields that only the engine uses (169, 414, 649), about
# intrinsics (626, 824), and about operators beside an inherited Equals (660, 661).

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cs)
include(shared/classes.cmake)
file(GLOB allow_lists CONFIGURE_DEPENDS allowed/*.allowed)
clrkit_add_csharp(clrkit_corlib SOURCES ${sources} ${shared_sources} RESOURCES ${allow_lists}
    OUTPUT "${CLRKIT_DATA_DIR}/corlib.dll"
    NOSTDLIB UNSAFE WARNINGS_AS_ERRORS OPTIONS "@${CMAKE_CURRENT_SOURCE_DIR}/options.rsp")
add_custom_command(OUTPUT "${CLRKIT_DATA_DIR}/corlib.dll" APPEND DEPENDS options.rsp)
install(FILES "${CLRKIT_DATA_DIR}/corlib.dll" DESTINATION "${CMAKE_INSTALL_DATADIR}/clrkit")

# A project that takes clrkit in may have a corlib of its own, so there the short name stays free.
if(PROJECT_IS_TOP_LEVEL)
    add_custom_target(corlib)
    add_dependencies(corlib clrkit_corlib)
endif()
