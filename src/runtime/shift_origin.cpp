// Moves every position that the mechanics keep in world space.
#include "runtime/runtime.hpp"
#include "structure/joints.hpp"

namespace spinneret {

Status Mechanics::shift_origin(Vec3 move) {
    if (!finite(move)) {
        return Status::invalid;
    }
    Context& context = impl_->context;
    context.shifted += move.y;
    context.events.shift(move);
    shift_joints(context, move);
    for (PartRecord& part : context.parts) {
        part.home.position += move;
    }
    for (CharacterRecord& character : context.characters) {
        character.state.feet += move;
        character.state.chest += move;
        character.last_feet += move;
        character.footing.center += move;
    }
    for (Aim& aim : context.aims) {
        aim.point += move;
        aim.eye += move;
        aim.sight.origin += move;
    }
    impl_->for_mechanics([&](auto& mechanic) { mechanic.shift(move); });
    return Status::ok;
}

}  // namespace spinneret
