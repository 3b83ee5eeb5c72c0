find_package(draco CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)

spinneret_library(assets .)
target_include_directories(spinneret_assets PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>")
target_link_libraries(spinneret_assets
    PUBLIC spinneret::mechanics glm::glm
    PRIVATE draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
