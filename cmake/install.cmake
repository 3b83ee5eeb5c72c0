# What is installed and packaged. Each component has its own export file, so that a user needs only its dependencies.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Spinneret")
set(jolt_folder "${CMAKE_INSTALL_LIBDIR}/spinneret/jolt")
set(components "")

# Builds all that is installed, and no test.
add_custom_target(spinneret_installed)

# Lets an installed program or library in `folder` find the Jolt that comes with it, wherever both are moved.
function(spinneret_find_own_jolt target folder)
    file(RELATIVE_PATH way "/${folder}" "/${jolt_folder}/lib")
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${way}")
endfunction()

# A component is the library of its name, and any further ones that only it uses.
function(spinneret_install_component component)
    if(NOT TARGET spinneret_${component})
        return()
    endif()
    foreach(name IN ITEMS ${component} ${ARGN})
        set_target_properties(spinneret_${name} PROPERTIES EXPORT_NAME ${name})
        spinneret_find_own_jolt(spinneret_${name} "${CMAKE_INSTALL_LIBDIR}")
        install(TARGETS spinneret_${name} EXPORT spinneret-${component} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
        add_dependencies(spinneret_installed spinneret_${name})
    endforeach()
    install(EXPORT spinneret-${component} NAMESPACE spinneret:: DESTINATION "${package_folder}")
    set(components ${components} ${component} PARENT_SCOPE)
endfunction()

# No system has Jolt, so the one that the build used comes along. The copy that ./dev fetched comes whole, since a
# game that lends its own Jolt world must compile against the same headers.
function(spinneret_install_jolt)
    get_target_property(type Jolt::Jolt TYPE)
    get_target_property(imported Jolt::Jolt IMPORTED)
    if(NOT imported OR NOT type STREQUAL "SHARED_LIBRARY")
        return()
    endif()
    install(IMPORTED_RUNTIME_ARTIFACTS Jolt::Jolt LIBRARY DESTINATION "${jolt_folder}/lib")
    if(CMAKE_STRIP AND NOT WIN32 AND NOT APPLE)
        install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${CMAKE_STRIP}\"
            \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${jolt_folder}/lib/$<TARGET_FILE_NAME:Jolt::Jolt>\")")
    endif()
    set(fetched "${PROJECT_SOURCE_DIR}/.deps/jolt")
    if(Jolt_DIR STREQUAL "${fetched}/lib/cmake/Jolt")
        install(DIRECTORY "${fetched}/include" DESTINATION "${jolt_folder}" MESSAGE_NEVER)
        install(DIRECTORY "${fetched}/lib/cmake" DESTINATION "${jolt_folder}/lib")
    endif()
    # Jolt has the MIT licence too, and its package lacks the text.
    file(READ "${PROJECT_SOURCE_DIR}/LICENSE" licence)
    string(REGEX REPLACE "Copyright \\(c\\)[^\n]*" "Copyright 2021 Jorrit Rouwe" licence "${licence}")
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/jolt-licence/LICENSE" CONTENT "@licence@" @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/jolt-licence/LICENSE" DESTINATION "${jolt_folder}")
endfunction()

spinneret_install_component(mechanics)
spinneret_install_component(conformance)
spinneret_install_component(jolt)
spinneret_install_component(bullet)
spinneret_install_component(game assets)
spinneret_install_component(net)
spinneret_install_component(c)
if(TARGET spinneret_jolt)
    spinneret_install_jolt()
endif()
install(DIRECTORY include/spinneret TYPE INCLUDE)
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/spinneret")

if(SPINNERET_APP)
    # Not GNUInstallDirs' folders: the program looks for its levels in ../share.
    spinneret_find_own_jolt(spinneret bin)
    install(TARGETS spinneret DESTINATION bin)
    install(DIRECTORY levels DESTINATION share/spinneret)
    add_dependencies(spinneret_installed spinneret)
endif()

configure_package_config_file(cmake/SpinneretConfig.cmake.in package-config/SpinneretConfig.cmake
                              INSTALL_DESTINATION "${package_folder}" PATH_VARS jolt_folder
                              NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(package-config/SpinneretConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/package-config/SpinneretConfig.cmake"
              "${PROJECT_BINARY_DIR}/package-config/SpinneretConfigVersion.cmake" cmake/jolt.cmake cmake/bullet.cmake
        DESTINATION "${package_folder}")

if(PROJECT_IS_TOP_LEVEL)
    string(TOLOWER "spinneret-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_SOURCE_GENERATOR "")
    set(CPACK_STRIP_FILES ON)
    include(CPack)
endif()
