// What must hold of every prop and character in every tick of random play.
#pragma once

#include "soak/chaos.hpp"

namespace spinneret::test {

class BodiesInspector {
public:
    BodiesInspector(const Game& game, const std::shared_ptr<const Scene>& scene)
        : game_(game), trial_(scene, {test_backend()}) {}

    void check(const TickInput& input);

private:
    struct Track {
        std::optional<Vec3> middle;
        int sunk_for = 0;  ///< Ticks in which a prop has lain deep in another.
    };

    [[nodiscard]] bool was_placed(const TickInput& input, std::size_t entity) const;
    void check_path(std::size_t entity, bool placed);
    void check_shape(std::size_t entity);
    /// Plays on in a copy of the game, with all walking one way and then another.
    void check_players_can_walk();

    const Game& game_;
    Game trial_;
    std::vector<Track> tracks_;
};

}  // namespace spinneret::test
