// Works out the loads on the welds of a cluster, which no engine knows of.
//
// Each part must be given its weight and its change of velocity in the last step. What rests on the cluster or has
// struck it adds its own, through its contacts. The links and the supports then share all that out.
#pragma once

#include "structure/inertia.hpp"
#include "structure/neighbours.hpp"
#include "structure/statics.hpp"

namespace spinneret {

class Loads {
public:
    Loads(const Structure& structure, const Limits& limits);

    /// Its velocities must be noted before the step.
    Neighbours neighbours;

    /// After the step, and before any cluster is analysed.
    void start();
    /// Whether a character, a joint or a line may bear on it, directly or through what lies on it.
    [[nodiscard]] bool has_outer_loads(PartId cluster) const;
    /// Returns whether the cluster, or anything on it, came to a sudden stop.
    bool analyse(PartId cluster);
    /// On a weld that has a slot among the joints, in the cluster that was analysed last.
    [[nodiscard]] LinkLoad load_on(std::size_t slot) const { return statics_.load_on(edges_[slot]); }

private:
    struct Piece {
        BodyState own;
        Placed placed;
        Inertia inertia;
    };

    [[nodiscard]] PartId body_of(PartId part) const { return neighbours.body_of(part); }
    [[nodiscard]] std::uint32_t piece_of(PartId part) const;

    /// Visits the loads that characters and joints put on a body: on which part, where, and what.
    template <class Visit>
    void for_outer_loads(PartId body, Visit visit) const;
    void push(PartId part, Vec3 at, const LinkLoad& load);

    void add_members(const Neighbour& motion);
    /// Returns whether any leads to the scenery.
    bool add_links();
    void find_burdens(std::span<const Touch> touches);
    [[nodiscard]] LinkLoad own_load(const Neighbour& body) const;
    void pass_down(Neighbour& burden);
    void balance(std::span<Touch> supports, const Neighbour& motion);

    const Structure& structure_;

    // For one tick.
    /// The cluster and the index of each link that is a weld, in order.
    Table<std::pair<PartId, std::uint32_t>> welds_;
    Table<std::uint32_t> moving_joints_;  ///< Their slots.

    // For one cluster.
    PartId cluster_;
    Vec3 origin_;
    LinkLoad total_;                     ///< About `origin_`.
    std::vector<std::uint32_t> pieces_;  ///< By the index of a part's record.
    std::vector<float> pressure_;        ///< By piece: the size of the forces on it.
    std::vector<std::size_t> edges_;     ///< By slot.
    std::vector<Piece> members_;
    Table<Touch> supports_;
    /// What rests on the cluster, or on something that does, or has struck it. Highest first.
    Table<Neighbour*> burdens_;
    Statics statics_;
    ContactForces forces_;
};

}  // namespace spinneret
