// The commands of the mechanics.
#include "capi/handles.hpp"
#include "capi/joints.hpp"

using namespace spinneret;
using namespace spinneret::capi;

namespace {

/// A refusal is an ordinary outcome, so unlike a failure it throws and allocates nothing.
template <class Run>
SpnStatus command(const char* function, SpnMechanics* mechanics, uint32_t* reason, Run run,
                  const char* invalid = "the target is where the cast starts, or a vector is too long") {
    Result result;
    const SpnStatus status = guarded(function, [&] {
        const Use handle(mechanics, "mechanics");
        result = run(handle->source->edit());
        if (result.status == Status::unknown) {
            fail(SPN_UNKNOWN, "there is no such part, snap point, player, web or line");
        } else if (result.status == Status::full) {
            fail(SPN_FULL, "there is no room: see the limits in SpnMechanicsDef");
        } else if (result.status == Status::invalid) {
            fail(SPN_INVALID, invalid);
        }
    });
    if (reason != nullptr) {
        *reason = static_cast<uint32_t>(result.reason);
    }
    return result.status == Status::refused ? remember(SPN_REFUSED, function, describe(result.reason).data()) : status;
}

template <class T>
auto if_given(const T* value, const char* name) {
    return value != nullptr ? std::optional(checked(*value, name)) : std::nullopt;
}

std::optional<SnapPair> pair_of(const SpnSnapPair* pair) {
    static_assert(0U - 1 == SnapPair::any_point);
    return pair != nullptr
               ? std::optional(SnapPair{{pair->held}, {pair->other}, pair->held_point - 1, pair->other_point - 1})
               : std::nullopt;
}

}  // namespace

SpnStatus spn_mechanics_grab(SpnMechanics* mechanics, SpnPart actor, SpnPart part, uint32_t* reason) {
    return command(__func__, mechanics, reason, [&](Mechanics& own) { return own.grab({actor}, {part}); });
}

SpnStatus spn_mechanics_set_goal(SpnMechanics* mechanics, SpnPart actor, const SpnPose* goal, uint32_t* reason) {
    return command(__func__, mechanics, reason,
                   [&](Mechanics& own) { return own.set_goal({actor}, if_given(goal, "goal")); });
}

SpnStatus spn_mechanics_release(SpnMechanics* mechanics, SpnPart actor, const SpnVec3* velocity, uint32_t* reason) {
    return command(__func__, mechanics, reason,
                   [&](Mechanics& own) { return own.release({actor}, if_given(velocity, "velocity")); });
}

SpnStatus spn_mechanics_combine(SpnMechanics* mechanics, SpnPart actor, const SpnSnapPair* pair, uint32_t* reason) {
    return command(__func__, mechanics, reason, [&](Mechanics& own) { return own.combine({actor}, pair_of(pair)); });
}

SpnStatus spn_mechanics_uncombine(SpnMechanics* mechanics, SpnPart actor, uint32_t* reason) {
    return command(__func__, mechanics, reason, [&](Mechanics& own) { return own.uncombine({actor}); });
}

SpnStatus spn_mechanics_undo(SpnMechanics* mechanics, SpnPart actor, uint32_t* reason) {
    return command(__func__, mechanics, reason, [&](Mechanics& own) { return own.undo({actor}); });
}

SpnStatus spn_mechanics_freeze(SpnMechanics* mechanics, SpnPart actor, uint32_t* reason) {
    return command(__func__, mechanics, reason, [&](Mechanics& own) { return own.freeze({actor}); });
}

SpnStatus spn_mechanics_power(SpnMechanics* mechanics, SpnPart actor, SpnPart part, SpnBool on, uint32_t* reason) {
    return command(__func__, mechanics, reason, [&](Mechanics& own) { return own.power({actor}, {part}, on != 0); });
}

SpnStatus spn_mechanics_steer(SpnMechanics* mechanics, SpnPart actor, const SpnVec3* direction, uint32_t* reason) {
    return command(__func__, mechanics, reason, [&](Mechanics& own) {
        return own.steer({actor}, checked(need(direction, "direction"), "direction"));
    });
}

SpnStatus spn_mechanics_join(SpnMechanics* mechanics, SpnPart a, SpnPart b, const SpnJointDef* joint,
                             uint32_t* reason) {
    return command(
        __func__, mechanics, reason,
        [&](Mechanics& own) {
            return own.join({{a}, {b}}, joint_from(need(joint, "joint")));
        },
        invalid_joint);
}

