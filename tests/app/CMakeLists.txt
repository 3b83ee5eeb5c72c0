spinneret_tests(play FOLDERS play LIBRARIES spinneret_play)
