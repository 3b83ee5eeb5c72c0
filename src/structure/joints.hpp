// The pool of joints, and the contraptions that follow from it. `clusters.hpp` adds and removes the links that own
// them.
#pragma once

#include "structure/structure.hpp"

namespace spinneret {

/// Why there cannot be so many more joints, or `none`.
Reason joint_refusal(const Structure& structure, std::size_t more);

/// A joint between two parts as they stand, with only the settings that its kind has.
PartJoint joint_between(const Structure& structure, Link parts, const JointDef& def);
/// The reverse: where the joint is now.
JointDef describe(const PartJoint& joint, const Pose& a, const Pose& b);

/// Puts the joint in a free slot, which there must be, and returns the link that owns it. A rope gets a line, for which
/// there must be room too, unless the record names one.
LinkRecord add_joint(Structure& structure, const JointRecord& record);
/// Frees the link's slot and its line, if it has them.
void remove_joint(Structure& structure, const LinkRecord& link);
/// Gives the slot another joint of the same kind, whose ends are in the same clusters.
void change_joint(Structure& structure, std::size_t slot, const PartJoint& joint);
/// Tells the back end, if any of this is news to it.
void drive_joint(Structure& structure, std::size_t slot, float speed, float force, bool stiff);
void shift_joints(Structure& structure, Vec3 move);

/// Works out each part's `contraption`, `next_cluster`, `mount` and `tied` after the links have changed.
void find_contraptions(Structure& structure);

/// Visits the joints that have an end in the part's contraption, but not its lines.
template <class AnyStructure, class Visit>
void for_joints(AnyStructure& structure, PartId part, Visit visit) {
    const PartId whole = structure.contraption(part);
    for (auto& record : structure.joints) {
        if (record.joint.b && !record.line &&
            structure.contraption(structure.weaveable_end(record.joint.a, record.joint.b)) == whole) {
            visit(record);
        }
    }
}

/// Visits the records of all parts of the contraption.
template <class Visit>
void for_parts_of(const Structure& structure, PartId part, Visit visit) {
    structure.for_clusters(part, [&](PartId cluster) { structure.for_members(cluster, visit); });
}

/// The same for all that lines tie to it as well, a contraption at a time.
template <class Visit>
void for_tied_parts(const Structure& structure, PartId part, Visit visit) {
    const PartRecord* own = structure.find(part);
    if (own == nullptr || !own->tied) {
        for_parts_of(structure, part, visit);
        return;
    }
    for (const PartRecord& other : structure.parts) {
        if (other.tied == own->tied && structure.contraption(other.id) == other.id) {
            for_parts_of(structure, other.id, visit);
        }
    }
}

}  // namespace spinneret
