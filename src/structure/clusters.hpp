// Changes to the link graph, and the clusters that follow from it.
#pragma once

#include "structure/structure.hpp"

namespace spinneret {

/// Links the two parts at the pairing's exact pose, and makes their clusters one. False if there is no room.
bool merge(Structure& structure, const Pairing& pairing, PartId maker);

/// Takes away every link of the part, with an event for each. False if it had none.
bool detach(Structure& structure, PartId part, ActorId by, Reason reason);

/// The same for every link of its cluster.
void dissolve(Structure& structure, PartId part, Reason reason);

/// Takes away one link, with its event.
void unlink(Structure& structure, Link link, ActorId by, Reason reason);

/// Makes clusters of uncombined weaveables whose links are in the table already. False if there is no room.
bool assemble(Structure& structure, std::span<const Member> members, const Pose& frame);

Status link_as_they_stand(Structure& structure, std::span<const Link> links);
Blueprint blueprint_of(const Structure& structure, PartId part);
Status build_blueprint(Structure& structure, const Blueprint& blueprint, std::span<const PartId> parts,
                       const Pose& frame);

bool point_is_free(const Structure& structure, PartId part, std::uint32_t point);
std::uint32_t cluster_size(const Structure& structure, PartId part);

/// Fills `scratch.placed` with the parts of a cluster, as they lie when `part` has this pose.
std::span<const Placed> place_cluster(const Structure& structure, PartId part, const Pose& pose);

}  // namespace spinneret
