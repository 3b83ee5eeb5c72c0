# Files in version 1 of each format, as they were at the first release. They are never edited.
if(NOT SPINNERET_APP)
    return()
endif()

spinneret_tests(released FOLDERS . LIBRARIES spinneret_play)

if(TARGET spinneret::jolt)
    file(GLOB levels levels/*.json)
    foreach(level IN LISTS levels)
        cmake_path(GET level STEM name)
        add_test(NAME released.${name} COMMAND spinneret run "${level}")
    endforeach()
endif()
