spinneret_tests(assets FOLDERS . LIBRARIES spinneret::assets test_play)
