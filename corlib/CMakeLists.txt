# The class library. The engine's build generates its internal calls from the result.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cs)
clrkit_add_csharp(corlib SOURCES ${sources} OUTPUT "${CLRKIT_DATA_DIR}/corlib.dll"
    NOSTDLIB UNSAFE WARNINGS_AS_ERRORS
    OPTIONS -optimize+ -langversion:7.2 -runtimemetadataversion:v4.0.30319
            # The engine reads and writes some fields, and implements the intrinsics.
            -nowarn:169,414,649,626,824
            # Reflection's classes declare operators, and inherit their equality.
            -nowarn:660,661)
install(FILES "${CLRKIT_DATA_DIR}/corlib.dll" DESTINATION "${CMAKE_INSTALL_DATADIR}/clrkit")
