#include "render/sketch/effects.hpp"

#include "render/matrices.hpp"

namespace spinneret::app {
namespace {

struct Burst {
    Color color;
    float radius = 0;  ///< m.
    float seconds = 0;
    int sparks = 0;
};

std::optional<Burst> burst_for(EventType type) {
    switch (type) {
        case EventType::weave_combined: return Burst{palette::weave, 1.3f, 0.45f, 14};
        case EventType::weave_uncombined: return Burst{palette::white, 0.8f, 0.3f, 6};
        case EventType::link_broken: return Burst{palette::strained, 1.3f, 0.45f, 16};
        case EventType::weave_frozen: return Burst{palette::frozen, 1, 0.4f, 6};
        case EventType::weave_reset:
        case EventType::player_respawned:
        case EventType::player_joined:
        case EventType::possess_started:
        case EventType::possess_ended: return Burst{palette::white, 1, 0.4f, 0};
        case EventType::ability_picked_up:
        case EventType::claw_caught:
        case EventType::claw_latched: return Burst{palette::claw, 0.8f, 0.3f, 8};
        case EventType::web_attached:
        case EventType::takedown_sync: return Burst{palette::silk, 0.7f, 0.25f, 10};
        case EventType::enemy_knocked_down: return Burst{palette::white, 0.8f, 0.3f, 8};
        case EventType::line_attached:
        case EventType::line_fastened: return Burst{palette::line, 0.5f, 0.25f, 6};
        case EventType::line_missed:
        case EventType::web_missed: return Burst{palette::silk, 0.25f, 0.25f, 5};
        case EventType::player_caught: return Burst{palette::refused, 1.2f, 0.4f, 10};
        case EventType::enemy_freed: return Burst{palette::frozen, 0.8f, 0.3f, 8};
        case EventType::wire_on:
        case EventType::plate_pressed:
        case EventType::checkpoint_reached:
        case EventType::race_scored: return Burst{palette::done, 1.5f, 0.5f, 10};
        case EventType::goal_reached:
        case EventType::race_won: return Burst{palette::claw, 3.5f, 1.1f, 28};
        default: return std::nullopt;
    }
}

/// A web goes with what it hit, and so does its splash.
Vec3 place_of(const Event& event, const View& view) {
    for (const WebView& web : view.webs) {
        if (event.type == EventType::web_attached && web.id.value == event.value) {
            const std::size_t middle = (web.side / 2) * (web.side + 1);
            return lerp(web.joints[middle].pose.position, web.joints[web.joints.size() - 1 - middle].pose.position,
                        0.5f);
        }
    }
    return event.pose.position;
}

/// `t` runs from 0 to 1.
void add_burst(const Burst& burst, Vec3 at, float t, Strokes& strokes) {
    const float out = 1 - (1 - t) * (1 - t) * (1 - t), left = 1 - t;
    const Color bright = mixed(palette::white, burst.color, out);
    Pen pen{faded(bright, left * left), burst.radius * 1.4f, 0, 0, 0, 1, true};
    strokes.dot(at, pen);
    pen = {faded(bright, left), 0.012f + 0.05f * left, 1.5f, 0.15f, 0, 0, true};
    if (burst.color != palette::silk) {
        strokes.ring(strokes.facing(at), burst.radius * 0.7f * out, pen);
    }
    for (int spark = 0; spark < burst.sparks; ++spark) {
        const Vec2 way = unit_circle(137.5f * static_cast<float>(spark));
        const float reach = burst.radius * (0.75f + 0.125f * static_cast<float>(spark % 3));
        const Vec3 flight = (strokes.right() * way.x + strokes.upward() * way.y) * reach;
        strokes.path(std::array<Knot, 2>{{{at + flight * (out * out * 0.85f), 0.3f}, {at + flight * out}}}, pen);
    }
}

/// A shot lands at once. Its line stays for a moment, and runs out from the hand as it goes slack.
void add_streak(Vec3 from, Vec3 to, float t, Strokes& strokes) {
    std::array<Knot, 32> knots;
    for (const float phase : {0.0f, 180.0f}) {
        for (std::size_t i = 0; i < knots.size(); ++i) {
            const float share = static_cast<float>(i) / (knots.size() - 1);
            const float wave = unit_circle(share * 900 + phase).y * share * (1 - share) * (0.15f + 0.4f * t);
            knots[i] = {lerp(from, to, std::lerp(t * t, 1.0f, share)) + strokes.upward() * wave, 0.4f + 0.8f * share,
                        0.3f + 0.7f * share};
        }
        strokes.path(knots, {faded(palette::silk, 1 - t * t), 0.025f, 1.8f, 0.3f});
    }
}

void add_obstacle(const Subject& subject, const Obstacle& obstacle, float age, DrawList& list) {
    constexpr float seconds = 1.5f;
    const std::optional<std::size_t> entity = subject.entity_of(obstacle.part);
    if (!entity || age <= 0 || age >= seconds) {
        return;
    }
    const Color color = faded(palette::refused, std::min(3 * (seconds - age), 1.0f));
    const Entity& blocker = subject.game.definition(*entity);
    // The outline of a whole level's mesh would say nothing.
    if (constexpr float largest = 12; !blocker.rig && length(half_size(blocker.geometry->bounds)) < largest) {
        add_solids(blocker, subject.view.entities[*entity].pose, {},
                   list.outlines.emplace_back(Outline{{}, color, 4}).solids);
    }
    list.strokes.cross_out(obstacle.point, 0.17f, {color, 0.08f, 3, 0.8f, 0, 0, true});
}

}  // namespace

void Effects::observe(const View& view) {
    if (view.obstacle || obstacle_tick_ >= view.tick) {
        obstacle_ = view.obstacle;
        obstacle_tick_ = view.tick;
    }
    std::erase_if(running_, [&view](const Effect& effect) {
        return effect.tick >= view.tick || view.tick - effect.tick > 2 * ticks_per_second;
    });
    for (const Event& event : view.events) {
        if (burst_for(event.type)) {
            const bool has_hand = event.player && event.player.value <= view.players.size();
            running_.push_back(
                {event, view.tick, has_hand ? view.players[event.player.value - 1].hand : event.pose.position});
        }
    }
}

void Effects::add(const Subject& subject, std::span<float> glows, DrawList& list) const {
    if (obstacle_) {
        add_obstacle(subject, *obstacle_, subject.time - (static_cast<float>(obstacle_tick_) - 1) * tick_seconds, list);
    }
    for (const Effect& effect : running_) {
        const Event& event = effect.event;
        const std::optional<Burst> burst = burst_for(event.type);
        // It has a tick's start, so that it already shows in the picture of its own tick.
        const float age = subject.time - (static_cast<float>(effect.tick) - 1) * tick_seconds;
        if (!burst || age <= 0 || age >= burst->seconds) {
            continue;
        }
        const float t = age / burst->seconds;
        const Vec3 place = place_of(event, subject.view);
        add_burst(*burst, place, t, list.strokes);
        if (event.type == EventType::web_attached || event.type == EventType::web_missed ||
            event.type == EventType::line_missed) {
            add_streak(effect.hand, place, t, list.strokes);
        } else if (event.type == EventType::weave_combined || event.type == EventType::weave_uncombined) {
            subject.each_in_contraption(event.part, [&](std::size_t entity) { glows[entity] = (1 - t) * (1 - t); });
        }
    }
}

}  // namespace spinneret::app
