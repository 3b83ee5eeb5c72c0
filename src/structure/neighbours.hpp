// How the bodies round the clusters moved in the last step, and what they touch. In a pile one body weighs on many
// clusters, so the back end is asked about each only once in a tick.
#pragma once

#include "structure/contact_forces.hpp"
#include "structure/structure.hpp"

namespace spinneret {

/// Of one body.
inline constexpr std::size_t most_contacts = 1024;
/// A sudden stop counts as taking this long, and the loads of shorter ticks are averaged over it, s.
inline constexpr float stopping_time = 1.0f / 60;

struct Neighbour : BodyState {
    PartId id;
    Vec3 acceleration, turning;
    bool sudden = false;     ///< It came to a sudden stop.
    bool gives_way = false;  ///< Forces move it, and it is not fixed in place.
    std::optional<std::span<Touch>> touches;

    // What `Loads` works out.
    std::optional<LinkLoad> own_load;  ///< All but what comes through its touches, about its centre.
    LinkLoad load;                     ///< With those from above.
    std::uint64_t shared = 0;          ///< A digest of the load that its touches' forces are for.
    bool burden = false, passed_down = false;
};

class Neighbours {
public:
    Neighbours(const Structure& structure, const Limits& limits);

    /// Before the step: forgets all velocities, and then notes those of a cluster and all near it.
    void forget_velocities() { before_.clear(); }
    /// Returns whether all of them are at rest.
    bool note_velocities(PartId cluster);

    /// After the step.
    void forget();
    /// Whether a body that was noted as asleep, or as just put in place, has moved in the step.
    [[nodiscard]] bool has_any_woken() const;
    /// Before each cluster. It may forget.
    void make_room();

    /// The part's cluster, or else the part.
    [[nodiscard]] PartId body_of(PartId part) const;
    Neighbour& find(PartId body) { return known_[number_of(body)]; }
    Neighbour& other(const Touch& touch) { return known_[touch.body]; }
    /// In order of part.
    std::span<Touch> touches_of(Neighbour& body);

private:
    struct Velocity {
        PartId body;
        Vec3 velocity, spin;
    };
    using Number = std::pair<PartId, std::uint32_t>;

    std::uint32_t number_of(PartId body);

    const Structure& structure_;
    Table<Velocity> before_;  ///< In order of body.
    Table<Neighbour> known_;  ///< The first stands for all that there is no room for, and does not give way.
    Table<Number> numbers_;   ///< In order of body.
    Table<Touch> touches_;
    Table<PartContact> contacts_;
};

/// Whether it moves too slowly for its load on anything to change soon.
inline bool is_at_rest(Vec3 velocity, Vec3 spin) {
    constexpr float creeping = 0.01f;
    return dot(velocity, velocity) + dot(spin, spin) < creeping * creeping;
}

}  // namespace spinneret
