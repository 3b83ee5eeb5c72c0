// Keeps the fuzzer's seeds good, and its readers in working order, in a build that has no fuzzer.
#include "fuzz/readers.hpp"

#include "assets/rig.hpp"
#include "fuzz/seeds.hpp"
#include "support/files.hpp"

namespace spinneret::fuzz {
namespace {

TEST(Fuzz, EverySeedIsAcceptedWholeAndRefusedWhenCutShort) {
    for (const Reader& reader : readers()) {
        const std::vector<std::string> seeds = reader.seeds();
        ASSERT_FALSE(seeds.empty());
        for (std::size_t i = 0; i < seeds.size(); ++i) {
            EXPECT_TRUE(reader.accepts(seeds[i])) << reader.name << " seed " << i;
            EXPECT_FALSE(reader.accepts(seeds[i].substr(0, 4))) << reader.name << " seed " << i;
        }
    }
}

TEST(Fuzz, TheSkinnedSeedIsFittedAsARagdoll) {
    const test::Scratch scratch;
    const auto model = load_model(scratch.write("figure.glb", packed(skinned_figure())));
    EXPECT_GE(fit_rig(model, 1.8f, 70)->limbs.size(), 10U);
}

}  // namespace
}  // namespace spinneret::fuzz
