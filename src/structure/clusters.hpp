// Changes to the link graph, and the clusters that follow from it.
#pragma once

#include "structure/structure.hpp"

namespace spinneret {

/// The link that a combine of the two would make. The part whose snap point names the joint is its second.
PartJoint joint_of(const Structure& structure, const Pairing& pairing);

/// Links the two parts at the pairing's exact pose. A weld makes their clusters one. False if there is no room.
bool merge(Structure& structure, const Pairing& pairing, PartId maker);

/// Takes away every link of the part, with an event for each. False if it had none.
bool detach(Structure& structure, PartId part, ActorId by, Reason reason);

/// The same for every link of its cluster.
void dissolve(Structure& structure, PartId part, Reason reason);

/// Takes away one link, with its event.
void unlink(Structure& structure, LinkRecord link, ActorId by, Reason reason);
/// The same for the link that owns a slot of the joints.
void unlink_joint(Structure& structure, std::size_t slot, Reason reason, ActorId by = {});

/// Makes clusters of uncombined weaveables whose links are in the table already. False if there is no room.
bool assemble(Structure& structure, std::span<const Member> members, const Pose& frame);

Status link_as_they_stand(Structure& structure, std::span<const Link> links);
/// Adds a link to the table, with the snap points that meet, and returns it. Two parts have one rigid link at most.
LinkRecord& add_standing_link(Structure& structure, PartId a, PartId b, const Pose& b_from_a, bool rigid = true);

/// Where a plain weld is: at its snap points, or else where the bounds of its parts meet.
Vec3 meeting_point(const Structure& structure, const LinkRecord& link);
bool point_is_free(const Structure& structure, PartId part, std::uint32_t point);
/// How many parts its assembly has.
std::uint32_t assembly_size(const Structure& structure, PartId part);

/// Fills `scratch.placed` with the parts of an assembly, as they lie when `part` has this pose.
std::span<const Placed> place_assembly(const Structure& structure, PartId part, const Pose& pose);

}  // namespace spinneret
