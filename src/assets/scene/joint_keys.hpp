// The keys of a link, the same in a scene, in a blueprint and on a snap point. All throw `InputError`.
#pragma once

#include "assets/document.hpp"
#include "spinneret/weaveable.hpp"

namespace spinneret {

/// In the order of `JointKind`.
const Words& joint_names();
/// Those that `read_joint_settings` reads.
const Words& joint_keys();

JointSettings read_joint_settings(const Field& keys);

/// Of a link that is an object. `first` and `second` are where its two parts are. A weld without "at" is left at zero.
JointDef read_joint(const Field& keys, Vec3 first, Vec3 second, const Words& further = {});
/// One point, or a list of them.
std::vector<Vec3> read_over(const Field& over, JointKind kind);

}  // namespace spinneret
