spinneret_tests(levels FOLDERS . LIBRARIES test_play)

if(NOT SPINNERET_APP)
    return()
endif()

# Each of these scenes has a script that plays it to its end, and `expect` lines that say it got there.
foreach(folder levels docs/media tests/levels)
    file(GLOB scenes CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/${folder}/*.json")
    foreach(scene IN LISTS scenes)
        add_test(NAME ${scene} COMMAND spinneret run ${scene} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
        set_tests_properties(${scene} PROPERTIES TIMEOUT 300)
    endforeach()
endforeach()
