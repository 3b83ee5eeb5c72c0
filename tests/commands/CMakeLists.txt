if(NOT SPINNERET_APP)
    return()
endif()

spinneret_tests(commands FOLDERS . LIBRARIES spinneret::commands)
add_dependencies(commands_tests spinneret)
target_compile_definitions(commands_tests PRIVATE SPINNERET_PROGRAM="$<TARGET_FILE:spinneret>")
