# The suite is sources, which are compiled with the user's own GoogleTest.
include(GNUInstallDirs)
set(installed "${CMAKE_INSTALL_DATADIR}/spinneret/conformance")
add_library(spinneret_conformance INTERFACE)
add_library(spinneret::conformance ALIAS spinneret_conformance)
target_sources(spinneret_conformance INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/interfaces_test.cpp>"
    "$<INSTALL_INTERFACE:${installed}/interfaces_test.cpp>")
target_include_directories(spinneret_conformance INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>" "$<INSTALL_INTERFACE:${installed}>")
target_link_libraries(spinneret_conformance INTERFACE spinneret::mechanics)
if(SPINNERET_INSTALL)
    install(FILES conformance.hpp interfaces_test.cpp DESTINATION "${installed}")
endif()
