// Power: the motors and thrust of contraptions, and the riders who steer them.
#pragma once

#include "base/timer.hpp"
#include "control/actions.hpp"
#include "control/context.hpp"

namespace spinneret {

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

struct Ride {
    ActorId actor;
    PartId part;  ///< That the rider stood on.
    Vec3 wish;    ///< Level, and at most 1 long.
    Timer off_board;

    [[nodiscard]] bool active() const { return static_cast<bool>(part); }
};

#pragma GCC diagnostic pop

class Power {
public:
    Power(Context& context, const Limits& limits) : context_(context), thrusting_(limits.parts), rides_(limits) {}

    /// What the button would switch: what is held, or else stood on, or else aimed at.
    [[nodiscard]] Verdict aimed(const Actor& actor) const;
    [[nodiscard]] bool is_on(PartId part) const;
    Verdict switch_to(const Actor& actor, PartId part, bool on);

    /// Null unless the actor is steering.
    [[nodiscard]] const Ride* ride_of(PartId actor) const { return rides_.of(actor); }
    /// Both do nothing unless the actor is steering.
    void steer(PartId actor, Vec3 wish);
    void end_ride(PartId actor, Reason reason);

    /// The parts whose thrust is on.
    [[nodiscard]] std::span<const PartId> thrusting() const { return thrusting_; }
    void set_thrusting(std::span<const PartId> parts);
    /// For a part that is reset or removed.
    void stop_thrust(PartId part);

    /// Also stiffens the joints of what is held or frozen.
    void before_physics();

    void interrupt(const Involved& involved, Reason reason);
    [[nodiscard]] bool is_valid() const;
    void shift(Vec3 /*move*/) {}

    template <class Visit>
    void for_parts(Visit visit) const {
        for (const Ride& ride : rides_) {
            visit(ride.part);
        }
        for (const PartId part : thrusting_) {
            visit(part);
        }
    }

    template <class Archive>
    void archive(Archive& archive) {
        thrusting_.archive(archive);
        rides_.archive(archive);
    }

private:
    void set(ActorId actor, PartId part, bool on, Reason reason);
    void check_ride(Ride& ride);
    [[nodiscard]] const Ride* ride_on(PartId part) const;

    Context& context_;
    Table<PartId> thrusting_;
    Actions<Ride> rides_;
};

}  // namespace spinneret
