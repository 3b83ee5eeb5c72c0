#include "assets/guide.hpp"

#include "assets/document.hpp"

namespace spinneret {
namespace {

Hint read_hint(const Field& field) {
    field.allow_only({"text", "position", "radius"});
    Hint hint{field["text"].text(), field["position"].numbers_or(Vec3{})};
    if (field["radius"]) {
        hint.radius = field["radius"].within(0.1f, 100000);
    }
    return hint;
}

}  // namespace

Guide read_guide(const Field& scene) {
    Guide guide;
    guide.title = scene["title"].text_or("");
    guide.description = scene["description"].text_or("");
    guide.order = scene["order"].number_or(guide.order);
    guide.palette = scene["palette"].flag_or(guide.palette);
    for (const Field& hint : scene["hints"].items()) {
        guide.hints.push_back(read_hint(hint));
    }
    return guide;
}

}  // namespace spinneret
