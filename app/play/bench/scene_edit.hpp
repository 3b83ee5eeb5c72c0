// A scene file that is being edited on the bench. What is not changed stays in it letter for letter.
#pragma once

#include "assets/json_text.hpp"
#include "assets/scene.hpp"

namespace spinneret::app {

/// The calls take the scene as it was read from the present text. All throw `InputError`.
class SceneEdit {
public:
    /// For a glTF level it starts a new scene on top of it, in a file beside it.
    explicit SceneEdit(const std::filesystem::path& file);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const JsonText& json() const { return json_; }
    /// Where the entity's keys go.
    [[nodiscard]] static JsonText::Path path_of(const Entity& entity);

    /// From what a designer typed. Text needs no quotes, and a list no brackets. Nothing takes the key away.
    void set(const JsonText::Path& object, const std::string& key, const std::string& typed);
    void set_link(std::size_t link, const std::string& key, const std::string& typed);
    /// Of a joint that the glTF level has.
    void set_joint(const Scene& scene, const SceneJoint& joint, const std::string& key, const std::string& typed);
    void add_link(const std::string& first, const std::string& second);
    void remove_link(std::size_t link);
    /// A weaveable takes along the others that it is linked to, and their joints.
    void move(const Scene& scene, std::size_t entity, const Pose& to);

    /// If the file has changed since it was read, it is left alone, and a new one beside it is written instead.
    void save();

private:
    void set_pose(const JsonText::Path& object, const Pose& from, const Pose& move);
    void move_links(const std::vector<std::string>& names, const Pose& move);

    std::filesystem::path file_;
    std::string bytes_;  ///< As they were on disk. Empty for a new file.
    JsonText json_;
};

/// Where the settings of a joint of the glTF level go.
JsonText::Path path_of(const Scene& scene, const SceneJoint& joint);

}  // namespace spinneret::app
