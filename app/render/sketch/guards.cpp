#include "base/geometry.hpp"
#include "render/sketch/subject.hpp"

namespace spinneret::app {
namespace {

struct Sign {
    std::string_view letter;
    Color color;
};

Sign sign_of(Alert alert) {
    switch (alert) {
        case Alert::wary:
        case Alert::investigating:
        case Alert::searching: return {"?", palette::claw};
        case Alert::chasing: return {"!", palette::refused};
        case Alert::rescuing: return {"+", palette::frozen};
        default: return {"", palette::white};
    }
}

/// On the level of its feet, as far as it sees at the height of a chest.
void add_cone(const Subject& subject, const Entity& guard, const Pose& feet, Color color, Strokes& strokes) {
    constexpr std::size_t rays = 33;
    const FilterBy opaque([&](PartId part) {
        const std::optional<std::size_t> entity = subject.entity_of(part);
        return entity && !subject.game.definition(*entity).rig &&
               subject.game.definition(*entity).role != Role::collectible;
    });
    const Vec3 apex = feet.position + up * 0.04f;
    std::array<Knot, 2 * rays> fan;
    std::array<Knot, rays + 2> rim;
    rim.front() = rim.back() = {apex};
    for (std::size_t i = 0; i < rays; ++i) {
        const float degrees = guard.senses.sight_angle * (static_cast<float>(i) / (rays - 1) - 0.5f);
        const Vec3 way = rotation_about(up, degrees) * (feet.rotation * unit_axes[2]);
        const Hit wall =
            subject.game.queries().cast_ray({apex + up * (0.75f * guard.height), way, guard.senses.sight}, opaque);
        rim[i + 1] = {apex + way * (wall ? wall.distance : guard.senses.sight)};
        fan[2 * i] = {apex, 1, 0.3f};
        fan[2 * i + 1] = {rim[i + 1].at, 1, 0.1f};
    }
    strokes.veil(fan, color);
    strokes.path(rim, {faded(color, 0.45f), 0.025f, 1, 0, 0});
}

}  // namespace

void add_guard_signs(const Subject& subject, std::size_t entity, DrawList& list) {
    const Entity& guard = subject.game.definition(entity);
    const EntityView& now = subject.view.entities[entity];
    if (now.ragdoll || now.getting_up > 0 || !guard.senses.any()) {
        return;
    }
    Strokes& strokes = list.strokes;
    const Sign sign = sign_of(now.alert);
    if (guard.senses.sight > 0 && strokes.can_see(box_around(now.pose.position, guard.senses.sight))) {
        add_cone(subject, guard, now.pose, sign.color, strokes);
    }
    if (sign.letter.empty()) {
        return;
    }
    // It shows through walls, and stays readable from afar. The ring fills as the guard grows sure.
    const float size =
        std::max(0.5f, 26 * strokes.pixel_at(now.pose.position) * static_cast<float>(list.size.height) / 720);
    const Vec3 at = now.pose.position + up * (guard.height + 0.2f + 0.7f * size);
    strokes.dot(at, {sign.color, size, 0, 0.7f, 0, 0, true});
    strokes.text(at, 0.6f * size, sign.letter, {palette::ink, 0.13f * size, 1, 0, 0, 0, true});
    if (now.suspicion > 0 && now.alert != Alert::chasing) {
        std::array<Knot, 25> arc;
        for (std::size_t i = 0; i < arc.size(); ++i) {
            const Vec2 way = unit_circle(90 - 360 * now.suspicion * static_cast<float>(i) / (arc.size() - 1));
            arc[i] = {at + (strokes.right() * way.x + strokes.upward() * way.y) * (0.66f * size)};
        }
        strokes.path(arc, {palette::refused, 0.14f * size, 1, 0.7f, 0, 0, true});
    }
}

}  // namespace spinneret::app
