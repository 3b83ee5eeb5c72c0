// Random play, with what must always hold checked in every tick. SPINNERET_SOAK_TICKS makes the run longer.
#include <cstdlib>
#include <map>
#include <set>

#include "soak/bodies_inspector.hpp"
#include "soak/chaos.hpp"
#include "support/lines.hpp"

namespace spinneret::test {
namespace {

constexpr int ticks_per_game = 2000;

class Inspector {
public:
    Inspector(const Game& game, const std::shared_ptr<const Scene>& scene)
        : game_(game),
          mechanics_(game.mechanics()),
          bodies_(game, scene),
          lines_at_first_(static_cast<int>(mechanics_.line_count())) {}

    void check(const TickInput& input) {
        check_events();
        check_players();
        check_links();
        check_webs();
        check_lines();
        bodies_.check(input);
    }

    std::map<EventType, int> seen;
    std::map<Reason, int> line_endings;
    int joints_made = 0;

private:
    void check_events() {
        for (const Event& event : game_.events()) {
            ++seen[event.type];
            ++line_endings[event.type == EventType::line_released ? event.reason : Reason::none];
            EXPECT_TRUE(finite(event.pose.position));
            joints_made += event.type == EventType::weave_combined &&
                                   mechanics_.cluster(event.part) != mechanics_.cluster(event.other)
                               ? 1
                               : 0;
        }
    }

    /// A loose contraption has one holder, and one that is anchored or has lines may have one for each cluster.
    [[nodiscard]] PartId moved_by_hold(PartId part) const {
        const PartId whole = mechanics_.contraption(part);
        for (std::size_t i = 0; i < mechanics_.link_count(); ++i) {
            const LinkStatus link = mechanics_.link_status(i);
            const auto [a, b] = link.parts;
            if ((mechanics_.contraption(a) == whole || mechanics_.contraption(b) == whole) &&
                (link.joint.settings.kind == JointKind::line ||
                 std::min(game_.bodies().body(a).mass, game_.bodies().body(b).mass) == 0)) {
                return mechanics_.cluster(part);
            }
        }
        return whole;
    }

    /// Each mechanic that began has ended once, or is still going.
    void check_players() {
        std::set<PartId> held;
        std::array<int, 4> going{};
        for (std::uint32_t seat = 1; seat <= game_.players().size(); ++seat) {
            const PlayerStatus player = mechanics_.player({seat});
            const CharacterControl control = mechanics_.control(player.body);
            const bool claw = player.claw != ClawPhase::idle;
            going = {going[0] + (player.hold ? 1 : 0), going[1] + (claw ? 1 : 0), going[2] + (player.takedown ? 1 : 0),
                     going[3] + (player.carrying ? 1 : 0)};
            const auto ends = [&](const Event& e) {
                return (e.player.value == seat &&
                        (e.type == EventType::claw_ended || e.type == EventType::takedown_ended ||
                         e.type == EventType::power_off || e.type == EventType::line_released ||
                         e.type == EventType::line_fastened)) ||
                       (e.part == player.body && e.type == EventType::web_released);
            };
            EXPECT_TRUE(!(control.locked || control.gravity_off) || claw || player.takedown || player.webbed ||
                        player.riding || player.swinging || std::exchange(swung_[seat], false) ||
                        std::ranges::any_of(game_.events(), ends));
            EXPECT_TRUE(!player.hold || player.hold->anchored || held.insert(moved_by_hold(player.hold->part)).second);
            swung_[seat] =
                player.swinging || (control.gravity_off && player.line) || std::ranges::any_of(game_.events(), ends);
            locked_for_[seat] = claw || player.takedown || player.webbed ? locked_for_[seat] + 1 : 0;
            EXPECT_LT(locked_for_[seat], 400);
        }
        EXPECT_EQ(seen[EventType::weave_grabbed] - seen[EventType::weave_released], going[0]);
        EXPECT_EQ(seen[EventType::claw_cast] - seen[EventType::claw_ended], going[1]);
        EXPECT_EQ(seen[EventType::takedown_started] - seen[EventType::takedown_ended], going[2]);
        EXPECT_EQ(seen[EventType::carry_picked_up] - seen[EventType::carry_dropped], going[3]);
    }

    void check_links() const {
        std::map<PartId, std::size_t> links;
        for (std::size_t i = 0; i < mechanics_.link_count(); ++i) {
            const LinkStatus link = mechanics_.link_status(i);
            const auto [a, b] = link.parts;
            const bool between_parts = mechanics_.cluster(a) && mechanics_.cluster(b);
            const bool is_line = link.joint.settings.kind == JointKind::line;
            EXPECT_TRUE(mechanics_.cluster(a) || mechanics_.cluster(b) || is_line);
            EXPECT_TRUE(!between_parts || mechanics_.contraption(a) == mechanics_.contraption(b));
            EXPECT_TRUE(std::isfinite(link.strain));
            if (between_parts && link.joint.settings.kind == JointKind::weld) {
                EXPECT_EQ(mechanics_.cluster(a), mechanics_.cluster(b));
                ++links[mechanics_.cluster(a)];
            }
            EXPECT_LT(is_line ? 0 : gap_of(link.joint), 0.1f)
                << "at the joint of " << game_.name(game_.entity_of(b).value());
        }
        for (std::size_t entity = 0; entity < game_.entity_count(); ++entity) {
            const PartId first = game_.entity(entity).part;
            std::size_t size = 0;
            for (PartId part = first; mechanics_.cluster(first) == first && part;
                 part = mechanics_.next_in_cluster(part)) {
                ++size;
            }
            EXPECT_LE(size, links[first] + 1);
        }
    }

