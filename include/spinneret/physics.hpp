// What the mechanics ask of a physics engine. Implement only the interfaces that your mechanics need.
//
// All positions are in the world unless a comment says otherwise. A part that does not exist is never an error:
// queries find nothing and commands do nothing. For exact rollback, break ties between hits by the lower id.
// Calls that later releases add will come with a default.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "spinneret/ids.hpp"
#include "spinneret/math.hpp"

namespace spinneret {

/// The mechanic that a query is for. `aim` is for what lies under a pointer or a crosshair.
enum class Purpose : std::uint32_t { other, aim, weave, claw, carry, possession, web, takedown, line };

struct Asker {
    PartId actor;  ///< As in `Event::actor`. Null if the query is nobody's.
    Purpose purpose = Purpose::other;
};

/// Chooses the parts that a query can find. This one accepts all.
class Filter {
public:
    virtual ~Filter() = default;
    [[nodiscard]] virtual bool accepts(PartId /*part*/) const { return true; }
    /// The mechanics call this one on `MechanicsDef::filter`. A back end calls `accepts`.
    [[nodiscard]] virtual bool accepts_for(PartId part, const Asker& /*asker*/) const { return accepts(part); }
};

struct Ray {
    Vec3 origin;
    Vec3 direction;  ///< Unit length.
    float length = 0;
};

struct Hit {
    PartId part;         ///< Null for a miss.
    float distance = 0;  ///< Travelled before touching; 0 for a cast that starts inside the part.
    Vec3 point;          ///< On the part's surface.
    Vec3 normal;         ///< Unit, out of the part.
    constexpr explicit operator bool() const { return static_cast<bool>(part); }
};

/// Enough by itself for a blanket, a sheet or the takedown camera.
class Queries {
public:
    virtual ~Queries() = default;
    /// The nearest hit of each ray; `hits` is as long as `rays`. The rays of one call lie close together.
    virtual void cast_rays(std::span<const Ray> rays, const Filter& filter, std::span<Hit> hits) const = 0;
    /// The nearest hit of a sphere moved along the ray. Surfaces that it is not moving into do not count.
    [[nodiscard]] virtual Hit cast_sphere(const Ray& ray, float radius, const Filter& filter) const = 0;
    [[nodiscard]] virtual std::optional<Pose> pose(PartId part) const = 0;

    [[nodiscard]] Hit cast_ray(const Ray& ray, const Filter& filter) const {
        Hit hit;
        cast_rays({&ray, 1}, filter, {&hit, 1});
        return hit;
    }
};

/// The rigid body that a part moves with: its own, or its cluster's.
struct BodyState {
    float mass = 0;  ///< kg; 0 when forces do not move it.
    Vec3 center;     ///< Of mass.
    Vec3 velocity;   ///< Of the centre of mass, m/s.
    Vec3 spin;       ///< rad/s.
    Vec3 gravity;    ///< What the next step will accelerate it by, m/s^2.
};

/// For Weave, the claw and web shots. Except in `bounds` and `parts_in`, a part stands for its whole cluster.
class Bodies {
public:
    virtual ~Bodies() = default;
    [[nodiscard]] virtual BodyState body(PartId part) const = 0;
    /// The part's own shape, in its own frame.
    [[nodiscard]] virtual Box bounds(PartId part) const = 0;
    /// Writes the parts whose bounds touch the box, in any order, and returns how many it wrote.
    virtual std::size_t parts_in(const Box& box, const Filter& filter, std::span<PartId> out) const = 0;
    /// Moves the cluster's shape by `move`, from where the part has the pose `from`, and finds the first other
    /// thing in the way. Surfaces that it is not moving into do not count.
    [[nodiscard]] virtual Hit sweep(PartId part, const Pose& from, Vec3 move, const Filter& filter) const = 0;
    /// How deep the cluster would lie in any other thing if the part had this pose, m.
    [[nodiscard]] virtual float overlap(PartId part, const Pose& at, const Filter& filter) const = 0;
    /// Writes the parts that the cluster rests on, in any order, and returns how many it wrote.
    virtual std::size_t supports(PartId part, std::span<PartId> out) const = 0;
    /// Also wakes the body.
    virtual void set_velocity(PartId part, Vec3 velocity, Vec3 spin) = 0;
    /// Puts the cluster where the part has this pose, and wakes it and what it leaves behind.
    virtual void set_pose(PartId part, const Pose& pose) = 0;
    /// Writes the dynamic parts that the game's own joints attach to the cluster, such as a cart's wheels, one for each
    /// body, and returns how many it wrote. None if the joints also lead to something that forces do not move.
    virtual std::size_t attached(PartId /*part*/, std::span<PartId> /*out*/) const { return 0; }
};

/// A point that moves with a part.
struct Anchor {
    PartId part;
    Vec3 local;
};

struct Member {
    PartId part;
    Pose local;  ///< In the cluster's frame.
};

/// A rope: its ends are at most `length` apart.
struct Tie {
    Anchor a, b;
    float length = 0;
};

enum class JointKind : std::uint32_t { weld, hinge, slider, ball, line };

/// What a link lets its second part do against the first. Angles are in degrees, right-handed about the axis, and
/// lengths in metres along it. Both count from the pose in which the link was made.
struct JointSettings {
    static constexpr float unlimited = 1e9f;

