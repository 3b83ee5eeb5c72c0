#include "assets/scene.hpp"

#include "support/files.hpp"

namespace spinneret {
namespace {

TEST(Level, TheSampleFromBlenderLoads) {
    SKIP_WITHOUT_SAMPLE_DATA();
    const Scene scene = load_scene(test::sample_data() / "levels/courtyard.glb");
    EXPECT_EQ(scene.entities.size(), 46U);
    EXPECT_TRUE(scene.warnings.empty());
}

}  // namespace
}  // namespace spinneret
