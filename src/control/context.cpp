#include "control/context.hpp"

namespace spinneret {

Actor Context::actor(PartId id) const {
    const PartId self = name_of(id);
    const CharacterRecord* own = character(self);
    if (own == nullptr) {
        return {{self}, nullptr, pose(self).position, {}, {}, tuning_of(self)};
    }
    const Aim aim =
        own->player ? aims[own->player.value - 1] : Aim{.heading = normalized(level(own->state.facing), Aim{}.heading)};
    return {{self, own->player}, &own->state, own->state.chest, claimed(self, Claim::carry), aim,
            tuning_of(self),     own->footing};
}

}  // namespace spinneret
