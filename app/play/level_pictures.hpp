// A picture of each level for the menu, drawn from the level itself when it is first wanted.
#pragma once

#include <filesystem>
#include <map>

#include "render/gl/objects.hpp"
#include "render/renderer.hpp"

namespace spinneret::app {

class LevelPictures {
public:
    /// A texture, or 0 for a level that cannot be read. It leaves the window's framebuffer bound.
    GLuint of(const std::filesystem::path& file, const GameOptions& options, Quality quality);

private:
    std::optional<Renderer> renderer_;
    std::map<std::filesystem::path, std::optional<gl::Texture>> textures_;
};

}  // namespace spinneret::app
