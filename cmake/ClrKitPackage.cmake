# Installs the ClrKit package, for find_package. Not installed.

include(CMakePackageConfigHelpers)

# The package goes under share/ and claims no architecture, so that a cross build finds the tools.
set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/ClrKit")
configure_file("${CMAKE_CURRENT_LIST_DIR}/ClrKitConfig.cmake.in" package/ClrKitConfig.cmake @ONLY)
write_basic_package_version_file(package/ClrKitConfigVersion.cmake
    COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(EXPORT ClrKitTargets NAMESPACE ClrKit:: DESTINATION "${package_folder}")
install(FILES "${PROJECT_BINARY_DIR}/package/ClrKitConfig.cmake"
              "${PROJECT_BINARY_DIR}/package/ClrKitConfigVersion.cmake"
              "${CMAKE_CURRENT_LIST_DIR}/ClrKitFunctions.cmake"
        DESTINATION "${package_folder}")
install(DIRECTORY "${CMAKE_CURRENT_LIST_DIR}/functions" DESTINATION "${package_folder}")
