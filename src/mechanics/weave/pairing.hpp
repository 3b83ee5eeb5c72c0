// Finds the pair of snap points that `combine` would join.
#pragma once

#include "mechanics/weave/hold.hpp"

namespace spinneret {

/// Sets the hold's `pairing`, or else its `no_pairing`.
void update_pairing(const Context& context, const Actor& actor, Hold& hold);

/// The same for the given pair alone. Its parts must be weaveables, one in the held cluster and one outside it.
void choose_pairing(const Context& context, const Actor& actor, Hold& hold, const SnapPair& wanted);

/// The nearest pair of free points within `reach`, whether or not they could be joined.
std::optional<Pairing> nearest_free_pairing(const Context& context, const Actor& actor, const Hold& hold, float reach);

/// Why the actor cannot make this join as things stand, or `none`.
Reason pairing_refusal(const Context& context, const Actor& actor, const Pairing& pairing);

/// Whether the hold has a pairing, with one end on the held cluster and the other off it.
bool is_paired(const Context& context, const Hold& hold);

Ghost ghost_of(const Context& context, const Pairing& pairing);

}  // namespace spinneret
