// Hands a web's sheet the triangles that are drawn under it.
#pragma once

#include <map>

#include "game/game.hpp"

namespace spinneret {

struct EntityView;

/// The world matrix of each node of a character's model, as it is drawn. Valid until the poser is next used.
std::span<const glm::mat4> drawn_nodes(Poser& poser, const Rig& rig, const EntityView& entity);

/// Where each vertex of the model is, for those nodes.
std::vector<Vec3> skin_of(const Model& model, std::span<const glm::mat4> nodes);

/// One web's sheet, and what it lies on.
class DrawnSheet {
public:
    const Sheet& update(const Game& game, std::span<const EntityView> entities, const WebStatus& web, Poser& poser);

private:
    /// The part of a primitive that is near the web.
    struct Piece {
        const Visual* visual = nullptr;
        const Primitive* primitive = nullptr;
        std::vector<std::uint32_t> indices;
    };
    struct Under {
        const Entity* definition = nullptr;
        Vec3 middle;  ///< Where the web was when the pieces were cut out, in the entity's frame.
        std::vector<Piece> pieces;
        std::vector<std::vector<glm::mat4>> palettes;  ///< Of a character, by skin.
    };

    /// False if the web and all that it lay on are just where they were.
    bool has_changed(std::span<const EntityView> entities, const WebStatus& web, const WebTuning& tuning);
    void find_what_is_under(const Game& game, const WebStatus& web, float reach);
    void add_character(Under& under, std::span<const glm::mat4> nodes);
    static void cut_out(Under& under, Vec3 middle, float reach);

    Sheet sheet_;
    std::map<std::size_t, Under> under_;  ///< By entity.
    std::vector<DrawnMesh> meshes_;
    std::uint64_t digest_ = 0;
    bool was_same_ = false;
};

}  // namespace spinneret