SpnStatus spn_mechanics_cast(SpnMechanics* mechanics, SpnPart actor, const SpnVec3* target, const SpnVec3* from,
                             uint32_t* reason) {
    return command(__func__, mechanics, reason, [&](Mechanics& own) {
        return own.cast({actor}, checked(need(target, "target"), "target"), if_given(from, "from"));
    });
}

SpnStatus spn_mechanics_cancel_cast(SpnMechanics* mechanics, SpnPart actor, uint32_t* reason) {
    return command(__func__, mechanics, reason, [&](Mechanics& own) { return own.cancel_cast({actor}); });
}

SpnStatus spn_mechanics_use_ability(SpnMechanics* mechanics, SpnPlayer player, uint32_t* reason) {
    return command(__func__, mechanics, reason, [&](Mechanics& own) { return own.use_ability({player}); });
}

SpnStatus spn_mechanics_carry(SpnMechanics* mechanics, SpnPart actor, SpnPart collectible, uint32_t* reason) {
    return command(__func__, mechanics, reason, [&](Mechanics& own) { return own.carry({actor}, {collectible}); });
}

SpnStatus spn_mechanics_possess(SpnMechanics* mechanics, SpnPlayer player, SpnPart familiar, uint32_t* reason) {
    return command(__func__, mechanics, reason, [&](Mechanics& own) { return own.possess({player}, {familiar}); });
}

SpnStatus spn_mechanics_shoot_web(SpnMechanics* mechanics, SpnPart actor, const SpnVec3* target, const SpnVec3* from,
                                  uint32_t* reason) {
    return command(__func__, mechanics, reason, [&](Mechanics& own) {
        return own.shoot_web({actor}, checked(need(target, "target"), "target"), if_given(from, "from"));
    });
}

SpnStatus spn_mechanics_release_web(SpnMechanics* mechanics, uint32_t web) {
    return command(__func__, mechanics, nullptr, [&](Mechanics& own) { return own.release_web({web}); });
}

SpnStatus spn_mechanics_struggle(SpnMechanics* mechanics, SpnPart character, uint32_t* reason) {
    return command(__func__, mechanics, reason, [&](Mechanics& own) { return own.struggle({character}); });
}

SpnStatus spn_mechanics_start_takedown(SpnMechanics* mechanics, SpnPart actor, SpnPart victim, uint32_t* reason) {
    return command(__func__, mechanics, reason, [&](Mechanics& own) { return own.start_takedown({actor}, {victim}); });
}

SpnStatus spn_mechanics_shoot_line(SpnMechanics* mechanics, SpnPart actor, const SpnVec3* target, uint32_t* reason) {
    return command(__func__, mechanics, reason,
                   [&](Mechanics& own) { return own.shoot_line({actor}, checked(need(target, "target"), "target")); });
}

SpnStatus spn_mechanics_reel(SpnMechanics* mechanics, SpnPart actor, float rate, uint32_t* reason) {
    return command(
        __func__, mechanics, reason, [&](Mechanics& own) { return own.reel({actor}, rate); }, "rate is not finite");
}

SpnStatus spn_mechanics_fasten(SpnMechanics* mechanics, SpnPart actor, const SpnVec3* target, uint32_t* reason) {
    return command(__func__, mechanics, reason,
                   [&](Mechanics& own) { return own.fasten({actor}, checked(need(target, "target"), "target")); });
}

SpnStatus spn_mechanics_tie_line(SpnMechanics* mechanics, const SpnLineDef* def, uint32_t* reason) {
    const auto tie = [&](Mechanics& own) {
        const SpnLineDef given = read_sized(def, "def");
        return own.tie_line({{{given.a}, {given.b}},
                             checked(given.at, "at"),
                             checked(given.to, "to"),
                             or_default(amount(given.length, "length"), LineDef{}.length),
                             amount(given.strength, "strength"),
                             checked_array(given.over, given.over_count, "over")});
    };
    return command(__func__, mechanics, reason, tie,
                   "a part is tied to itself, or there are more than 8 points in over");
}

SpnStatus spn_mechanics_release_line(SpnMechanics* mechanics, uint32_t line) {
    return command(__func__, mechanics, nullptr, [&](Mechanics& own) { return own.release_line({line}); });
}
