#include "play/bench/key_sheet.hpp"

#include <algorithm>

#include "assets/joint_output.hpp"
#include "assets/scene/keys.hpp"

namespace spinneret::app {
namespace {

/// Without the quotes of a text or the brackets of a list of numbers.
std::string as_typed(const std::string& written) {
    if (written.starts_with('"')) {
        return parse_handwritten_json(written, {}).root.text;
    }
    const bool is_flat = written.starts_with('[') && written.find_first_of("\"[{/", 1) == std::string::npos &&
                         written.find(',') != std::string::npos;
    return is_flat ? written.substr(1, written.size() - 2) : written;
}

std::string as_typed(const Json& value) {
    if (value.is_array()) {
        std::string text;
        for (const Json& item : value) {
            text += (text.empty() ? "" : ", ") + as_typed(item);
        }
        return text;
    }
    return value.is_null() ? "" : value.is_number() ? number_text(value) : as_typed(json_line(value));
}

/// `usual` has each key, with the value that it has unless the object at `path` says otherwise.
std::vector<KeyRow> rows_of(const SceneEdit& edit, const JsonText::Path& path, const Json& usual) {
    const std::string written = edit.json().get(path);
    const JsonText object(written.empty() ? "{}" : written);
    std::vector<KeyRow> rows;
    for (const auto& [key, value] : usual.items()) {
        const std::string own = object.get({key});
        rows.push_back({key, own.empty() ? as_typed(value) : as_typed(own), !own.empty(), value.is_boolean()});
    }
    return rows;
}

Json keys_of_role(const Scene& scene, const Entity& e) {
    const auto name_of = [&](int index) { return index >= 0 ? scene.entities[index].name : ""; };
    std::string wires;
    for (const int target : e.wiring.targets) {
        wires += (wires.empty() ? "" : ", ") + name_of(target);
    }
    const char* needs = e.wiring.needs_all ? "all" : "any";
    const float gets_up = e.tuning.over(scene.tuning).character.gets_up;
    switch (e.role) {
        case Role::weaveable:
            return {{"mass", e.mass},
                    {"fixed", e.fixed},
                    {"thrust", e.thrust},
                    {"wired_to", wires},
                    {"lever_angle", e.wiring.lever_angle},
                    {"needs", needs}};
        case Role::collectible:
            return {{"mass", e.mass},
                    {"letter", e.letter},
                    {"deliver_to", name_of(e.wiring.deliver_to)},
                    {"wired_to", wires}};
        case Role::pickup: return {{"respawn", e.respawn}};
        case Role::player: return {{"ability", e.ability ? "claw" : "none"}, {"bot", e.bot}};
        case Role::enemy:
            return {{"travel", e.travel},
                    {"seconds", e.seconds},
                    {"gets_up", gets_up >= 0 ? Json(gets_up) : Json()},
                    {"sees", e.senses.sight},
                    {"sight_angle", e.senses.sight_angle},
                    {"hears", e.senses.hearing},
                    {"chase_speed", e.senses.chase_speed},
                    {"wired_to", wires}};
        case Role::familiar: return {{"kind", e.kind}};
        case Role::platform:
            return {{"travel", e.travel},
                    {"seconds", e.seconds},
                    {"velocity", e.velocity},
                    {"spin", e.spin},
                    {"needs", needs}};
        case Role::door: return {{"travel", e.travel}, {"seconds", e.seconds}, {"needs", needs}};
        case Role::plate: return {{"min_mass", e.min_mass}, {"opens", name_of(e.opens)}, {"wired_to", wires}};
        case Role::base: return {{"word", e.word}, {"owner", name_of(e.owner)}};
        default: return Json::object();
    }
}

KeySection own_section(const SceneEdit& edit, const Scene& scene, std::size_t index) {
    const Entity& entity = scene.entities[index];
    const JsonText::Path path = SceneEdit::path_of(entity);
    const JsonText listed(edit.json().get(path).empty() ? "{}" : edit.json().get(path));
    Json keys{{"role", name(entity.role)}};
    for (const char* size : {"box", "sphere", "cylinder", "scale"}) {
        listed.get({size}).empty() ? void() : void(keys[size]);
    }
    keys.update(keys_of_role(scene, entity));
    if (!entity.geometry->colliders.empty()) {
        keys.update({{"friction", entity.friction},
                     {"restitution", entity.restitution},
                     {"no_weave", entity.no_weave},
                     {"no_claw", entity.no_claw}});
    }
    keys["color"] = nullptr;
    if (entity.listed && entity.source.is_plain()) {
        keys.update({{"metallic", entity.finish.metallic},
                     {"roughness", entity.finish.roughness},
                     {"emission", entity.finish.emission},
                     {"light", entity.finish.light}});
    }
    if (!listed.get({"blueprint"}).empty()) {
        keys = {{"blueprint", nullptr}};
    }
    return {entity.name, rows_of(edit, path, keys), [path](const std::string& key, const std::string& typed) -> Change {
                return [=](SceneEdit& changed, const Scene& /*scene*/) { changed.set(path, key, typed); };
            }};
}

Json link_keys(const Json& first) {
    Json keys = first;
    for (const char* key : {"limits", "motor", "spring", "length", "strength"}) {
        keys[key];
    }
    return keys;
}

void add_links(const SceneEdit& edit, const Entity& entity, std::vector<KeySection>& sheet) {
    const Document document = parse_handwritten_json(edit.json().text(), edit.file());
    const std::vector<Field> links = Field(document)["links"].items();
    for (std::size_t index = 0; index < links.size(); ++index) {
        const Field pair = links[index].is(Value::Kind::object) ? links[index]["parts"] : links[index];
        const std::string first = pair.at(0).text(), second = pair.at(1).text();
        if (first != entity.name && second != entity.name) {
            continue;
        }
        sheet.push_back(
            {"Link to " + (first == entity.name ? second : first),
             rows_of(edit, {"links", index}, link_keys({{"joint", "weld"}, {"at", nullptr}, {"axis", nullptr}})),
             [index](const std::string& key, const std::string& typed) -> Change {
                 return [=](SceneEdit& changed, const Scene& /*scene*/) { changed.set_link(index, key, typed); };
             },
             [index](SceneEdit& changed, const Scene& /*scene*/) { changed.remove_link(index); }});
    }
}

}  // namespace

std::vector<KeySection> key_sheet(const SceneEdit& edit, const Scene& scene, std::size_t entity) {
    std::vector<KeySection> sheet{own_section(edit, scene, entity)};
    add_links(edit, scene.entities[entity], sheet);
    for (const SceneJoint& joint : scene.joints) {
        if (joint.from_level && (joint.a == entity || joint.b == entity)) {
            Json settings{{"joint", "weld"}};
            add_settings(joint.def.settings, settings);
            const std::optional<std::size_t> other = joint.b == entity ? joint.a : joint.b;
            sheet.push_back({"The level's joint to " + (other ? scene.entities[*other].name : "the world"),
                             rows_of(edit, path_of(scene, joint), link_keys(settings)),
                             [joint](const std::string& key, const std::string& typed) -> Change {
                                 return [=](SceneEdit& changed, const Scene& now) {
                                     changed.set_joint(now, joint, key, typed);
                                 };
                             }});
        }
    }
    return sheet;
}

}  // namespace spinneret::app