    JointKind kind = JointKind::weld;
    /// A hinge's are less than 360 apart, or unlimited. `most` is also the half angle of a ball's cone, and the two are
    /// the shortest and the longest that a line can be.
    float least = -unlimited, most = unlimited;
    // Of a hinge or a slider.
    float motor_speed = 0;       ///< Per second.
    float motor_force = 0;       ///< The most, in N m or N; 0 for no motor.
    float spring_frequency = 0;  ///< Hz; 0 for no spring.
    float spring_damping = 0;    ///< As a ratio: at 1 it does not overshoot.
    float spring_rest = 0;       ///< Where the spring pulls it to.

    float strength = 0;          ///< It breaks under more newtons, or under their moment at 2 m. 0 for never.
    std::uint32_t motor_on = 0;  ///< 1 if the motor runs from the start.
    std::uint32_t collide = 0;   ///< 1 if the two bodies still collide with each other. A line's always do.

    friend constexpr bool operator==(const JointSettings&, const JointSettings&) = default;
};

/// A joint as a back end makes it. Its two frames coincide in the starting pose, and its axis is their +Y.
struct PartJoint {
    PartId a, b;      ///< A null `a` is the world.
    Pose on_a, on_b;  ///< Each in its part's frame.
    /// The back end ignores `strength` and `motor_on`: a motor that has a force runs.
    JointSettings settings;
    std::uint32_t stiff = 0;  ///< 1 while it must not move at all.
};

/// What a link does to its second part, at the link: N and N m.
struct LinkLoad {
    Vec3 force, moment;
};

struct PartContact {
    PartId part, other;
    Vec3 point;
    Vec3 normal;  ///< Unit, out of `other`.
};

/// For combining and for restraint.
class Links {
public:
    virtual ~Links() = default;
    /// Makes two or more parts, none of them in a cluster, one rigid body with their momentum; each goes to
    /// `frame * local`. An anchored cluster does not move. False, with nothing changed, if there is no room.
    virtual bool join(std::span<const Member> members, const Pose& frame, bool anchored) = 0;
    /// Gives every part of this part's cluster its own body again, where it is and moving as it was.
    virtual void split(PartId part) = 0;
    /// The mechanics choose `slot`, a small number not in use. A tie outlasts `join` and `split`.
    virtual void tie(std::size_t slot, const Tie& tie) = 0;
    /// Also wakes both ends.
    virtual void untie(std::size_t slot) = 0;
    /// False for a part that would break the game's own code as a member of a cluster.
    [[nodiscard]] virtual bool can_join(PartId /*part*/) const { return true; }
    /// Whether a cluster would go on moving with this part, which forces do not move, as with a lift. Nothing snaps to
    /// such a part otherwise, unless its type is fixed.
    [[nodiscard]] virtual bool can_ride(PartId /*part*/) const { return false; }
    /// Called at the start of `before_physics` and `after_physics`, to pass on what the game has done to the members
    /// of clusters. It may return a member that no longer exists: that is split off, and it is called again.
    virtual PartId catch_up() { return {}; }
    /// Called at the end of `before_physics`.
    virtual void before_step() {}

    // For contraptions: implement all of these or none. Without them, a joint or a strength is refused.

    [[nodiscard]] virtual bool has_joints() const { return false; }
    /// Makes or changes the joint in `slot`, a small number, and wakes both ends. A joint outlasts `join` and `split`.
    /// Unless it says `collide`, its two bodies pass through each other, in queries with their shapes too.
    virtual void set_joint(std::size_t /*slot*/, const PartJoint& /*joint*/) {}
    /// Also wakes both ends.
    virtual void clear_joint(std::size_t /*slot*/) {}
    /// The mean over the last tick in which its bodies were awake.
    [[nodiscard]] virtual LinkLoad joint_load(std::size_t /*slot*/) const { return {}; }
    /// The mass, centre and gravity that the part has by itself, even while it is in a cluster.
    [[nodiscard]] virtual BodyState part_body(PartId /*part*/) const { return {}; }
    /// Writes where the cluster is within `margin` of other things, in any order, and returns how many it wrote. A face
    /// that lies on another has a contact at each corner.
    virtual std::size_t find_contacts(PartId /*part*/, float /*margin*/, std::span<PartContact> /*out*/) const {
        return 0;
    }

    /// Optional. Makes the line in `slot` run from `a` through these points to `b`, and slide over them: its whole
    /// length is limited, and it pulls on every part that it touches. A null part is the world. The bends last until
    /// they are set again or the joint is cleared. False if the back end cannot do this, and then tied lines stay
    /// straight.
    virtual bool set_bends(std::size_t /*slot*/, std::span<const Anchor> /*bends*/) { return false; }
};

/// For knocking enemies down. An enemy's limbs are parts that follow its animation until this is called, and
/// until then `Bodies::body` must give them no mass: that is how the mechanics know that it stands.
class Ragdolls {
public:
    virtual ~Ragdolls() = default;
    /// Makes the limbs a ragdoll, in the pose that they have. `enemy` is the first limb.
    virtual void knock_down(PartId enemy) = 0;
    /// Optional. Gives the ragdoll its character back, standing at `feet`, and makes its limbs follow animation again
    /// from the poses that they have. False if it cannot; it is then asked again later.
    virtual bool stand_up(PartId /*enemy*/, Vec3 /*feet*/) { return false; }
};

}  // namespace spinneret
