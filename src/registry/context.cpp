#include "registry/context.hpp"

namespace spinneret {
namespace {

const Filter& everything() {
    static const Filter filter;
    return filter;
}

}  // namespace

Context::Context(const MechanicsDef& def)
    : queries(*def.queries),
      bodies(*def.bodies),
      links(def.links),
      ragdolls(def.ragdolls),
      hooks(def.hooks),
      dt(def.tick_seconds),
      tuning(clamped(def.tuning)),
      state(def.limits),
      scratch(def.limits.parts),
      host_filter_(def.filter != nullptr ? *def.filter : everything()) {}

const PartRecord* Context::find(PartId id) const {
    if (!id) {
        return nullptr;
    }
    const PartRecord* found = std::ranges::lower_bound(state.parts, id, {}, &PartRecord::id);
    return found != state.parts.end() && found->id == id ? found : nullptr;
}

PartRecord* Context::record(PartId id) {
    PartRecord* found = std::ranges::lower_bound(state.parts, id, {}, &PartRecord::id);
    return found != state.parts.end() && found->id == id ? found : state.parts.insert(found, {.id = id, .leader = id});
}

PartKind Context::kind(PartId id) const {
    const PartRecord* part = find(id);
    return part != nullptr ? part->kind : PartKind::surface;
}

bool Context::is_character(PartId id) const {
    const PartKind found = kind(id);
    return found == PartKind::player || found == PartKind::familiar || found == PartKind::limb;
}

PartId Context::leader(PartId id) const {
    const PartRecord* part = find(id);
    return part != nullptr ? part->leader : id;
}

const CharacterRecord* Context::character(PartId body) const {
    const CharacterRecord* found = std::ranges::find(state.characters, body, &CharacterRecord::body);
    return found != state.characters.end() ? found : nullptr;
}

const PlayerRecord* Context::player(PlayerId id) const {
    const bool seated = id && id.value <= state.players.size() && state.players[id.value - 1].body;
    return seated ? &state.players[id.value - 1] : nullptr;
}

std::span<const PartId> Context::near(const Box& box, const Filter& filter) const {
    scratch.found.resize(bodies.parts_in(box, filter, scratch.found.room()));
    std::ranges::sort(scratch.found);
    return {scratch.found.begin(), scratch.found.end()};
}

void Context::emit(EventType type, const PlayerRecord& player, PartId part, Reason reason) {
    const std::optional<Pose> where = part ? queries.pose(part) : std::nullopt;
    emit({type,
          reason,
          player.id,
          kind(part) == PartKind::limb ? leader(part) : part,
          {},
          where.value_or(Pose{body_of(player).chest})});
}

}  // namespace spinneret
