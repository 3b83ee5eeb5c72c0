// The built-in figure: a skinned model with clips, made by code. It is 1.8 m tall and faces +Z.
#pragma once

#include "assets/model.hpp"

namespace spinneret::rigging {

namespace figure {

/// Its nodes. Each arm is an upper arm, a forearm and a hand, and each leg a thigh, a shin and a foot.
inline constexpr int hips = 0, spine = 1, chest = 2, head = 3, bone_count = 16;
inline constexpr std::array<int, 2> arms{4, 7}, legs{10, 13};
inline constexpr std::array<float, 2> sides{1, -1};  ///< Left is +X.

inline constexpr float hips_height = 0.94f, hip_drop = 0.05f, thigh_length = 0.4f, shin_length = 0.39f;
inline constexpr float ankle_height = hips_height - hip_drop - thigh_length - shin_length;

}  // namespace figure

Model figure_model();

/// One for each motion, named after it.
std::vector<Clip> figure_clips();

}  // namespace spinneret::rigging
