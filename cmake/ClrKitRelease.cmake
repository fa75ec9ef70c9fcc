# The manual, bash completion and CPack's packages, for a top-level build. See docs/packaging.md.
# Not installed.

# Installs the manual page and the completion of PROGRAM, if it is built.
function(clrkit_document_program program summary)
    if(NOT TARGET ${program})
        return()
    endif()
    install(FILES cmake/completion.bash RENAME ${program}
            DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
    if(CMAKE_CROSSCOMPILING)
        return() # The page comes from running the program.
    endif()
    set(page "${PROJECT_BINARY_DIR}/share/man/man1/${program}.1")
    set(script "${PROJECT_SOURCE_DIR}/cmake/ClrKitManualPage.cmake")
    add_custom_command(OUTPUT "${page}"
        COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${program}>" "-DSUMMARY=${summary}"
                "-DVERSION=${PROJECT_VERSION}" "-DOUTPUT=${page}" -P "${script}"
        DEPENDS ${program} "${script}"
        VERBATIM)
    add_custom_target(${program}_manual ALL DEPENDS "${page}")
    install(FILES "${page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endfunction()

clrkit_document_program(icallgen "generate C that binds the internal calls of an assembly")
clrkit_document_program(clraudit "compare the internal calls and imports of an assembly with C")
clrkit_document_program(clrlink "link managed and native code into one CLI image")
clrkit_document_program(clrmt "merge, check and embed Win32 manifests")
clrkit_document_program(clrverify "verify that an assembly is type-safe")
clrkit_document_program(clrrun "run a CLI program")
clrkit_document_program(clrngen "compile an assembly to a native image")

set(doc_folder "${CMAKE_INSTALL_DATADIR}/doc/clrkit")
install(DIRECTORY docs examples DESTINATION "${doc_folder}")
install(FILES README.md CHANGELOG.md LICENSE DESTINATION "${doc_folder}")
install(FILES LICENSE DESTINATION "${doc_folder}" RENAME copyright) # Where Debian looks for it.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME clrkit)
set(CPACK_PACKAGE_FILE_NAME "clrkit-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_CONTACT "The clrkit project" CACHE STRING "The Maintainer field of the .deb")
set(CPACK_PACKAGE_DESCRIPTION "Generates internal-call dispatchers, links managed and native objects,
edits side-by-side manifests, and verifies and runs ECMA-335 assemblies.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "") # git archive does that job.

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.25), gcc | c-compiler, libc6-dev, mono-mcs")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, mono-devel, pkg-config")
if(CLRKIT_BUILD_ENGINE AND NOT CLRKIT_BUILD_LINKER)
    # The engine loads nettle on first use, so dpkg-shlibdeps sees it only in the linker.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libnettle8)
endif()
if(CLRKIT_BUILD_ENGINE)
    # These are for linking ClrKit::engine_static.
    string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ", libffi-dev, libutf8proc-dev")
endif()
if(TARGET clraudit)
    # libclang reads its own <stddef.h> and the like, but its package does not depend on them.
    file(REAL_PATH "${CLRKIT_LIBCLANG}" libclang_file)
    if(libclang_file MATCHES "libclang-([0-9]+)")
        string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", libclang-common-${CMAKE_MATCH_1}-dev")
    endif()
endif()
include(CPack)
