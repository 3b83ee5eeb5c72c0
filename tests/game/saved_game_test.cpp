// Whole levels, saved to a file and loaded into a new game.
#include "assets/files.hpp"
#include "assets/input_error.hpp"
#include "support/files.hpp"
#include "support/play.hpp"

namespace spinneret::test {
namespace {

std::string yard() {
    return ground() + player() + crate("a", {3, 0.5f, 0}) + crate("b", {3, 0.5f, 1.3f}) + crate("gone", {-5, 0.5f, 0}) +
           guard({0, 0, 6}) + marker("pickup", "gift", {0, 0.5f, 0});
}

void expect_the_same(const Game& loaded, const Game& saved, float within) {
    ASSERT_EQ(loaded.entity_count(), saved.entity_count());
    for (std::size_t i = 0; i < saved.entity_count(); ++i) {
        EXPECT_EQ(loaded.entity(i).exists, saved.entity(i).exists) << saved.name(i);
        EXPECT_EQ(loaded.entity(i).ragdoll, saved.entity(i).ragdoll) << saved.name(i);
        if (saved.entity(i).exists) {
            EXPECT_CLOSE(loaded.entity(i).pose.position, saved.entity(i).pose.position, within) << saved.name(i);
        }
    }
    EXPECT_EQ(loaded.mechanics().link_count(), saved.mechanics().link_count());
    ASSERT_EQ(loaded.mechanics().web_count(), saved.mechanics().web_count());
    EXPECT_EQ(loaded.mechanics().web_at(0).ties, saved.mechanics().web_at(0).ties);
    EXPECT_EQ(loaded.mechanics().player(PlayerId{1}).ability, saved.mechanics().player(PlayerId{1}).ability);
}

std::string refusal(const std::string& entities, const std::filesystem::path& file) {
    try {
        const Game game(scene_of(entities), {test_backend(), 1, file});
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

TEST(SavedGame, GoesOnAsTheGameDoes) {
    const Scratch scratch;
    Play play(yard());
    play.grab("a").press(Button::combine).wait(40).press(Button::weave).act(Action::Kind::remove, "gone");
    play.act(Action::Kind::spawn, "a", {-3, 0.5f, -3}).aim({0, 1.3f, 6}).press(Button::web).wait(240);
    ASSERT_TRUE(play.combined("a", "b") && play.status().ability);
    play.game.save_game(scratch.path("game.save"));

    Game game(scene_of(yard()), {test_backend(), 1, scratch.path("game.save")});
    expect_the_same(game, play.game, 0.001f);
    for (int tick = 0; tick < 120; ++tick) {
        game.step(play.intents);
    }
    expect_the_same(game, play.wait(120).game, 0.1f);
}

TEST(SavedGame, IsRefusedByNameIfDamagedOrForAnotherLevel) {
    const Scratch scratch;
    Play(yard()).game.save_game(scratch.path("game.save"));
    const std::string whole = read_file(scratch.path("game.save"), 1U << 20U);
    std::string later = whole, flipped = whole;
    later[whole.find('\n') + 1] = 99;
    flipped[whole.size() / 2] ^= 1;
    const auto says = [&](const std::string& bytes, const std::string& cause) {
        const std::string message = refusal(yard(), scratch.write("bad.save", bytes));
        EXPECT_NE(message.find("bad.save: cannot be loaded: " + cause), std::string::npos) << message;
    };
    says("", "it is not a saved game");
    says(later, "it was saved by a later release");
    says(flipped, "it is cut short or damaged");
    says(whole.substr(0, whole.size() - 1), "it is cut short or damaged");
    says(whole + "\n", "it is cut short or damaged");
    EXPECT_NE(refusal(ground() + player(), scratch.path("game.save")).find("another level"), std::string::npos);
}

TEST(SavedGame, Version1Opens) {
    const Game game(std::make_shared<const Scene>(load_scene("tests/released/levels/tour.json")),
                    {test_backend(), 1, "tests/game/data/tour-1.save"});
    EXPECT_EQ(game.mechanics().link_count(), 2U);
    EXPECT_EQ(game.mechanics().web_count(), 3U);
}

}  // namespace
}  // namespace spinneret::test
