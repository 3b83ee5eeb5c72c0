#include "play/level_pictures.hpp"

#include "assets/input_error.hpp"
#include "base/geometry.hpp"
#include "render/picture.hpp"

namespace spinneret::app {
namespace {

constexpr Size size{672, 378};

/// From behind and above the start, toward the rest of the level.
Camera overview(const Game& game) {
    Box bounds = empty_box;
    for (const Entity& entity : game.scene().entities) {
        bounds = entity.role != Role::terrain ? grown(bounds, entity.pose.position) : bounds;
    }
    const Vec3 start = game.players().empty() ? Vec3{} : game.entity(game.players().front()).pose.position;
    const Vec3 ahead = bounds.min.x <= bounds.max.x ? capped(center(bounds) - start, 10) : Vec3{};
    if (game.scene().guide.view == ViewKind::isometric) {
        return {{start + ahead * 0.7f + Vec3{19, 20, 19}, start + ahead * 0.7f}};
    }
    const Vec3 way = normalized(level(ahead), -unit_axes[2]);
    return {.pose = {start - way * 4 + cross(way, up) * 3 + up * 6, start + way * 12},
            .field_of_view = 55,
            .near_player = true};
}

}  // namespace

GLuint LevelPictures::of(const std::filesystem::path& file, const GameOptions& options, Quality quality) {
    const auto [entry, is_new] = textures_.try_emplace(file);
    std::optional<gl::Texture>& texture = entry->second;
    if (!is_new) {
        return texture ? static_cast<GLuint>(*texture) : 0;
    }
    try {
        const Game game(std::make_shared<const Scene>(load_scene(file)), options);
        View view;
        Viewer().capture(game, {}, view);
        Renderer& renderer = renderer_ ? *renderer_ : renderer_.emplace();
        gl::Canvas canvas;
        canvas.bind(size);
        renderer.reset();
        renderer.draw(game, view, overview(game), size, {.quality = quality, .aids = false});
        const Picture picture = read_framebuffer(size);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glBindTexture(GL_TEXTURE_2D, texture.emplace());
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, size.width, size.height, 0, GL_RGB, GL_UNSIGNED_BYTE,
                     picture.rgb.data());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        return *texture;
    } catch (const InputError&) {
        // Choosing the level says why.
        return 0;
    }
}

}  // namespace spinneret::app
