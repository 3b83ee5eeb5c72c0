#include "assets/guide.hpp"

#include <algorithm>

#include "assets/scene/keys.hpp"

namespace spinneret {
namespace {

/// An event's name, an object with "event" and "entity", or a list of those.
std::vector<Cue> read_cues(const Field& field, const Names& names) {
    std::vector<Cue> cues;
    for (const Field& item : field && !field.is(Value::Kind::list) ? std::vector{field} : field.items()) {
        if (item.is(Value::Kind::object)) {
            item.allow_only({"event", "entity"});
            cues.push_back(
                {read_event(item["event"]), item["entity"] ? static_cast<int>(names.find(item["entity"])) : -1});
        } else {
            cues.push_back({read_event(item)});
        }
    }
    return cues;
}

Hint read_hint(const Field& field, const Names& names) {
    constexpr float anywhere = 1e6f;
    field.allow_only({"text", "position", "radius", "holding", "after", "until"});
    Hint hint{field["text"].text(), field["position"].numbers_or(Vec3{})};
    hint.after = read_cues(field["after"], names);
    hint.until = read_cues(field["until"], names);
    if (!field["position"] && (field["after"] || field["until"])) {
        hint.radius = anywhere;
    }
    if (field["radius"]) {
        hint.radius = field["radius"].within(0.1f, 100000);
    }
    if (field["holding"]) {
        hint.holding = field["holding"].flag_or(false);
    }
    return hint;
}

}  // namespace

const Hint* Guide::hint_at(Vec3 feet, bool holding, const std::function<bool(const Cue&)>& has_come) const {
    const auto rank = [&](const Hint& hint) { return std::pair(hint.after.empty(), distance(hint.position, feet)); };
    const Hint* best = nullptr;
    for (const Hint& hint : hints) {
        const bool is_due = (hint.after.empty() || std::ranges::any_of(hint.after, has_come)) &&
                            std::ranges::none_of(hint.until, has_come);
        if (is_due && distance(hint.position, feet) <= hint.radius && hint.holding.value_or(holding) == holding &&
            (best == nullptr || rank(hint) < rank(*best))) {
            best = &hint;
        }
    }
    return best;
}

Guide read_guide(const Field& scene, const Names& names) {
    Guide guide;
    guide.title = scene["title"].text_or("");
    guide.description = scene["description"].text_or("");
    guide.order = scene["order"].number_or(guide.order);
    guide.palette = scene["palette"].flag_or(guide.palette);
    if (const Field view = scene["view"]) {
        guide.view = static_cast<ViewKind>(view.choice({"isometric", "third_person", "first_person"}, "view"));
    }
    for (const Field& hint : scene["hints"].items()) {
        guide.hints.push_back(read_hint(hint, names));
    }
    return guide;
}

}  // namespace spinneret
