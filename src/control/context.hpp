// What every mechanic is built on: the structure, and who acts with what aim.
#pragma once

#include "structure/structure.hpp"

namespace spinneret {

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

/// A player's intent, resolved into the world. Mechanics use it through this layer, and never look at `steering`.
struct Aim {
    Steering steering = Steering::stick;
    Vec3 heading{0, 0, 1};  ///< Level and unit.
    Vec3 right{1, 0, 0};    ///< The screen's horizontal axis.
    Vec3 point;             ///< Under the pointer or the crosshair.
    Vec3 push;              ///< The aiming stick past its dead zone: level, and at most 1 long.
    // With a crosshair:
    Vec3 eye;
    Ray sight;    ///< Along the crosshair, from level with the actor to the first thing beyond.
    PartId part;  ///< That thing, or null.
};

#pragma GCC diagnostic pop

/// All that a mechanic knows of whoever acts. It is valid until a character is added or removed.
struct Actor : ActorId {
    const CharacterState* body;  ///< Null if it is not a character.
    Vec3 origin;                 ///< Where its casts start.
    PartId carrying;
    Aim aim;  ///< Straight ahead and at rest, unless it is a player.
    const Tuning& tuning;
    BodyState footing;  ///< The frame that it acts in. At rest unless it is a character on moving ground.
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

    using Structure::is_valid;
    [[nodiscard]] bool is_valid() const { return aims.full() && Structure::is_valid(); }
    template <class Archive>
    void archive(Archive& archive) {
        Structure::archive(archive);
        aims.archive(archive);
    }
};

/// Tells a mechanic which of its actions an interruption concerns.
class Involved {
public:
    enum class Scope {
        actions,  ///< Only what the part does, and not what is done to it.
        part,     ///< An enemy counts as one part.
        cluster,  ///< Also the rest of its assembly.
    };

    Involved(const Registry& registry, PartId part, Scope scope)
        : registry_(registry),
          part_(part),
          leader_(scope == Scope::cluster || registry.kind(part) == PartKind::limb ? registry.assembly(part)
                                                                                   : PartId{}),
          scope_(scope) {}

    /// Whether what this actor is doing must end.
    bool operator()(ActorId actor) const { return matches(actor.part); }
    /// Whether what is being done to this part must end.
    bool operator()(PartId id) const { return scope_ != Scope::actions && matches(id); }

private:
    [[nodiscard]] bool matches(PartId id) const {
        return id && (id == part_ || (leader_ && registry_.assembly(id) == leader_));
    }

    const Registry& registry_;
    PartId part_, leader_;
    Scope scope_;
};

}  // namespace spinneret
