spinneret_tests(game FOLDERS . LIBRARIES test_play)
