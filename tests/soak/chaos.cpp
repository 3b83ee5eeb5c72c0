#include "soak/chaos.hpp"

#include "support/contraptions.hpp"

namespace spinneret::test {
namespace {

/// A cart, a door, a lamp on a line, a shelf that gives way, and loose parts whose snap points make joints.
struct Workshop {
    std::string parts, joints;

    Workshop() {
        const Cart cart({-1, 0.05f, 6}, motor(300, 150, false) + R"(, "strength": 9000)");
        const auto joining = [](const std::string& keys) {
            return R"(, "mass": 6, "cylinder": [0.3, 0.3], "snap_points": [{"position": [0, -0.15, 0], "normal": [0, -1, 0]},
                {"position": [0, 0.15, 0], "normal": [0, 1, 0], )" +
                   keys + "}]";
        };
        parts = cart.parts + armed({-1, 0.52f, 6}, "driver") + prop("gate", {1.4f, 1.8f, 0.1f}, {-8.1f, 1.1f, -3}, 30) +
                prop("lamp", {0.4f, 0.4f, 0.4f}, {3, 3, -3}, 10) +
                prop("shelf", {1.5f, 0.1f, 1}, {3, 0.9f, -8.35f}, 10) +
                prop("flap", {1.5f, 0.1f, 1}, {3, 0.9f, -7.35f}, 10) +
                marker("weaveable", "wheel", {3.4f, 0.2f, 2.6f},
                       joining(R"("joint": "hinge", "motor": [200, 80], "strength": 1500)")) +
                marker("weaveable", "spring", {-3, 0.2f, -2.8f},
                       joining(R"("joint": "slider", "limits": [0, 0.4], "spring": [3, 0.3])")) +
                marker("weaveable", "fan", {2.6f, 0.2f, -3.4f},
                       joining(R"("joint": "ball", "limits": 40)") + R"(, "thrust": [0, 100, 0])");
        joints = cart.axles +
                 joint("hinge", "wall2", "gate", {-8.85f, 1.1f, -3},
                       about(up) + R"(, "limits": [-80, 80], "collide": true)") +
                 joint("line", "roof", "lamp", {3, 6.9f, -3}, R"(, "to": [3, 3.2, -3], "strength": 3000)") +
                 joint("weld", "wall1", "shelf", {3, 0.9f, -8.9f}, R"(, "strength": 900)") +
                 joint("weld", "shelf", "flap", {3, 0.9f, -7.85f}, R"(, "strength": 400)");
    }
};

}  // namespace

std::shared_ptr<const Scene> arena(bool rough) {
    std::string entities =
        ground() + box("roof", {19, 0.1f, 19}, {0, 7, 0}) + box("pane", {0.03f, 2.5f, 5}, {-4, 1.25f, 3}) +
        box("ledge", {3, 2, 3}, {7, 1, -7}) + box("beam", {0.3f, 0.3f, 18}, {-1, 4.5f, 0}) +
        box("pole", {0.1f, 7, 0.1f}, {-3.2f, 3.5f, -5.5f}) + crate("hook", {0, 0.5f, -6}, R"(, "fixed": true)") +
        box("lift", {2, 0.2f, 2}, {-7, 0.3f, -7}, R"(, "role": "platform", "travel": [3, 2, 0])") +
        box("door", {0.3f, 2, 2}, {6, 1, 6}, R"(, "role": "door", "travel": [0, 2, 0])") +
        box("plate", {2, 0.1f, 2}, {2, 0.05f, 7.5f}, R"(, "role": "plate", "opens": "door")") + gem({1, 0.3f, 1}) +
        marker("familiar", "owl", {-2, 0, -2}) + guard({7.8f, 0, 1}) +
        marker("enemy", "sentry", {-6, 0, 0}, R"(, "travel": [0, 0, 5], "seconds": 3, "gets_up": 0.5)");
    for (int i = 0; i < 4; ++i) {
        const std::string n = std::to_string(i);
        const Quat side = rotation_about(up, 90.0f * i);
        entities += box("wall" + n, {0.1f, 7, 18}, side * Vec3{9, 3.5f, 0}, turn(up, 90.0f * i)) +
                    armed(side * Vec3{2.5f, 0, 0}, "p" + n) +
                    marker("pickup", "gift" + n, side * Vec3{3, 0.5f, 0.5f}, R"(, "ability": "claw", "respawn": 1)") +
                    prop("crate" + n, {1, 1, 1}, side * Vec3{4.6f, 0.5f, 1.2f},
                         rough ? std::array{1.0f, 1500.0f, 40.0f, 0.5f}[i] : 20) +
                    prop("plank" + n, {0.5f, rough ? 0.02f + 0.01f * i : 0.1f, 2}, side * Vec3{5, 0.05f, -1.2f},
                         5 + 100.0f * i, i == 1 ? R"(, "snap_move": "move_to_origin")" : "");
    }
    if (rough) {
        entities += box("ferry", {4, 0.2f, 4}, {-5.5f, 0.15f, 5.5f},
                        R"(, "role": "platform", "travel": [0, 1.5, 0], "spin": 15)") +
                    crate("cargo", {-5.5f, 0.75f, 5.5f}) + armed({-6.5f, 0.25f, 6.5f}, "sailor");
    }
    const Workshop workshop;
    const std::shared_ptr<const Scene> scene =
        scene_of(entities + workshop.parts, links(workshop.joints) + R"(, "tuning": {
        "web": {"lifetime": 6, "capacity": 6, "friendly_fire": true, "escape_time": 2}, "weave": {"allow_freezing": true}})");
    return rough ? on_a_mesh(scene, 20, 0.04f) : scene;
}