    void check_lines() {
        EXPECT_EQ(lines_at_first_ + seen[EventType::line_attached] - seen[EventType::line_released],
                  static_cast<int>(mechanics_.line_count()));
        for (std::size_t i = 0; i < mechanics_.line_count(); ++i) {
            const LineStatus line = mechanics_.line_at(i);
            EXPECT_TRUE(std::isfinite(route_length(line) + line.tension));
            EXPECT_EQ(solid_around(game_, line), "") << "line " << line.id.value;
            int& ticks = stretched_for_[line.id];
            ticks = route_length(line) > 1.02f * line.length + 0.2f ? ticks + 1 : 0;
            EXPECT_LT(ticks, 30) << "line " << line.id.value;
        }
    }

    void check_webs() {
        EXPECT_EQ(seen[EventType::web_attached] - seen[EventType::web_released],
                  static_cast<int>(mechanics_.web_count()));
        for (std::size_t i = 0; i < mechanics_.web_count(); ++i) {
            EXPECT_TRUE(std::ranges::all_of(mechanics_.web_at(i).blanket->joints(),
                                            [](const BlanketJoint& j) { return finite(j.pose * up); }));
        }
    }

    const Game& game_;
    const Mechanics& mechanics_;
    BodiesInspector bodies_;
    int lines_at_first_;
    std::map<LineId, int> stretched_for_;
    std::map<std::uint32_t, int> locked_for_;
    std::map<std::uint32_t, bool> swung_;  ///< Whoever leaves a swing is given its speed in the next tick.
};

struct Tally {
    std::map<EventType, int> events;
    std::map<Reason, int> line_endings;
    int joints_made = 0;
};

void soak(const std::shared_ptr<const Scene>& scene, int seed, Tally& tally) {
    Game game(scene, {test_backend()});
    Chaos chaos(seed);
    Inspector inspector(game, scene);
    const int failures = testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count();
    while (game.tick() < ticks_per_game) {
        const TickInput& input = chaos.next(game);
        game.step(input.intents, input.actions);
        inspector.check(input);
        if (testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count() > failures) {
            ADD_FAILURE() << scene->file << ", seed " << seed << ", tick " << game.tick();
            break;
        }
    }
    for (const auto& [type, count] : inspector.seen) {
        tally.events[type] += count;
    }
    tally.joints_made += inspector.joints_made;
    for (const auto& [reason, count] : inspector.line_endings) {
        tally.line_endings[reason] += count;
    }
}

int games_of(int usual_ticks) {
    const char* ticks = std::getenv("SPINNERET_SOAK_TICKS");
    return (ticks != nullptr ? std::stoi(ticks) : usual_ticks) / ticks_per_game;
}

/// SPINNERET_SOAK_SEED starts at a game that has failed.
int first_seed() {
    const char* seed = std::getenv("SPINNERET_SOAK_SEED");
    return seed != nullptr ? std::stoi(seed) : 0;
}

TEST(Soak, TheArena) {
    Tally tally;
    const std::array scenes{arena(), arena(true)};
    for (int seed = first_seed(); seed < first_seed() + games_of(12000); ++seed) {
        soak(scenes[seed % 2], seed, tally);
    }
    EXPECT_GT(tally.joints_made, 0);
    EXPECT_LT(tally.line_endings[Reason::tangled] + tally.line_endings[Reason::overloaded],
              tally.events[EventType::line_released] / 8);
    for (const EventType type :
         {EventType::weave_combined, EventType::weave_uncombined, EventType::claw_caught, EventType::claw_latched,
          EventType::web_locked, EventType::possess_started, EventType::player_left, EventType::weave_thrown,
          EventType::link_broken, EventType::power_on, EventType::weave_frozen, EventType::line_fastened}) {
        EXPECT_GT(tally.events[type], 0) << name(type);
    }
}

TEST(Soak, EveryLevel) {
    std::vector<std::shared_ptr<const Scene>> levels;
    for (const std::filesystem::path& file :
         std::set<std::filesystem::path>(std::filesystem::directory_iterator("levels"), {})) {
        if (file.extension() == ".json") {
            levels.push_back(std::make_shared<const Scene>(load_scene(file)));
        }
    }
    ASSERT_FALSE(levels.empty());
    const auto count = static_cast<int>(levels.size());
    const int games = std::max(games_of(0), count);
    Tally tally;
    for (int seed = first_seed(); seed < first_seed() + games; ++seed) {
        soak(levels[seed % count], seed, tally);
    }
    EXPECT_GE(tally.events[EventType::web_attached], games);
}

}  // namespace
}  // namespace spinneret::test
