#include "game/guards.hpp"

#include "game/characters.hpp"
#include "game/hazards.hpp"
#include "game/senses.hpp"

namespace spinneret {
namespace {

constexpr float walking_speed = 2.2f;
/// How long it takes to be sure of a player at arm's length and at the limit of sight, and to forget one, s.
constexpr float quickest_notice = 0.35f, slowest_notice = 1.4f, forgetting = 4;
constexpr float catch_distance = 0.9f, look_distance = 1.3f, cut_distance = 1.7f, post_distance = 0.1f, beside_post = 2;
/// A player who has been caught is safe until this far from the checkpoint, m.
constexpr float safe_radius = 1.5f;
constexpr std::uint32_t doubt_ticks = 30, search_ticks = 3 * ticks_per_second, cut_ticks = 2 * ticks_per_second;
constexpr std::uint32_t patience_ticks = 20 * ticks_per_second;
/// How long a plan lasts, and how long it waits after finding no way.
constexpr std::uint32_t plan_ticks = 15, blocked_ticks = 60;

class Guard {
public:
    Guard(GameState& game, Watch& watch)
        : game_(game),
          watch_(watch),
          self_(*game.instance_of(watch.guard)),
          senses_(game.entity(self_).senses),
          feet_(game.simulation->character(watch.guard).feet) {}

    [[nodiscard]] const Instance& instance() const { return self_; }

    void decide() {
        watch_.wish = watch_.look = {};
        ++watch_.ticks;
        if (!is_on_duty(game_, self_)) {
            // Whenever it is on its feet again, it looks round before it goes back.
            enter(Alert::searching);
            watch_.suspicion = 0;
            return;
        }
        Instance* seen = player_seen_by(game_, self_, watch_.alert == Alert::chasing);
        if (seen != nullptr) {
            notice(*seen);
        } else {
            watch_.suspicion = std::max(watch_.suspicion - tick_seconds / forgetting, 0.0f);
            is_engaged() ? void() : look_for_comrades();
        }
        act(seen);
    }

    void hear(Vec3 point) {
        if (!is_engaged() && distance(point, feet_) < senses_.hearing && is_on_duty(game_, self_)) {
            watch_.alert == Alert::investigating ? void() : announce(EventType::enemy_suspicious, {}, point);
            watch_.spot = point;
            enter(Alert::investigating);
        }
    }

private:
    enum class Progress { going, there, blocked };

    [[nodiscard]] bool is_engaged() const {
        return watch_.alert == Alert::wary || watch_.alert == Alert::chasing || watch_.alert == Alert::rescuing;
    }

    void enter(Alert alert) {
        watch_.alert = alert;
        watch_.ticks = watch_.work = watch_.until_plan = 0;
    }

    void announce(EventType type, PlayerId player, Vec3 at) {
        game_.events.push_back({type, Reason::none, player, self_.part, {}, {at}});
    }

    void notice(const Instance& player) {
        watch_.spot = game_.simulation->character(player.part).feet;
        watch_.ticks = 0;
        const float share = distance(watch_.spot, feet_) / senses_.sight;
        watch_.suspicion = std::min(
            watch_.suspicion + tick_seconds / (quickest_notice + (slowest_notice - quickest_notice) * share), 1.0f);
        if (watch_.alert != Alert::chasing && (watch_.suspicion == 1 || watch_.alert != Alert::wary)) {
            const bool is_sure = watch_.suspicion == 1;
            enter(is_sure ? Alert::chasing : Alert::wary);
            announce(is_sure ? EventType::enemy_alerted : EventType::enemy_suspicious, player.player, watch_.spot);
        }
    }

    /// The enemy that the web is on, or null.
    const Instance* comrade_in(const WebStatus& web) {
        const Instance* prey = game_.instance_of(web.target);
        return prey != nullptr && prey != &self_ && game_.entity(*prey).role == Role::enemy ? prey : nullptr;
    }

    void look_for_comrades() {
        if (watch_.until_rescue > 0) {
            --watch_.until_rescue;
            return;
        }
        for (std::size_t i = 0; i < game_.mechanics->web_count(); ++i) {
            const WebStatus web = game_.mechanics->web_at(i);
            const Instance* comrade = web.blanket->locked != 0 ? comrade_in(web) : nullptr;
            if (comrade != nullptr && can_see(game_, self_, game_.pose(comrade->part).position)) {
                enter(Alert::rescuing);
                watch_.web = web.id;
                return;
            }
        }
    }

    Progress go_to(Vec3 goal, float near, float speed) {
        watch_.look = normalized(level(goal - feet_));
        if (length(level(goal - feet_)) <= near && std::abs(goal.y - feet_.y) < 2.5f) {
            return Progress::there;
        }
        const bool was_blocked = watch_.until_plan > plan_ticks;
        if (watch_.until_plan == 0 || (!was_blocked && length(level(watch_.waypoint - feet_)) < 0.05f)) {
            const std::optional<Vec3> waypoint = plan(goal);
            watch_.waypoint = waypoint.value_or(feet_);
            watch_.until_plan = waypoint ? plan_ticks : plan_ticks + blocked_ticks;
        }
        if (--watch_.until_plan >= plan_ticks) {
            watch_.until_plan = watch_.until_plan == plan_ticks ? 0 : watch_.until_plan;
            return Progress::blocked;
        }
        watch_.wish = capped(level(watch_.waypoint - feet_) / tick_seconds, speed);
        return Progress::going;
    }

