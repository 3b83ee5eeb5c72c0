// Checks a registry that has been read from a snapshot.
#include "registry/registry.hpp"

namespace spinneret {
namespace {

/// Whether following `next` from each leader visits every part once, among parts of its own kind.
bool members_are_linked(const Registry& registry) {
    std::size_t visited = 0;
    for (const PartRecord& first : registry.parts) {
        const bool can_have_members = first.kind == PartKind::weaveable || first.kind == PartKind::limb;
        for (const PartRecord* part = &first; first.leader == first.id && part != nullptr;) {
            const PartRecord* next = registry.find(part->next);
            if (++visited > registry.parts.size() || part->leader != first.id || part->kind != first.kind ||
                (part->next && (next == nullptr || !can_have_members))) {
                return false;
            }
            part = next;
        }
    }
    return visited == registry.parts.size();
}

bool is_valid_character(const Registry& registry, const CharacterRecord& character) {
    const PartKind kind = registry.kind(character.body);
    const bool chest_fits =
        kind == PartKind::limb ? registry.leader(character.chest_limb) == character.body : !character.chest_limb;
    const bool seat_fits =
        kind == PartKind::player ? registry.body_of(character.player) == character.body : !character.player;
    return registry.is_character(character.body) && chest_fits && seat_fits;
}

}  // namespace

bool Registry::is_valid() const {
    const auto out_of_order = [](const PartRecord& a, const PartRecord& b) { return a.id >= b.id; };
    const auto valid_part = [&](const PartRecord& part) {
        const bool names_a_character = part.kind >= PartKind::player && part.leader == part.id;
        const auto is_weaveable_or_null = [&](PartId id) { return !id || kind(id) == PartKind::weaveable; };
        const bool joints_fit = is_weaveable_or_null(part.contraption) && is_weaveable_or_null(part.tied) &&
                                is_weaveable_or_null(part.next_cluster) &&
                                (!part.next_cluster || part.next_cluster > part.id);
        return part.id && part.kind <= PartKind::limb && joints_fit &&
               (!names_a_character || character(part.id) != nullptr);
    };
    for (std::uint32_t seat = 0; seat < seats.size(); ++seat) {
        if (seats[seat] && !is_valid({seats[seat], {seat + 1}})) {
            return false;
        }
    }
    return dt >= 0 && dt <= 1 && last_dt > 0 && seats.full() && events.is_valid(seats.size()) &&
           std::ranges::adjacent_find(parts, out_of_order) == parts.end() && std::ranges::all_of(parts, valid_part) &&
           members_are_linked(*this) &&
           std::ranges::all_of(characters, [&](const CharacterRecord& c) { return is_valid_character(*this, c); }) &&
           std::ranges::all_of(bodies.bodiless, [&](PartId id) { return character(id) != nullptr; }) &&
           std::ranges::all_of(claims_, [&](const Claim& claim) { return is_valid(claim.actor); });
}

bool Registry::is_valid(ActorId actor) const {
    const CharacterRecord* own = character(actor.part);
    return name_of(actor.part) == actor.part && actor.player == (own != nullptr ? own->player : PlayerId{});
}

}  // namespace spinneret
