// Each role has a sign with a shape of its own, and a state shows as a change of shape as well as of colour.
#include "render/matrices.hpp"
#include "render/sketch/shapes.hpp"
#include "render/sketch/subject.hpp"

namespace spinneret::app {
namespace {

constexpr Vec3 just_above{0, 0.03f, 0};

/// One entity, as its marker sees it.
struct Marked {
    const Subject& subject;
    std::size_t index;
    const Entity& entity;
    const EntityView& now;
    Box bounds;  ///< In the world.
    Color color;

    /// The ground under its middle, or its own bottom where there is none near.
    [[nodiscard]] Vec3 foot() const {
        const FilterBy ground([this](PartId part) {
            const std::optional<std::size_t> other = subject.entity_of(part);
            return other && (subject.game.definition(*other).role == Role::terrain ||
                             subject.game.definition(*other).role == Role::platform);
        });
        const Vec3 middle = center(bounds);
        const Hit hit = subject.game.queries().cast_ray({middle + up * 0.2f, -up, half_size(bounds).y + 1}, ground);
        return hit ? hit.point : Vec3{middle.x, bounds.min.y, middle.z};
    }
    [[nodiscard]] Vec3 top() const { return center(bounds) + up * half_size(bounds).y; }
    [[nodiscard]] float radius() const { return std::min(half_size(bounds).x, half_size(bounds).z); }
    [[nodiscard]] float bob() const { return 0.06f * std::sin(subject.time * 2.5f + static_cast<float>(index)); }
    [[nodiscard]] Quat spin(float degrees_a_second) const {
        return rotation_about(up, subject.time * degrees_a_second);
    }
};

/// A letter on a disc: dark on bright if it is `filled`, and otherwise faint on a dark one.
void add_badge(Vec3 at, float size, std::string_view letter, Color color, bool filled, Strokes& strokes) {
    Pen pen{filled ? color : faded(palette::ink, 0.7f), size};
    pen.forward = 0.6f;
    strokes.dot(at, pen);
    pen.color = filled ? palette::ink : faded(color, 0.85f);
    pen.width = size * (filled ? 0.12f : 0.06f);
    pen.edge = 0;
    strokes.text(at, size * 0.52f / std::max(1.0f, 0.7f * static_cast<float>(letter.size())), letter, pen);
}

void add_tick(Vec3 at, Strokes& strokes) {
    strokes.sign(at, 0.2f, {{-1, 0}, {-0.3f, -0.7f}, {1, 0.8f}}, {palette::done, 0.09f, 3, 0.7f, 0.4f});
}

void add_pickup(const Marked& pickup, DrawList& list) {
    const Vec3 foot = pickup.foot();
    list.strokes.dashed_ring({foot + just_above, pickup.spin(30)}, 0.62f, 8, {pickup.color, 0.06f});
    if (!pickup.entity.visuals.empty()) {
        return;
    }
    const Vec3 at = foot + up * (0.7f + pickup.bob());
    if (pickup.entity.ability == claw_ability || !pickup.entity.ability) {
        add_claw_head({at, pickup.spin(90)}, 0.7f, 1.5f, list);
    } else {
        const Quat on_a_corner = rotation_between(normalized(Vec3{1, 1, 1}), up);
        list.solids.push_back(
            shape(Shape::cube, {at, pickup.spin(90) * on_a_corner}, {0.35f, 0.35f, 0.35f}, {pickup.color}));
    }
}

/// A pennant that is run up its pole once it has been reached.
void add_checkpoint(const Marked& point, DrawList& list) {
    const Vec3 foot = point.foot();
    const Color color = point.now.active ? palette::done : point.color;
    list.strokes.ring({foot + just_above}, point.radius() * 0.9f, {color, 0.05f});
    // The flag is not solid, so a camera that follows the player through it would be blinded.
    if (list.camera.near_player && length(level(foot - list.camera.pose.position)) < 4) {
        return;
    }
    list.solids.push_back(rod(Shape::cylinder, foot, foot + up * 2.1f, {0.06f, 0.06f}, {palette::white}));
    const Vec3 tie = foot + up * (point.now.active ? 1.82f : 0.75f);
    const Vec3 wind = rotation_about(up, 150 * point.bob()) * normalized(level(list.strokes.right()), {1, 0, 0});
    list.solids.push_back(rod(Shape::cone, tie, tie + wind * 0.8f, {0.5f, 0.04f}, {color, {}, 0.3f}, up));
    if (point.now.active) {
        add_tick(foot + up * 2.45f, list.strokes);
    }
}

/// A star over rings that rise.
void add_goal(const Marked& goal, DrawList& list) {
    const Vec3 foot = goal.foot();
    list.strokes.ring({foot + just_above}, goal.radius() * 0.9f, {goal.color, 0.09f});
    for (const float phase : {0.0f, 0.33f, 0.67f}) {
        const float risen = std::fmod(goal.subject.time * 0.35f + phase, 1.0f);
        list.strokes.ring({foot + up * (risen * 1.6f)}, goal.radius() * 0.9f,
                          {faded(goal.color, 1 - risen), 0.04f, 1.5f, 0});
    }
    const Pose star{foot + up * (2.4f + goal.bob()), goal.spin(goal.now.active ? 240 : 60)};
    const Look look{goal.color, {}, 0.35f};
    for (int point = 0; point < 5; ++point) {
        const Vec2 way = unit_circle(90 + 72 * static_cast<float>(point));
        list.solids.push_back(rod(Shape::cone, star.position, star * Vec3{way.x * 0.55f, way.y * 0.55f, 0},
                                  {0.46f, 0.2f}, look, star.rotation * Vec3{-way.y, way.x, 0}));
    }
    if (goal.now.active) {
        add_tick(star.position + up * 0.9f, list.strokes);
    }
}

/// An arrow that asks for a load.
void add_plate(const Marked& plate, DrawList& list) {
    const Color color = plate.now.active ? palette::done : plate.color;
    if (plate.now.active) {
        add_tick(plate.top() + up * 0.3f + list.strokes.right() * (plate.radius() * 1.4f + 0.3f), list.strokes);
    } else {
        const Vec3 at = plate.top() + up * (0.6f + plate.bob());
        list.strokes.sign(at, 0.2f, {{-1, 0}, {0, -1}, {1, 0}}, {color, 0.08f, 3, 0.7f});
        list.strokes.sign(at, 0.2f, {{0, 1.3f}, {0, -1}}, {color, 0.08f, 3, 0.7f});
    }
}

/// A line along the ground from each source, which is dashed until that is on.
void add_wires(const Subject& subject, const Entity& target, DrawList& list) {
    const auto foot_of = [](const Entity& entity) {
        const Box box = transformed(entity.geometry->bounds, entity.pose);
        return Vec3{center(box).x, box.min.y, center(box).z} + just_above;
    };
    for (const int index : target.wiring.sources) {
        const Entity& source = subject.game.definition(index);
        const EntityView& now = subject.view.entities[index];
        const bool on = now.active;
        const Color color = on ? palette::done : source.color ? Color(*source.color, 1) : palette::of_role(source.role);
        const Entity& from = source.wiring.deliver_to >= 0 ? subject.game.definition(source.wiring.deliver_to) : source;
        list.strokes.dashes(foot_of(from), foot_of(target), on ? 500 : 0.2f,
                            {faded(color, 0.8f), 0.05f, 1.5f, 0.3f, 0});
    }
}

void add_base(const Marked& base, DrawList& list) {
    const std::optional<std::size_t> seat =
        base.entity.owner >= 0 ? base.subject.seat_of(base.entity.owner) : std::nullopt;
    const Color color = seat ? palette::of_seat(*seat) : base.color;
    const Vec3 foot = base.foot();
    list.strokes.ring({foot + just_above}, base.radius(), {color, 0.09f}, 6);

    const std::string_view word = std::string_view(base.entity.word).substr(0, 32);
    const Vec3 banner = foot + up * 3.2f;
    if (seat) {
        const Vec3 beside = banner - list.strokes.right() * (0.34f * static_cast<float>(word.size()) + 0.42f);
        list.strokes.text(beside, 0.28f, "P" + std::to_string(*seat + 1), {color, 0.06f, 2, 0.8f, 0.6f});
    }
    for (std::size_t i = 0; i < word.size(); ++i) {
        const float place = static_cast<float>(i) - static_cast<float>(word.size() - 1) / 2;
        add_badge(banner + list.strokes.right() * (0.68f * place), 0.62f, word.substr(i, 1), color,
                  (base.now.filled >> i & 1U) != 0, list.strokes);
    }
    if (base.now.active) {
        list.strokes.sign(
            banner + list.strokes.upward() * 0.8f, 0.35f,
            {{-1, -0.6f}, {-1.2f, 0.6f}, {-0.5f, 0}, {0, 0.9f}, {0.5f, 0}, {1.2f, 0.6f}, {1, -0.6f}, {-1, -0.6f}},
            {palette::claw, 0.09f, 3, 0.7f});
    }
}

/// A ring for a player, a dashed one for a familiar and a triangle for an enemy on its feet.
void add_footing(const Marked& character, DrawList& list) {
    const Pose feet{character.now.pose.position + just_above, character.now.pose.rotation * rotation_about(up, -90)};
    if (character.entity.role == Role::familiar) {
        list.strokes.dashed_ring(feet, 0.4f, 6, {character.color, 0.035f});
    } else if (character.entity.role == Role::enemy) {
        list.strokes.ring(feet, 0.55f, {mixed(character.color, palette::white, 0.35f), 0.045f}, 3);
    } else if (const std::optional<std::size_t> seat = character.subject.seat_of(character.index)) {
        const Color color = palette::of_seat(*seat);
        // It fades while the figure hangs from a line or a claw, when its feet are somewhere else.
        const float shown = std::max(1 - 2 * character.now.posture.pivot, 0.0f);
        list.strokes.ring(feet, 0.45f, {faded(color, shown), *seat == character.subject.options.seat ? 0.055f : 0.03f});
        if (character.subject.view.players.size() > 1) {
            list.strokes.text(feet.position + up * (character.entity.height + 0.45f), 0.26f,
                              "P" + std::to_string(*seat + 1), {mixed(color, palette::white, 0.3f), 0.05f, 2, 0.8f});
        }
    }
}

}  // namespace

void add_marker(const Subject& subject, std::size_t entity, DrawList& list) {
    const Entity& definition = subject.game.definition(entity);
    add_wires(subject, definition, list);
    if (definition.role == Role::terrain || definition.role == Role::weaveable) {
        return;
    }
    const EntityView& now = subject.view.entities[entity];
    const Color color = definition.color ? Color(*definition.color, 1) : palette::of_role(definition.role);
    const Marked marked{subject, entity, definition, now, transformed(definition.geometry->bounds, now.pose), color};
    switch (definition.role) {
        case Role::pickup: add_pickup(marked, list); break;
        case Role::checkpoint: add_checkpoint(marked, list); break;
        case Role::goal: add_goal(marked, list); break;
        case Role::plate: add_plate(marked, list); break;
        case Role::base: add_base(marked, list); break;
        default: break;
    }
    if (!definition.letter.empty()) {
        add_badge(marked.top() + up * 0.4f, 0.55f, definition.letter, palette::white, true, list.strokes);
    }
    // The takedown's close camera is better without them.
    if (definition.rig && !now.ragdoll && subject.options.aids && subject.view.strands.empty()) {
        add_footing(marked, list);
        add_guard_signs(subject, entity, list);
    }
}

}  // namespace spinneret::app