    std::optional<Vec3> plan(Vec3 goal) {
        const FilterBy ground([&](PartId id) { return !is_character(game_.entity(*game_.instance_of(id)).role); });
        const FilterBy obstacles([&](PartId id) {
            const Instance& other = *game_.instance_of(id);
            const Role role = game_.entity(other).role;
            return &other != &self_ && !other.ragdoll && role != Role::player && role != Role::collectible;
        });
        return game_.pathfinder.next_waypoint({game_.simulation->queries(), ground, obstacles, radius_of(game_, self_),
                                               game_.entity(self_).height, game_.sizes(self_).step_height},
                                              feet_, goal);
    }

    void chase(Instance* seen) {
        if (seen != nullptr && length(level(watch_.spot - feet_)) < catch_distance &&
            std::abs(watch_.spot.y - feet_.y) < 1) {
            game_.events.push_back(
                {EventType::player_caught, Reason::none, seen->player, seen->part, self_.part, {watch_.spot}});
            send_back(game_, *seen, Reason::reset);
            seen->active = true;
            watch_.suspicion = 0;
            enter(Alert::returning);
        } else if (const Progress progress = go_to(watch_.spot, catch_distance / 2, senses_.chase_speed);
                   seen == nullptr && (progress != Progress::going || watch_.ticks > patience_ticks)) {
            enter(Alert::searching);
        }
    }

    void rescue() {
        for (std::size_t i = 0; i < game_.mechanics->web_count(); ++i) {
            const WebStatus web = game_.mechanics->web_at(i);
            const Instance* comrade = web.id == watch_.web ? comrade_in(web) : nullptr;
            if (comrade == nullptr) {
                continue;
            }
            const Vec3 at = game_.pose(comrade->part).position;
            const Progress progress = go_to(at, cut_distance, senses_.chase_speed * 0.8f);
            if (progress == Progress::blocked || watch_.ticks > patience_ticks) {
                watch_.until_rescue = patience_ticks;
                break;
            }
            if (progress == Progress::going || ++watch_.work < cut_ticks) {
                return;
            }
            game_.mechanics->release_web(web.id);
            game_.events.push_back({EventType::enemy_freed, Reason::none, {}, comrade->part, self_.part, {at}});
            break;
        }
        enter(Alert::searching);
    }

    /// If something lies on its post, it takes up its round beside that. From further off it keeps trying.
    void go_back() {
        const Progress progress = go_to(watch_.post, post_distance, walking_speed);
        if (progress == Progress::there ||
            (progress == Progress::blocked && distance(feet_, watch_.post) < beside_post)) {
            enter(Alert::calm);
        }
    }

    void act(Instance* seen) {
        switch (watch_.alert) {
            case Alert::calm:
                watch_.post = feet_;
                watch_.look = normalized(level(self_.home.rotation * unit_axes[2]));
                break;
            case Alert::wary:
                watch_.look = normalized(level(watch_.spot - feet_));
                watch_.ticks > doubt_ticks ? enter(Alert::investigating) : void();
                break;
            case Alert::investigating:
                if (go_to(watch_.spot, look_distance, walking_speed) != Progress::going ||
                    watch_.ticks > patience_ticks) {
                    enter(Alert::searching);
                }
                break;
            case Alert::searching: {
                // It turns a little to one side, and then far to the other.
                const float way = watch_.ticks < search_ticks / 3 ? 1 : -1;
                watch_.look = rotation_about(up, 1.2f * way) * self_.facing;
                watch_.ticks > search_ticks ? enter(Alert::returning) : void();
                break;
            }
            case Alert::chasing: chase(seen); break;
            case Alert::rescuing: rescue(); break;
            case Alert::returning: go_back(); break;
        }
    }

    GameState& game_;
    Watch& watch_;
    Instance& self_;
    const Senses& senses_;
    Vec3 feet_;
};

}  // namespace

void decide_guards(GameState& game) {
    game.for_role(Role::player, [&](Instance& player) {
        player.active =
            player.active && length(level(game.simulation->character(player.part).feet - player.respawn)) < safe_radius;
    });
    for (Watch& watch : game.watches) {
        Guard(game, watch).decide();
    }
}

void alarm_guards_by_crashes(GameState& game) {
    for (Watch& watch : game.watches) {
        Guard guard(game, watch);
        if (const std::optional<Vec3> crash = crash_heard_by(game, guard.instance())) {
            guard.hear(*crash);
        }
    }
}

void alarm_guards_by_events(GameState& game) {
    // By index, since guards add events of their own.
    for (std::size_t i = 0, count = game.watches.empty() ? 0 : game.events.size(); i < count; ++i) {
        const Event event = game.events[i];
        for (Watch& watch : game.watches) {
            event.type == EventType::link_broken ? Guard(game, watch).hear(event.pose.position) : void();
        }
    }
}

}  // namespace spinneret
