// Reads what is wired to what, and refuses a wire that could never do anything.
#include <algorithm>

#include "assets/scene/builder.hpp"

namespace spinneret {
namespace {

template <class Test>
bool has_joint(const Scene& scene, std::size_t entity, Test test) {
    return std::ranges::any_of(scene.joints, [&](const SceneJoint& joint) {
        return (joint.a == entity || joint.b == entity) && test(joint.def.settings);
    });
}

bool can_be_switched(const Scene& scene, std::size_t index) {
    const Entity& entity = scene.entities[index];
    const auto has_motor = [](const JointSettings& joint) { return joint.motor_force > 0; };
    return entity.role == Role::door || entity.role == Role::platform ||
           (entity.role == Role::weaveable && (entity.thrust != Vec3{} || has_joint(scene, index, has_motor)));
}

/// Blender has no lists of names, so one text may hold several with commas between them.
std::vector<std::string> names_in(const std::string& text, const std::vector<Entity>& entities) {
    if (std::ranges::count(entities, text, &Entity::name) > 0) {
        return {text};
    }
    std::vector<std::string> names;
    for (std::size_t at = 0; (at = text.find_first_not_of(", ", at)) != std::string::npos;) {
        const std::string name = text.substr(at, text.find(',', at) - at);
        names.push_back(name.substr(0, name.find_last_not_of(' ') + 1));
        at += name.size();
    }
    return names;
}

}  // namespace

void SceneBuilder::add_wire(const Field& name, std::size_t source, std::size_t target) {
    Entity& driven = scene_.entities[target];
    if (!can_be_switched(scene_, target)) {
        name.fail(in_quotes(driven.name) + " is no door, no platform, and no weaveable with a motor or a thrust");
    }
    scene_.entities[source].wiring.targets.push_back(static_cast<int>(target));
    driven.wiring.sources.push_back(static_cast<int>(source));
}

void SceneBuilder::read_source_keys(std::size_t source) {
    const Field& keys = drafts_[source].keys;
    Entity& entity = scene_.entities[source];
    if (entity.role == Role::weaveable) {
        if (!has_joint(scene_, source, [](const JointSettings& joint) { return joint.kind == JointKind::hinge; })) {
            keys["wired_to"].fail("a weaveable is a source only as a lever, and this one has no hinge");
        }
        if (const Field angle = keys["lever_angle"]) {
            entity.wiring.lever_angle = angle.within(-175.0f, 175.0f);
            std::abs(entity.wiring.lever_angle) < 5 ? angle.must_be("at least 5 degrees one way or the other") : void();
        }
    } else if (entity.role == Role::collectible) {
        if (keys["deliver_to"].text_or("").empty()) {
            keys["wired_to"].fail(R"(a collectible is a source once it is delivered, so it needs "deliver_to")");
        }
        entity.wiring.deliver_to = static_cast<int>(names_.find(keys["deliver_to"]));
    } else if (entity.role != Role::plate && entity.role != Role::enemy) {
        keys["wired_to"].fail("only a plate, a lever, a collectible or an enemy can be wired to something");
    }
}

void SceneBuilder::read_target_keys(std::size_t target) {
    const Field& keys = drafts_[target].keys;
    Wiring& wiring = scene_.entities[target].wiring;
    const bool is_source = !wiring.targets.empty(), is_target = !wiring.sources.empty();
    if (is_source && is_target) {
        keys["wired_to"].fail("a lever cannot also be the target of a wire");
    }
    // On a door that only `opens` names, any other value may be some other tool's property.
    const auto has_wires = [&](int source) { return !scene_.entities[source].wiring.targets.empty(); };
    const Field needs = keys["needs"];
    const bool says_all = needs.is(Value::Kind::text) && as_key(needs.text()) == "all";
    if (needs && is_target && (says_all || std::ranges::any_of(wiring.sources, has_wires))) {
        wiring.needs_all = needs.choice({"any", "all"}, "need") == 1;
    }
    for (const std::string_view key : {"needs", "lever_angle", "deliver_to"}) {
        if (keys[key] && !(key == "needs" ? is_target : is_source)) {
            warn(keys[key], in_quotes(key) + R"( does nothing without a wire; see "wired_to")");
        }
    }
}

void SceneBuilder::finish_wires() {
    std::vector<Entity>& entities = scene_.entities;
    for (std::size_t i = 0; i < entities.size(); ++i) {
        if (entities[i].role == Role::plate && entities[i].opens >= 0) {
            entities[entities[i].opens].wiring.sources.push_back(static_cast<int>(i));
        }
        const Field wires = drafts_[i].keys["wired_to"];
        for (const Field& item : wires.is(Value::Kind::list) ? wires.items() : std::vector{wires}) {
            for (const std::string& name : names_in(item.text_or(""), entities)) {
                add_wire(item, i, names_.find(item, name));
            }
        }
        entities[i].wiring.targets.empty() ? void() : read_source_keys(i);
    }
    for (std::size_t i = 0; i < entities.size(); ++i) {
        read_target_keys(i);
    }
}

}  // namespace spinneret
