#include "commands/trace.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/json_output.hpp"

namespace spinneret::app {
namespace {

template <class Items, class Convert>
Json list_of(const Items& items, Convert convert) {
    Json list = Json::array();
    for (const auto& item : items) {
        list.push_back(convert(item));
    }
    return list;
}

/// Null for a part that is no entity's.
Json name_of(const Game& game, PartId part) {
    const std::optional<std::size_t> index = game.entity_of(part);
    return index ? Json(game.name(*index)) : Json();
}

void add_player(const Game& game, const PlayerView& player, Json& json) {
    json["holding"] = name_of(game, player.hold ? player.hold->part : PartId{});
    json["carrying"] = name_of(game, player.carrying);
    json["ability"] = player.ability == claw_ability ? Json("claw") : Json();
    json["locked"] = player.locked;
    json["webbed"] = static_cast<bool>(player.webbed);
    json["controlling"] = name_of(game, player.controlling);
}

Json limbs_of(const Rig& rig, const std::vector<Pose>& poses) {
    Json limbs = Json::array();
    for (std::size_t limb = 0; limb < std::min(poses.size(), rig.limbs.size()); ++limb) {
        const Vec3 end{0, rig.limbs[limb].half_length, 0};
        Json& capsule = limbs.emplace_back();
        capsule["a"] = poses[limb] * -end;
        capsule["b"] = poses[limb] * end;
        capsule["radius"] = rig.limbs[limb].radius;
    }
    return limbs;
}

Json entity_of(const Game& game, const View& view, std::size_t index, bool last) {
    const Entity& definition = game.definition(index);
    const EntityView& state = view.entities[index];
    Json json;
    json["position"] = state.pose.position;
    json["rotation"] = state.pose.rotation;
    switch (definition.role) {
        case Role::weaveable:
            json["cluster"] = state.cluster.value;
            json["contraption"] = state.contraption.value;
            if (state.strain > 0) {
                json["strain"] = state.strain;
            }
            break;
        case Role::player: add_player(game, *std::ranges::find(view.players, index, &PlayerView::entity), json); break;
        case Role::enemy:
            json["down"] = state.ragdoll;
            json["limbs"] = limbs_of(*definition.rig, state.limbs);
            if (Poser poser; last) {
                json["skin"] = skin_of(*definition.rig->model, drawn_nodes(poser, *definition.rig, state));
            }
            break;
        case Role::base: json["filled"] = state.filled; break;
        default: break;
    }
    return json;
}

Json event_of(const Game& game, const Event& event) {
    Json json;
    json["type"] = name(event.type);
    if (event.player && event.player.value <= game.players().size()) {
        json["player"] = game.name(game.players()[event.player.value - 1]);
    }
    for (const auto& [key, part] : {std::pair("entity", event.part), {"other", event.other}}) {
        if (game.entity_of(part)) {
            json[key] = name_of(game, part);
        }
    }
    if (event.reason != Reason::none) {
        json["reason"] = name(event.reason);
    }
    return json;
}

Json web_of(const WebView& web) {
    Json json;
    json["joints"] = list_of(web.joints, [](const BlanketJoint& joint) { return joint.pose.position; });
    json["locked"] = web.locked;
    if (web.sheet_side > 0) {
        json["sheet"] = {{"side", web.sheet_side}, {"vertices", web.vertices}};
    }
    return json;
}

Json line_of(const LineView& line) {
    return {{"points", list_of(line.points(), [](Vec3 point) { return point; })},
            {"length", line.length},
            {"tension", line.tension}};
}

Json strand_of(const std::vector<Pose>& joints) {
    return {{"joints", list_of(joints, [](const Pose& joint) { return joint.position; })}};
}

}  // namespace

void format_trace_line(const Game& game, const View& view, bool last, std::string& line) {
    // Names are unique, so each is appended without the search that `operator[]` would make.
    Json::object_t entities;
    entities.reserve(view.entities.size());
    for (std::size_t index = 0; index < view.entities.size(); ++index) {
        if (view.entities[index].exists && game.definition(index).role != Role::terrain) {
            entities.emplace_back(game.name(index), entity_of(game, view, index, last));
        }
    }
    line = json_line({{"tick", view.tick},
                      {"hash", fmt::format("{:016x}", game.hash())},
                      {"entities", std::move(entities)},
                      {"events", list_of(view.events, [&](const Event& event) { return event_of(game, event); })},
                      {"webs", list_of(view.webs, web_of)},
                      {"lines", list_of(view.lines, line_of)},
                      {"strands", list_of(view.strands, strand_of)},
                      {"camera", {{"position", view.camera.position}, {"target", view.camera.target}}}});
    line += '\n';
}

}  // namespace spinneret::app
