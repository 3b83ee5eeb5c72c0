# Builds inside Spinneret, or as a project of its own against an installed copy.
cmake_minimum_required(VERSION 3.25)
if(NOT TARGET spinneret::mechanics)
    project(SpinneretExamples LANGUAGES C CXX)
    find_package(Spinneret REQUIRED COMPONENTS mechanics OPTIONAL_COMPONENTS jolt bullet c conformance)
    enable_testing()
endif()

file(GLOB examples CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(example IN LISTS examples)
    cmake_path(GET example PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()
