#include "assets/guide.hpp"

#include "assets/document.hpp"

namespace spinneret {
namespace {

Hint read_hint(const Field& field) {
    field.allow_only({"text", "position", "radius", "holding"});
    Hint hint{field["text"].text(), field["position"].numbers_or(Vec3{})};
    if (field["radius"]) {
        hint.radius = field["radius"].within(0.1f, 100000);
    }
    if (field["holding"]) {
        hint.holding = field["holding"].flag_or(false);
    }
    return hint;
}

}  // namespace

const Hint* Guide::hint_at(Vec3 feet, bool holding) const {
    const Hint* nearest = nullptr;
    for (const Hint& hint : hints) {
        const float away = distance(hint.position, feet);
        if (away <= hint.radius && hint.holding.value_or(holding) == holding &&
            (nearest == nullptr || away < distance(nearest->position, feet))) {
            nearest = &hint;
        }
    }
    return nearest;
}

Guide read_guide(const Field& scene) {
    Guide guide;
    guide.title = scene["title"].text_or("");
    guide.description = scene["description"].text_or("");
    guide.order = scene["order"].number_or(guide.order);
    guide.palette = scene["palette"].flag_or(guide.palette);
    if (const Field view = scene["view"]) {
        guide.view = static_cast<ViewKind>(view.choice({"isometric", "third_person", "first_person"}, "view"));
    }
    for (const Field& hint : scene["hints"].items()) {
        guide.hints.push_back(read_hint(hint));
    }
    return guide;
}

}  // namespace spinneret
