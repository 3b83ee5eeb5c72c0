if(NOT SPINNERET_APP)
    return()
endif()

spinneret_tests(play FOLDERS play LIBRARIES spinneret_play)
spinneret_tests(render FOLDERS render LIBRARIES spinneret_render)
