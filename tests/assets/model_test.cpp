#include "assets/model.hpp"

#include "support/files.hpp"

namespace spinneret {
namespace {

TEST(Model, EverySampleLoads) {
    SKIP_WITHOUT_SAMPLE_DATA();
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::sample_data())) {
        if (entry.path().extension() == ".glb" || entry.path().extension() == ".gltf") {
            EXPECT_EQ(load_model(entry.path())->file, entry.path());
        }
    }
}

}  // namespace
}  // namespace spinneret
