#include "registry/registry.hpp"

#include "base/sort.hpp"

namespace spinneret {
namespace {

constexpr std::size_t max_limbs = 64;

const Filter& everything() {
    static const Filter filter;
    return filter;
}

}  // namespace

Registry::Registry(const MechanicsDef& def)
    : bodies(*this, def),
      ragdolls(def.ragdolls),
      scratch(def.limits.parts),
      dt(def.tick_seconds),
      last_dt(dt),
      tunings(def.tuning, max_actors(def.limits)),
      parts(def.limits.parts),
      characters(def.limits.characters),
      seats(def.limits.players),
      events(def.limits),
      past(def.limits.parts),
      visible_(def.filter != nullptr ? *def.filter : everything(), def.limits.characters),
      claims_(Claim::kinds * max_actors(def.limits)),
      part_hints_(def.limits.parts),
      character_hints_(def.limits.characters) {
    seats.resize(seats.capacity());
}

const PartRecord* Registry::search(PartId id) const {
    const PartRecord* found = std::ranges::lower_bound(parts, id, {}, &PartRecord::id);
    return found != parts.end() && found->id == id ? found : nullptr;
}

PartRecord* Registry::record(PartId id) {
    PartRecord* found = std::ranges::lower_bound(parts, id, {}, &PartRecord::id);
    return found != parts.end() && found->id == id ? found : parts.insert(found, {.id = id, .leader = id});
}

Status Registry::can_add(PartId id, PartKind kind) const {
    if (!id || (kind < PartKind::player && !queries.pose(id))) {
        return Status::unknown;
    }
    if (this->kind(id) != PartKind::surface) {
        return Status::duplicate;
    }
    return find(id) == nullptr && parts.full() ? Status::full : Status::ok;
}

Status Registry::add_part(PartId id, PartKind kind) {
    const Status status = can_add(id, kind);
    if (status == Status::ok) {
        PartRecord& part = *record(id);
        part.kind = kind;
        part.home = pose(id);
    }
    return status;
}

void Registry::erase(PartId id) {
    const PartId first = leader(id);
    std::ranges::replace(seats, id, PartId{});
    tunings.forget(first);
    visible_.capsules.erase_if([&](const Capsule& capsule) { return capsule.enemy == first || capsule.part == id; });
    events.set_user_data(first, 0);
    for_members(first, [&](const PartRecord& limb) {
        events.set_user_data(limb.id, 0);
        past.add(limb.id);
    });
    bodies.bodiless.erase_if([&](PartId character) { return character == first; });
    characters.erase_if([&](const CharacterRecord& character) { return character.body == first; });
    parts.erase_if([&](const PartRecord& part) { return part.leader == first; });
}

PartKind Registry::kind(PartId id) const {
    const PartRecord* part = find(id);
    return part != nullptr ? part->kind : PartKind::surface;
}

PartId Registry::leader(PartId id) const {
    const PartRecord* part = find(id);
    return part != nullptr ? part->leader : id;
}

void Registry::push_character(const CharacterRecord& character) {
    characters.push(character);
    if (!bodies.is_in_world(character.body)) {
        bodies.bodiless.push(character.body);
    }
}

Status Registry::add_character(PartId body, PartKind kind, PlayerId player) {
    const Status status = characters.full() ? Status::full : add_part(body, kind);
    if (status == Status::ok) {
        push_character({.body = body, .player = player});
        if (player) {
            seats[player.value - 1] = body;
        }
    }
    return status;
}

Status Registry::add_enemy(const EnemyDef& def) {
    if (def.limbs.size() > max_limbs || def.chest >= def.limbs.size()) {
        return Status::invalid;
    }
    for (const PartId limb : def.limbs) {
        if (const Status status =
                std::ranges::count(def.limbs, limb) > 1 ? Status::duplicate : can_add(limb, PartKind::limb);
            status != Status::ok) {
            return status;
        }
    }
    if (characters.full() || parts.size() + def.limbs.size() > parts.capacity()) {
        return Status::full;
    }
    for (std::size_t i = 0; i < def.limbs.size(); ++i) {
        PartRecord& limb = *record(def.limbs[i]);
        limb.kind = PartKind::limb;
        limb.leader = def.limbs[0];
        limb.next = i + 1 < def.limbs.size() ? def.limbs[i + 1] : PartId{};
    }
    push_character({.body = def.limbs[0], .chest_limb = def.limbs[def.chest]});
    return Status::ok;
}

void Registry::find_capsule(const CharacterRecord& enemy) {
    const CharacterState& body = enemy.state;
    const Vec3 middle = body.feet + up * (body.height / 2);
    const auto fits = only([&](PartId id) {
        if (kind(id) != PartKind::surface) {
            return false;
        }
        const Box box = transformed(bodies.bounds(id), pose(id));
        const Vec3 size = box.max - box.min;
        return distance(center(box), middle) < 0.2f * body.height &&
               std::abs(size.y - body.height) < 0.3f * body.height && std::min(size.x, size.z) > body.radius &&
               std::max(size.x, size.z) < 4 * body.radius;
    });
    if (PartId found; bodies.parts_in(padded({middle, middle}, 0.01f), fits, {&found, 1}) > 0) {
        visible_.capsules.erase_if([&](const Capsule& capsule) { return capsule.enemy == enemy.body; });
        visible_.capsules.push({enemy.body, found});
    }
}

bool Registry::is_character(PartId id) const {
    const PartKind found = kind(id);
    return found == PartKind::player || found == PartKind::familiar || found == PartKind::limb;
}

const CharacterRecord* Registry::character(PartId body) const {
    return character_hints_.find(characters, body, [&] {
        return characters.find_if([&](const CharacterRecord& character) { return character.body == body; });
    });
}

PartId Registry::body_of(PlayerId player) const {
    return player && player.value <= seats.size() ? seats[player.value - 1] : PartId{};
}

bool Registry::is_teleport(const CharacterRecord& character, Vec3 feet) const {
    // A character may suddenly step 3 m, or in a long tick change its speed by 60 m/s.
    const float allowed = std::max(3.0f, 60 * dt);
    const auto explains = [&](Vec3 velocity) {
        const Vec3 moved = feet - character.state.feet;
        const Vec3 way = normalized(velocity);
        return distance(moved, way * std::clamp(dot(moved, way), 0.0f, length(velocity) * dt)) <= allowed;
    };
    return !explains(character.velocity) && !explains(character.demands.velocity) &&
           !explains(ground_velocity(character.state));
}

Vec3 Registry::ground_velocity(const CharacterState& state) const {
    return state.ground ? velocity_at(bodies.body(state.ground), state.feet) : Vec3{};
}

BodyState Registry::find_footing(const CharacterRecord& character) const {
    const CharacterState& state = character.state;
    if (const BodyState& last = character.footing; !state.ground) {
        return {0, last.center + last.velocity * last_dt, last.velocity, last.spin};
    }
    // If what is held went by what is held, two holders could speed each other up without end.
    if (is_character(state.ground) || claim_on(state.ground, Claim::moving) != nullptr) {
        return {};
    }
    const BodyState ground = bodies.body(state.ground);
    return {0, ground.center, ground.velocity + cross(level(ground.spin), state.feet - ground.center),
            up * ground.spin.y};
}

BodyState Registry::motion_of(PartId id) const {
    return is_character(id) && !dynamic(id) ? character(leader(id))->footing : bodies.body(id);
}

bool Registry::is_aboard(PartId id, const BodyState& frame, Vec3 near) const {
    const Vec3 velocity = velocity_at(motion_of(id), near);
    return distance(velocity, velocity_at(frame, near)) < length(velocity);
}

void Registry::claim(ActorId actor, Claim::Kind kind, PartId part) {
    claims_.erase_if([&](const Claim& claim) { return claim.actor.part == actor.part && claim.kind == kind; });
    if (part) {
        claims_.push({actor, kind, part, queries.pose(actor.part).has_value()});
    }
}

PartId Registry::claimed(PartId actor, Claim::Kind kind) const {
    const Claim* found =
        claims_.find_if([&](const Claim& claim) { return claim.actor.part == actor && claim.kind == kind; });
    return found != nullptr ? found->part : PartId{};
}

const Claim* Registry::claim_on(PartId part, Claim::Kind kinds, std::optional<PartId> besides) const {
    const PartId first = assembly(part);
    return claims_.find_if([&](const Claim& claim) {
        return (claim.kind & kinds) != 0 && claim.actor.part != besides && assembly(claim.part) == first;
    });
}

std::span<const PartId> Registry::near(const Box& box, const Filter& filter) const {
    scratch.found.resize(bodies.parts_in(box, filter, scratch.found.room()));
    sort_by(scratch.found);
    return {scratch.found.begin(), scratch.found.end()};
}

void Registry::emit(ActorId actor, Event event) {
    event.player = actor.player;
    event.actor = actor.part;
    events.add(event);
}

void Registry::emit(ActorId actor, EventType type, PartId part, Reason reason) {
    std::optional<Pose> where = part ? queries.pose(part) : std::nullopt;
    if (!where) {
        const CharacterRecord* own = character(actor.part);
        where = own != nullptr ? Pose{own->state.chest} : pose(actor.part);
    }
    emit(actor, {.type = type, .reason = reason, .part = name_of(part), .pose = *where});
}

}  // namespace spinneret
