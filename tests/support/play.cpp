#include "support/play.hpp"

#include <sstream>

namespace spinneret::test {
namespace {

template <class... Pieces>
std::string text(const Pieces&... pieces) {
    std::ostringstream out;
    out.precision(9);
    (out << ... << pieces);
    return out.str();
}

}  // namespace

std::string json(Vec3 v) { return text(v); }

std::string turn(Vec3 axis, float degrees) {
    const Quat q = rotation_about(axis, degrees);
    return text(R"(, "rotation": [)", q.x, ",", q.y, ",", q.z, ",", q.w, "]");
}

std::string box(const std::string& name, Vec3 size, Vec3 position, const std::string& more) {
    return text(R"({"name": ")", name, R"(", "box": )", size, R"(, "position": )", position, more, "},");
}

std::string prop(const std::string& name, Vec3 size, Vec3 position, float mass, const std::string& more) {
    return box(name, size, position, text(R"(, "role": "weaveable", "mass": )", mass, more));
}

std::string crate(const std::string& name, Vec3 position, const std::string& more) {
    return prop(name, {1, 1, 1}, position, 20, more);
}

std::string marker(const std::string& role, const std::string& name, Vec3 position, const std::string& more) {
    return text(R"({"name": ")", name, R"(", "role": ")", role, R"(", "position": )", position, more, "},");
}

std::string player(Vec3 position, const std::string& name) { return marker("player", name, position); }
std::string armed(Vec3 position, const std::string& name) {
    return marker("player", name, position, R"(, "ability": "claw")");
}
std::string guard(Vec3 position, const std::string& more) { return marker("enemy", "guard", position, more); }
std::string gem(Vec3 position, const std::string& more) {
    return marker("collectible", "gem", position, R"(, "sphere": 0.3)" + more);
}
std::string ground() { return box("floor", {80, 1, 80}, {0, -0.5f, 0}); }

std::shared_ptr<const Scene> scene_of(const std::string& entities, const std::string& more) {
    return std::make_shared<const Scene>(parse_scene(R"({"entities": [)" + entities + "]" + more + "}", "test.json"));
}

std::shared_ptr<const Scene> on_a_mesh(const std::shared_ptr<const Scene>& scene, float side, float bumps) {
    Collider mesh{.kind = Collider::Kind::mesh};
    const auto row = static_cast<std::uint32_t>(4 * side) + 1;
    for (std::uint32_t i = 0, x = 0, z = 0; z < row; ++i, x = x + 1 < row ? x + 1 : 0, z += x == 0 ? 1 : 0) {
        mesh.points.push_back(
            {0.25f * x - side / 2, bumps * ((i * 2654435761U >> 24U) / -255.0f), 0.25f * z - side / 2});
        if (x + 1 < row && z + 1 < row) {
            mesh.indices.insert(mesh.indices.end(), {i, i + row, i + 1, i + 1, i + row, i + row + 1});
        }
    }
    auto copy = std::make_shared<Scene>(*scene);
    Entity& floor = *std::ranges::find(copy->entities, "floor", &Entity::name);
    floor.pose = {};
    floor.geometry =
        std::make_shared<Geometry>(Geometry{{mesh}, {}, {{-side / 2, -bumps, -side / 2}, {side / 2, 0, side / 2}}});
    return copy;
}

bool is_pierced(const Game& game, std::size_t entity) {
    const FilterBy terrain(
        [&](PartId id) { return game.definition(game.entity_of(id).value()).role == Role::terrain; });
    const Box bounds = game.definition(entity).geometry->bounds;
    const Vec3 core = highest(half_size(bounds) - Vec3{0.04f, 0.04f, 0.04f}, {});
    const Pose middle = game.entity(entity).pose * Pose{center(bounds)};
    for (unsigned i = 0; i < 8; ++i) {
        const auto side = [&](unsigned bit) { return (i & bit) != 0 ? 1.0f : -1.0f; };
        const Vec3 corner{side(1) * core.x, side(2) * core.y, side(4) * core.z};
        if (game.queries().cast_ray(ray_between(middle * corner, middle * -corner), terrain)) {
            return true;
        }
    }
    return false;
}

Play::Play(const std::string& entities, const std::string& more) : Play(scene_of(entities, more)) {}

Play::Play(const std::shared_ptr<const Scene>& scene)
    : game(scene, {test_backend()}), intents(game.players().size(), Intent{.view_yaw = 0}) {
    wait(2);
}

Play& Play::seat(std::size_t index) {
    seat_ = index;
    return *this;
}

Play& Play::aim(Vec3 point) {
    intents[seat_].aim = point;
    intents[seat_].steering = Steering::pointer;
    return *this;
}

Play& Play::look(Vec3 eye, Vec3 through) {
    aim(through).intents[seat_].eye = eye;
    intents[seat_].steering = Steering::crosshair;
    return *this;
}

Play& Play::stick(Vec2 tilt) {
    intents[seat_].stick = tilt;
    intents[seat_].steering = Steering::stick;
    return *this;
}

Play& Play::move(Vec2 tilt) {
    intents[seat_].move = tilt;
    return *this;
}

Play& Play::queue(Button button) {
    intents[seat_].press(button);
    return *this;
}

Play& Play::press(Button button) { return queue(button).wait(1); }

Play& Play::act(Action::Kind kind, const std::string& name, Vec3 vector) {
    const Action action{kind, static_cast<std::uint32_t>(game.find(name).value()), vector};
    step({&action, 1});
    return *this;
}

Play& Play::wait(int ticks) {
    for (int i = 0; i < ticks; ++i) {
        step({});
    }
    return *this;
}

Play& Play::until(EventType type, int most_ticks) {
    const int before = count(type);
    for (int i = 0; i < most_ticks && count(type) == before; ++i) {
        step({});
    }
    EXPECT_GT(count(type), before) << "no " << name(type) << " by tick " << game.tick();
    return *this;
}

Play& Play::grab(const std::string& name) {
    aim(at(name)).press(Button::weave).wait(20);
    EXPECT_EQ(status().hold.value_or(HoldStatus{}).part, part(name))
        << name << " is not held: " << status().target_refusal;
    return *this;
}

void Play::step(std::span<const Action> actions) {
    game.step(intents, actions);
    events.insert(events.end(), game.events().begin(), game.events().end());
    for (Intent& intent : intents) {
        intent.buttons = 0;
    }
    if (after_each_tick) {
        after_each_tick();
    }
}

PartId Play::part(const std::string& name) const { return entity(name).part; }
EntityStatus Play::entity(const std::string& name) const { return game.entity(game.find(name).value()); }

bool Play::combined(const std::string& a, const std::string& b) const {
    return game.mechanics().cluster(part(a)) == game.mechanics().cluster(part(b));
}

int Play::count(EventType type) const { return static_cast<int>(std::ranges::count(events, type, &Event::type)); }

Event Play::last(EventType type) const {
    const auto found =
        std::find_if(events.rbegin(), events.rend(), [&](const Event& event) { return event.type == type; });
    EXPECT_NE(found, events.rend()) << "no " << name(type);
    return found != events.rend() ? *found : Event{};
}

const View& Play::view(const ViewOptions& options) {
    viewer_.capture(game, options, view_);
    return view_;
}

float clearance(Play& play, const std::string& name, Vec3 point) {
    const Entity& entity = play.game.definition(play.game.find(name).value());
    if (entity.role != Role::enemy) {
        const Vec3 local = inverse(play.pose(name)) * point;
        const Vec3 outside = highest(local, -local) - half_size(entity.geometry->bounds);
        return length(highest(outside, {})) + std::min(std::max({outside.x, outside.y, outside.z}), 0.0f);
    }
    float least = endless;
    const PartId first = play.part(name);
    for (std::uint32_t i = 0; i < entity.rig->limbs.size(); ++i) {
        const LimbDef& limb = entity.rig->limbs[i];
        const Vec3 local = inverse(play.game.queries().pose({first.value + i}).value()) * point;
        least = std::min(
            least, distance(local, nearest_in({-up * limb.half_length, up * limb.half_length}, local)) - limb.radius);
    }
    return least;
}

}  // namespace spinneret::test
