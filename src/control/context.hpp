// What every mechanic is built on: the structure, and who acts with what aim.
#pragma once

#include "structure/structure.hpp"

namespace spinneret {

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

/// A player's intent, resolved into the world. Mechanics use it through `aim.hpp`, and never look at `steering`.
struct Aim {
    Steering steering = Steering::stick;
    Vec3 heading{0, 0, 1};  ///< Level and unit.
    Vec3 right{1, 0, 0};    ///< The screen's horizontal axis.
    Vec3 point;             ///< Under the pointer.
    Vec3 push;              ///< The aiming stick past its dead zone: level, and at most 1 long.
};

#pragma GCC diagnostic pop

/// All that a mechanic knows of whoever acts. It is valid until a character is added or removed.
struct Actor : ActorId {
    const CharacterState* body;  ///< Null if it is not a character.
    Vec3 origin;                 ///< Where its casts start.
    PartId carrying;
    Aim aim;  ///< Straight ahead and at rest, unless it is a player.
    const Tuning& tuning;
};

/// What an action would be done to, and why it cannot be done.
struct Verdict {
    Reason refusal = Reason::none;
    PartId part;
};

class Context : public Structure {
public:
    explicit Context(const MechanicsDef& def) : Structure(def), aims(def.limits.players) {
        aims.resize(aims.capacity());
    }

    Table<Aim> aims;  ///< By seat.

    [[nodiscard]] Actor actor(PartId id) const;
    /// Whether the part is the actor itself, or what it carries.
    [[nodiscard]] bool is_own(const Actor& actor, PartId id) const {
        return name_of(id) == actor.part || id == actor.carrying;
    }

    template <class Archive>
    void archive(Archive& archive) {
        Structure::archive(archive);
        aims.archive(archive);
    }
};

/// Tells which parts a removal, a teleport or a reset concerns.
class Involved {
public:
    /// With `whole_cluster`, all that is combined with the part. An enemy always counts as a whole.
    Involved(const Registry& registry, PartId part, bool whole_cluster)
        : registry_(registry),
          part_(part),
          leader_(whole_cluster || registry.kind(part) == PartKind::limb ? registry.leader(part) : PartId{}) {}

    bool operator()(PartId id) const { return id && (id == part_ || (leader_ && registry_.leader(id) == leader_)); }

private:
    const Registry& registry_;
    PartId part_, leader_;
};

}  // namespace spinneret
