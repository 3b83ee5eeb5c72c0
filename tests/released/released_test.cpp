#include <gtest/gtest.h>

#include "assets/blueprint.hpp"
#include "assets/tuning_file.hpp"
#include "game/recording.hpp"
#include "play/settings.hpp"
#include "support/backend.hpp"

namespace spinneret::app {
namespace {

TEST(Released, TuningAndBlueprintsOpen) {
    EXPECT_EQ(load_tuning("tests/released/tuning.toml").weave.reach, 20);
    for (const auto& file : std::filesystem::directory_iterator("tests/released/levels/blueprints")) {
        EXPECT_FALSE(load_blueprint(file.path()).builds.at(0).blueprint.links.empty()) << file;
    }
}

TEST(Released, ARecordingOpensAndItsInputStillCombines) {
    const Recording recording = read_recording("tests/released/tour.rec");
    EXPECT_TRUE(recording.whole && recording.warnings.empty());
    const GameTuning tuning = recording.first_tuning();
    Game game(std::make_shared<const Scene>(load_scene(recording.scene_paths.at(0), {}, &tuning)),
              {spinneret::test::test_backend()});
    EXPECT_EQ(game.fingerprint(), recording.fingerprint);
    for (TickInput input; game.tick() + 1 < recording.ticks.size();) {
        recording.step(game, input);
    }
    EXPECT_EQ(game.mechanics().link_count(), 1U);
}

TEST(Released, SettingsKeepButtonsThatNewCommandsHaveByDefault) {
    const Settings settings = load_settings("tests/released/settings.toml");
    const Bindings& bindings = settings.controls.bindings;
    EXPECT_EQ(settings.volume, 40);
    for (const Context context : {Context::free, Context::holding}) {
        EXPECT_EQ(bindings.command(input_named("key:G").value(), context), Command::jump);
        EXPECT_EQ(bindings.command(input_named("key:T").value(), context), Command::undo);
        EXPECT_EQ(bindings.command(input_named("pad:left_stick").value(), context), Command::jump);
    }
    EXPECT_TRUE(bindings.input(Command::view, Device::keyboard));
}

}  // namespace
}  // namespace spinneret::app
