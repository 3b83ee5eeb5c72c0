#include "game/bot.hpp"

#include <algorithm>

#include "base/geometry.hpp"

namespace spinneret {
namespace {

/// A bot walks slower than a person can, so that someone who is new to the game can beat it.
constexpr float pace = 0.55f;
constexpr float knee_height = 0.65f;  // m; what is lower is stepped or jumped onto.
constexpr float look_ahead = 1.2f;    // m.
/// What a letter in another's hands counts as being further away, m.
constexpr float theft_detour = 4;

/// Whether the letter would fill an open place. Case does not matter, as in the level's rules.
bool needs(const Entity& base, std::uint32_t filled, const std::string& letter) {
    const auto upper = [](char c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; };
    for (std::size_t place = 0; place < std::min<std::size_t>(base.word.size(), 32) && letter.size() == 1; ++place) {
        if ((filled >> place & 1U) == 0 && upper(base.word[place]) == upper(letter[0])) {
            return true;
        }
    }
    return false;
}

class Bot {
public:
    Bot(const Game& game, std::size_t seat)
        : game_(game),
          seat_(seat),
          self_(game.players()[seat]),
          status_(game.mechanics().player(player(seat))),
          feet_(game.entity(self_).pose.position) {
        intent_.view_yaw = 0;
    }

    Intent decide() {
        base_ = nearest([&](std::size_t entity) {
            return game_.definition(entity).role == Role::base &&
                   game_.definition(entity).owner == static_cast<int>(self_);
        });
        if (!base_ || !status_.body || status_.claw != ClawPhase::idle || race_is_over()) {
            return intent_;
        }
        if (!status_.carrying) {
            fetch();
        } else if (const std::optional<std::size_t> carried = game_.entity_of(status_.carrying);
                   carried && wants(*carried)) {
            walk_to(position(*base_));
        } else {
            press(Button::grab);
        }
        return intent_;
    }

private:
    static PlayerId player(std::size_t seat) { return PlayerId{static_cast<std::uint32_t>(seat + 1)}; }
    [[nodiscard]] Vec3 position(std::size_t entity) const { return game_.entity(entity).pose.position; }
    [[nodiscard]] float gap(std::size_t entity) const { return length(level(position(entity) - feet_)); }

    [[nodiscard]] bool carried(std::size_t entity) const {
        const PartId part = game_.entity(entity).part;
        for (std::size_t seat = 0; seat < game_.players().size(); ++seat) {
            if (game_.mechanics().player(player(seat)).carrying == part) {
                return true;
            }
        }
        return false;
    }

    template <class Test>
    [[nodiscard]] std::optional<std::size_t> nearest(Test test) const {
        std::optional<std::size_t> best;
        float least = endless;
        for (std::size_t entity = 0; entity < game_.entity_count(); ++entity) {
            if (game_.definition(entity).role == Role::terrain || !test(entity) || !game_.entity(entity).exists) {
                continue;
            }
            const float cost = gap(entity) + (carried(entity) ? theft_detour : 0);
            if (cost < least) {
                least = cost;
                best = entity;
            }
        }
        return best;
    }

    [[nodiscard]] bool race_is_over() const {
        const auto has_won = [&](std::size_t entity) {
            return game_.definition(entity).role == Role::base && game_.entity(entity).active;
        };
        return nearest(has_won).has_value();
    }

    [[nodiscard]] bool wants(std::size_t entity) const {
        const Entity& item = game_.definition(entity);
        return item.role == Role::collectible &&
               needs(game_.definition(*base_), game_.entity(*base_).filled, item.letter);
    }

    /// A few times a second, as a person would, and not in step with the other bots.
    void press(Button button) {
        if ((game_.tick() + 3 * seat_) % 12 == 0) {
            intent_.press(button);
        }
    }

