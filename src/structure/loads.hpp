// Works out the loads on the welds of a cluster, which no engine knows of.
//
// Each part must be given its weight and its change of velocity in the last step. What rests on the cluster or has
// struck it adds its own, through its contacts. The links and the supports then share all that out.
#pragma once

#include "structure/contact_forces.hpp"
#include "structure/inertia.hpp"
#include "structure/statics.hpp"
#include "structure/structure.hpp"

namespace spinneret {

class Loads {
public:
    Loads(const Structure& structure, const Limits& limits);

    /// Before the step: forgets all velocities, and then notes those of a cluster and all near it.
    void forget_velocities() { before_.clear(); }
    /// Returns whether all are zero.
    bool note_velocities(PartId cluster);

    /// After the step, and before any cluster is analysed.
    void start();
    /// Whether a character, a joint or a line may bear on it, directly or through what lies on it.
    [[nodiscard]] bool has_outer_loads(PartId cluster) const;
    /// Returns whether the cluster, or anything on it, came to a sudden stop.
    bool analyse(PartId cluster);
    /// On a weld that has a slot among the joints, in the cluster that was analysed last.
    [[nodiscard]] LinkLoad load_on(std::size_t slot) const { return statics_.load_on(edges_[slot]); }

private:
    struct Velocity {
        PartId body;
        Vec3 velocity, spin;
    };

    /// A body's state, and how that changed in the step.
    struct Motion : BodyState {
        Vec3 acceleration, turning;
        float margin = 0;  ///< How far it may have bounced from what it struck.
    };

    /// Something that rests on the cluster, or on something that does, or has struck it.
    struct Burden {
        PartId body;
        Motion motion;
        std::size_t first = 0, count = 0;  ///< Its touches.
        LinkLoad load;                     ///< On it, about its centre.
    };

    struct Piece {
        BodyState own;
        Placed placed;
        Inertia inertia;
    };

    /// A body's touches among those that are known.
    struct Known {
        PartId body;
        std::uint32_t first = 0, count = 0;
    };

    [[nodiscard]] PartId body_of(PartId part) const;
    [[nodiscard]] std::uint32_t piece_of(PartId part) const;
    Motion motion_of(PartId part);
    std::span<Touch> find_touches(PartId body, float margin);
    void ask_for_touches(PartId body, float margin);

    /// Visits the loads that characters and joints put on a body: on which part, where, and what.
    template <class Visit>
    void for_outer_loads(PartId body, Visit visit) const;
    void push(PartId part, Vec3 at, const LinkLoad& load);

    void add_members(const Motion& motion);
    /// Returns whether any leads to the scenery.
    bool add_links();
    void find_burdens(std::span<const Touch> touches);
    void pass_down(Burden& burden);
    void balance(std::span<Touch> supports, const Motion& motion);

    const Structure& structure_;
    Table<Velocity> before_;  ///< In order of body.

    // For one tick.
    Table<std::pair<PartId, std::uint32_t>>
        welds_;                           ///< The cluster and the index of each link that is a weld, in order.
    Table<std::uint32_t> moving_joints_;  ///< Their slots.
    // In a pile, one body weighs on many clusters.
    Table<Known> known_;  ///< In order of body.
    Table<Touch> known_touches_;

    // For one cluster.
    PartId cluster_;
    Vec3 origin_;
    LinkLoad total_;  ///< About `origin_`.
    bool sudden_ = false;
    std::vector<std::uint32_t> pieces_;  ///< By the index of a part's record.
    std::vector<float> pressure_;        ///< By piece: the size of the forces on it.
    std::vector<std::size_t> edges_;     ///< By slot.
    Table<PartContact> contacts_;
    std::vector<Piece> members_;
    Table<Touch> touches_;
    Table<Burden> burdens_;
    Statics statics_;
    ContactForces forces_;
};

}  // namespace spinneret
