// Blueprint files: a cluster or a contraption, with what each of its parts is made of. All of these throw `InputError`.
#pragma once

#include <span>

#include "assets/scene.hpp"

namespace spinneret {

/// `parts` has one entity for each of the blueprint's parts. The file is written atomically.
void save_blueprint(const std::filesystem::path& file, const Blueprint& blueprint, std::span<const Entity> parts);

/// A scene with nothing but the parts, and one `Build` of them at the origin.
Scene load_blueprint(const std::filesystem::path& file);

}  // namespace spinneret
