// A web model of the kind that a game brings along: one mesh, skinned to the blanket's drawn joints.
#pragma once

#include <map>

#include "game/view.hpp"
#include "render/sketch/draw_list.hpp"

namespace spinneret::app {

class SkinnedWebs {
public:
    void add(const WebView& web, DrawList& list);

private:
    /// By the joints in a row, and the width at rest in centimetres.
    std::map<std::pair<std::uint32_t, long>, std::shared_ptr<const Model>> models_;
};

}  // namespace spinneret::app
