// The keys of one entity and of its links, as the bench lists them.
#pragma once

#include <functional>

#include "play/bench/scene_edit.hpp"

namespace spinneret::app {

using Change = std::function<void(SceneEdit&, const Scene&)>;

struct KeyRow {
    std::string key;
    std::string value;    ///< As it would be typed.
    bool is_set = false;  ///< By the scene file. Otherwise the value is the default, or the glTF level's.
    bool is_flag = false;
};

struct KeySection {
    std::string title;
    std::vector<KeyRow> rows;
    std::function<Change(const std::string& key, const std::string& typed)> change;
    Change remove;  ///< Of a link in the scene file.
};

/// The entity's own keys come first.
std::vector<KeySection> key_sheet(const SceneEdit& edit, const Scene& scene, std::size_t entity);

}  // namespace spinneret::app
