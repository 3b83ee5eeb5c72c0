// Moves a character's capsule by sweeps. Bullet's own controller keeps its own velocity and gravity, pushes nothing
// and does not say what it stands on.
#pragma once

#include "physics/bullet/adapter.hpp"
#include "physics/simulation.hpp"

namespace spinneret::bullet {

class Walker {
public:
    /// The filter leaves out the character's own bodies.
    Walker(BulletPhysics::Impl& adapter, const CharacterDef& def, const Filter& filter, float seconds);

    CharacterPose move(Vec3 feet, const CharacterMove& move);
    [[nodiscard]] Hit ground(Vec3 feet) const;

private:
    struct Slide {
        Vec3 feet;
        Hit wall;  ///< The first thing in the way that is too steep to walk on.
    };

    [[nodiscard]] BulletPhysics::Impl::Probe at(Vec3 feet) const;
    [[nodiscard]] Vec3 freed(Vec3 feet) const;
    [[nodiscard]] Slide slide(Vec3 feet, Vec3 move, bool walking) const;
    [[nodiscard]] std::optional<CharacterPose> climb(Vec3 feet, Vec3 move, float step_height) const;
    void push(const Hit& hit, Vec3 velocity);
    void weigh_on(const Hit& hit);

    BulletPhysics::Impl& adapter_;
    const CharacterDef& def_;
    const Filter& filter_;
    float seconds_;
    btCapsuleShape capsule_;
};

}  // namespace spinneret::bullet