    void fetch() {
        const bool armed = status_.ability == claw_ability && status_.ability_phase == AbilityPhase::ready;
        const auto letter = nearest([&](std::size_t entity) { return wants(entity) && (armed || !carried(entity)); });
        const auto pickup = nearest([&](std::size_t entity) {
            return status_.ability_phase == AbilityPhase::empty && game_.definition(entity).role == Role::pickup;
        });
        if (pickup && (!letter || 2 * gap(*pickup) < gap(*letter))) {
            walk_to(position(*pickup));
            return;
        }
        if (!letter) {
            return;
        }
        const Tuning& tuning = game_.mechanics().tuning();
        if (!carried(*letter) && gap(*letter) < 0.75f * tuning.character.carry_reach) {
            press(Button::grab);
            return;
        }
        walk_to(position(*letter));
        if (armed && (carried(*letter) || gap(*letter) > 3)) {
            cast_at(*letter);
        }
    }

    void cast_at(std::size_t letter) {
        const Tuning& tuning = game_.mechanics().tuning();
        const Ray line = ray_between(feet_ + up * tuning.character.chest_height, position(letter));
        if (line.length > 0.6f * tuning.claw.reach ||
            game_.queries().cast_sphere(line, tuning.claw.head_radius, others()).part != game_.entity(letter).part) {
            return;
        }
        press(Button::ability);
        if (intent_.pressed(Button::ability)) {
            intent_.steering = Steering::pointer;
            intent_.aim = position(letter);
        }
    }

    /// Takes the free heading that is nearest to the goal. There are only 24, so that the intent seldom changes, and
    /// other peers predict it well.
    void walk_to(Vec3 goal) {
        constexpr int headings = 24;
        const Vec3 way = level(goal - feet_);
        const auto stick = [](int heading) { return unit_circle(360.0f * static_cast<float>(heading) / headings); };
        const auto direction = [&](int heading) { return stick_to_world(stick(heading), intent_.view_yaw); };
        int best = 0;
        for (int heading = 1; heading < headings; ++heading) {
            best = dot(direction(heading), way) > dot(direction(best), way) ? heading : best;
        }
        // Always turning the same way takes it round an obstacle, instead of to and fro in front of it.
        for (int turn = 0; turn < headings; ++turn) {
            if (is_free(direction(best + turn), std::min(length(way), look_ahead))) {
                best += turn;
                break;
            }
        }
        intent_.move = {stick(best).x * pace, stick(best).y * pace};
        if (game_.queries().cast_ray({feet_ + up * 0.38f, direction(best), 0.6f}, obstacles())) {
            press(Button::jump);
        }
    }

    [[nodiscard]] bool is_free(Vec3 direction, float how_far) const {
        const float radius = game_.mechanics().tuning().character.radius;
        return !game_.queries().cast_sphere({feet_ + up * (knee_height + radius), direction, how_far}, radius,
                                            obstacles());
    }

    struct Ignoring final : Filter {
        Ignoring(const Game& of, PartId body, bool letters) : game(of), self(body), collectibles(letters) {}
        [[nodiscard]] bool accepts(PartId part) const override {
            const std::optional<std::size_t> entity = game.entity_of(part);
            return part != self && !(collectibles && entity && game.definition(*entity).role == Role::collectible);
        }
        const Game& game;
        PartId self;
        bool collectibles;
    };
    [[nodiscard]] Ignoring others() const { return {game_, status_.body, false}; }
    [[nodiscard]] Ignoring obstacles() const { return {game_, status_.body, true}; }

    const Game& game_;
    std::size_t seat_;
    std::size_t self_;
    PlayerStatus status_;
    Vec3 feet_;
    std::optional<std::size_t> base_;
    Intent intent_;
};

}  // namespace

Intent bot_intent(const Game& game, std::size_t seat) { return Bot(game, seat).decide(); }

Intent unattended_intent(const Game& game, const Script& script, std::size_t seat, std::uint32_t tick) {
    const bool bot = game.definition(game.players()[seat]).bot && !script.steers(seat);
    return bot ? bot_intent(game, seat) : script.intent(seat, tick);
}

}  // namespace spinneret
