spinneret_tests(game FOLDERS . LIBRARIES spinneret::game)