std::uint32_t Chaos::below(std::size_t limit) {
    state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
    return static_cast<std::uint32_t>((state_ >> 33U) % limit);
}

float Chaos::between(float low, float high) { return low + (high - low) * static_cast<float>(below(1001)) / 1000; }

Vec2 Chaos::any_tilt() { return below(3) == 0 ? Vec2{} : Vec2{between(-1, 1), between(-1, 1)}; }

std::uint32_t Chaos::any_entity(const Game& game) {
    std::uint32_t entity = 0;
    for (int attempt = 0; attempt < 12; ++attempt) {
        entity = below(game.entity_count());
        if (game.definition(entity).role != Role::terrain) {
            break;
        }
    }
    return entity;
}

void Chaos::steer(const Game& game, std::size_t seat) {
    Intent& intent = input_.intents[seat];
    const PlayerStatus status = game.mechanics().player({static_cast<std::uint32_t>(seat + 1)});
    if (!status.body && below(30) == 0) {
        input_.actions.push_back({Action::Kind::join, static_cast<std::uint32_t>(game.players()[seat])});
    }
    if (below(40) == 0) {
        intent.move = any_tilt();
    }
    if (below(20) == 0) {
        intent.steering =
            std::array{Steering::stick, Steering::crosshair, Steering::pointer, Steering::pointer}[below(4)];
        intent.eye = status.chest + Vec3{between(-2, 2), between(0, 1), between(-2, 2)};
        intent.stick = any_tilt();
        // In two statements, because compilers work out the sides of a sum in different orders.
        intent.aim = game.entity(any_entity(game)).pose.position;
        intent.aim += Vec3{between(-0.4f, 0.4f), between(0, 1), between(-0.4f, 0.4f)};
    }
    intent.buttons = below(12) == 0 ? 1U << below(23) : 0;
    intent.held = below(40) == 0 ? 1U << below(23) : below(20) == 0 ? 0 : intent.held;
    // Left to chance alone, hardly anything would be built.
    if (status.hold ? status.hold->ghost && below(15) == 0 : status.target && below(20) == 0) {
        intent.press(status.hold ? Button::combine : Button::weave);
    }
    if (below(status.line ? 150 : 200) == 0) {
        intent.press(status.line ? Button::fasten : Button::line);
    }
    intent.reel = below(50) == 0 ? any_tilt().x : intent.reel;
    if (game.mechanics().control(status.body).locked && below(100) == 0) {
        intent.press(Button::jump);
    }
    if (game.tick() == 10) {
        intent.press(Button::power);
    }
    if (status.controlling != status.body && below(60) == 0) {
        intent.press(Button::possess);
    }
}

void Chaos::meddle(const Game& game) {
    using Kind = Action::Kind;
    constexpr std::array kinds{Kind::remove,   Kind::reset, Kind::reset, Kind::reset, Kind::reset,
                               Kind::teleport, Kind::knock, Kind::spawn, Kind::leave, Kind::join};
    const std::uint32_t entity = any_entity(game);
    const Kind kind = kinds[below(kinds.size())];
    const Role role = game.definition(entity).role;
    // The one kind of place that is sure to be clear of the scenery is where the thing started.
    const Vec3 place = game.definition(entity).pose.position + up * 0.05f;
    const bool crowded = kind == Kind::spawn && game.entity_count() >= game.scene().entities.size() + 8;
    const bool built_in = role == Role::terrain || role == Role::platform || role == Role::door || role == Role::plate;
    const bool drags_others = kind == Kind::teleport && (game.entity(entity).ragdoll || role == Role::weaveable);
    if (!crowded && !(built_in && kind != Kind::reset) && !drags_others) {
        const Vec3 push{between(-15, 15), between(0, 8), between(-15, 15)};
        input_.actions.push_back({kind, entity, kind == Kind::knock ? push : place});
    } else if (drags_others) {
        input_.actions.push_back({kind, entity, game.entity(entity).pose.position});
    }
}

const TickInput& Chaos::next(const Game& game) {
    input_.intents.resize(game.players().size());
    input_.actions.clear();
    for (std::size_t seat = 0; seat < input_.intents.size(); ++seat) {
        steer(game, seat);
    }
    if (below(25) == 0) {
        meddle(game);
    }
    return input_;
}

}  // namespace spinneret::test
