// What can be added to a running level: its own props, saved blueprints and dropped models.
#pragma once

#include "play/local_session.hpp"
#include "play/ui/notices.hpp"

namespace spinneret::app {

/// Every call says in the notices how it went.
class Palette {
public:
    Palette(std::filesystem::path blueprint_folder, Notices& notices, std::filesystem::path built_in_level = {})
        : folder_(std::move(blueprint_folder)), built_in_level_(std::move(built_in_level)), notices_(notices) {}

    /// One entity of each kind of loose weaveable.
    static std::vector<std::size_t> props(const Game& game);
    /// The player's own and those in a "blueprints" folder beside the scene or the built-in level, in order of name.
    [[nodiscard]] std::vector<std::filesystem::path> blueprints(const Scene& scene) const;

    void add_prop(LocalSession& session, std::size_t entity);
    void add_blueprint(LocalSession& session, const std::filesystem::path& file);
    void add_model(LocalSession& session, const std::filesystem::path& file);
    /// It never replaces another: a name that is taken gets a number.
    void save_held(const Session& session, std::string name);

private:
    void add(LocalSession& session, const std::filesystem::path& file, Scene (*read)(const std::filesystem::path&));

    std::filesystem::path folder_, built_in_level_;
    Notices& notices_;
};

}  // namespace spinneret::app
