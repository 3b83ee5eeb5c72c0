// What the readers refuse. docs/scenes.md lists these.
#pragma once

#include <cstddef>

namespace spinneret::file_limits {

inline constexpr std::size_t text_bytes = 32U << 20U;  ///< A scene or a blueprint.
inline constexpr std::size_t tuning_bytes = 1U << 20U;
inline constexpr std::size_t model_bytes = 256U << 20U;    ///< A glTF file with its buffers.
inline constexpr std::size_t decoded_bytes = 512U << 20U;  ///< What one glTF file, or all those of a scene, decode to.
inline constexpr std::size_t nesting = 64;                 ///< Of lists and objects.
inline constexpr std::size_t json_values = 4'000'000;
inline constexpr std::size_t node_depth = 256;
inline constexpr std::size_t model_triangles = 100'000'000;  ///< Counting every instance.
inline constexpr std::size_t level_triangles = 4'000'000;    ///< The same, over all entities.
inline constexpr std::size_t prop_triangles = 500'000;       ///< Of one entity that is solid and not terrain.
inline constexpr std::size_t level_meshes = 250'000;         ///< Placed meshes and colliders, over all entities.
inline constexpr std::size_t entities = 16384;               ///< An enemy counts once for each limb.
inline constexpr std::size_t players = 8;
inline constexpr std::size_t characters = 256;
inline constexpr std::size_t snap_points = 4096;  ///< Authored, on one weaveable.
inline constexpr std::size_t blueprint_parts = 1024;
inline constexpr std::size_t joints = 4096;  ///< Links that are not plain welds between weaveables.
inline constexpr std::size_t ticks = 100'000'000;
inline constexpr float least_mass = 0.001f, most_mass = 1e9f;  ///< kg.
inline constexpr float coordinate = 100'000;                   ///< m.

}  // namespace spinneret::file_limits
