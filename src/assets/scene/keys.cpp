#include "assets/scene/keys.hpp"

#include <charconv>

#include "assets/limits.hpp"
#include "assets/scene/joint_keys.hpp"
#include "base/geometry.hpp"

namespace spinneret {
namespace {

float positive(const Field& field, float most) {
    if (field.number() <= 0) {
        field.must_be("above 0");
    }
    if (field.number() > most) {
        field.must_be("at most " + number_text(most));
    }
    return field.number();
}

float within_or(const Field& field, float least, float most, float fallback) {
    return field ? field.within(least, most) : fallback;
}

AuthoredSnapPoint read_snap_point(const Field& field) {
    Words keys = joint_keys();
    keys.insert(keys.end(), {"position", "normal", "tangent", "kind"});
    field.allow_only(keys);
    const std::string kind = field["kind"].text_or("");
    const SnapPoint point{read_point(field["position"]), read_point(field["normal"], up), read_point(field["tangent"]),
                          snap_kind(as_key(kind))};
    if (normalized(point.normal) == Vec3{}) {
        field["normal"].must_be("a direction");
    }
    return {point, kind, read_joint_settings(field)};
}

void read_rules(const Field& keys, Entity& entity) {
    if (const Field move = keys["snap_move"]) {
        entity.snap_move = static_cast<SnapMove>(move.choice({"move_to_target", "move_to_origin"}, "snap_move"));
    }
    if (const Field ability = keys["ability"]; !ability.text_or("").empty()) {
        entity.ability = ability.choice({"claw", "none"}, "ability") == 0 ? claw_ability : AbilityId{};
    } else if (entity.role == Role::pickup) {
        entity.ability = claw_ability;
    }
    if (entity.role == Role::familiar) {
        const Words kinds{"small", "glider"};
        entity.kind = kinds[keys["kind"] ? keys["kind"].choice(kinds, "kind of familiar") : 0];
    }
    entity.respawn = within_or(keys["respawn"], 0, 1e6f, entity.respawn);
    if (const Field delay = keys["gets_up"]; delay && entity.role == Role::enemy) {
        const Tunable* tunable = find_tunable("character", "gets_up");
        entity.tuning.values.emplace_back(tunable, delay.within(0.0f, static_cast<float>(tunable->most)));
    }
    entity.min_mass = within_or(keys["min_mass"], 0, 1e9f, entity.min_mass);
    entity.letter = keys["letter"].text_or("");
    entity.word = keys["word"].text_or("");
    entity.bot = keys["bot"].flag_or(false);
}

}  // namespace

const Words& role_names() {
    static const Words names{"terrain",  "weaveable", "collectible", "pickup",     "player", "enemy", "familiar",
                             "platform", "plate",     "door",        "checkpoint", "goal",   "base",  "hazard"};
    return names;
}

std::string_view name(Role role) { return role_names()[static_cast<std::size_t>(role)]; }

const Words& property_keys() {
    static const Words keys{
        "role",        "box",        "sphere",   "mass",        "friction", "restitution", "color",    "fixed",
        "snap_points", "snap_move",  "no_weave", "no_claw",     "ability",  "respawn",     "kind",     "linked_to",
        "velocity",    "travel",     "seconds",  "opens",       "min_mass", "letter",      "word",     "owner",
        "bot",         "bones",      "spin",     "cylinder",    "thrust",   "gets_up",     "wired_to", "needs",
        "lever_angle", "deliver_to", "sees",     "sight_angle", "hears",    "chase_speed"};
    return keys;
}

Vec3 read_point(const Field& field, Vec3 fallback) {
    const Vec3 point = field.numbers_or(fallback);
    if (nearest_in(box_around({}, file_limits::coordinate), point) != point) {
        field.must_be("within 100 km");
    }
    return point;
}

glm::vec3 read_color(const Field& field) {
    if (field.is(Value::Kind::list) && (field.size() == 3 || field.size() == 4)) {
        return {field.at(0).within(0, 1), field.at(1).within(0, 1), field.at(2).within(0, 1)};
    }
    const std::string text = field.is(Value::Kind::text) ? field.text() : "";
    unsigned code = 0;
    if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], &text[7], code, 16).ptr != &text[7]) {
        field.must_be("\"#rrggbb\" or three numbers from 0 to 1");
    }
    return glm::vec3(code >> 16U, code >> 8U & 255U, code & 255U) / 255.0f;
}

EventType read_event(const Field& field) {
    if (const std::optional<EventType> type = event_named(field.text())) {
        return *type;
    }
    Words names;
    for (std::uint32_t type = 0; !name(static_cast<EventType>(type)).empty(); ++type) {
        names.push_back(name(static_cast<EventType>(type)));
    }
    field.fail("unknown event " + in_quotes(field.text()) + suggestion(field.text(), names));
}

Pose read_pose(const Field& keys) {
    const Quat q = keys["rotation"].numbers_or(Quat{});
    const float square = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    if (square < 1e-6f || !std::isfinite(square)) {
        keys["rotation"].must_be("a quaternion of about unit length");
    }
    // Normalizing one that is already as good as floats allow would change its last bits at every save.
    return {read_point(keys["position"]), std::abs(square - 1) < 2e-6f ? q : normalized(q)};
}

Vec3 read_scale(const Field& field) {
    const Vec3 scale = field.is(Value::Kind::list) ? field.numbers_or(Vec3{}) : Vec3{1, 1, 1} * field.number_or(1);
    for (const float factor : {scale.x, scale.y, scale.z}) {
        if (std::abs(factor) < 1e-6f || std::abs(factor) > 1e6f) {
            field.must_be(factor == 0 ? "other than zero" : "from a millionth to a million");
        }
    }
    return scale;
}

void read_source(const Field& keys, Source& source) {
    if (const Field box = keys["box"]) {
        const Vec3 size = box.numbers_or(Vec3{});
        if (std::min({size.x, size.y, size.z}) <= 0) {
            box.must_be("three sizes above 0");
        }
        source.box = size;
    }
    if (const Field sphere = keys["sphere"]) {
        source.sphere = positive(sphere, file_limits::coordinate);
    }
    if (const Field points = keys["snap_points"]) {
        source.snap_points.emplace();
        for (const Field& point : points.items()) {
            source.snap_points->push_back(read_snap_point(point));
        }
    }
}

void read_properties(const Field& keys, Entity& entity) {
    entity.mass = keys["mass"] ? keys["mass"].within(file_limits::least_mass, file_limits::most_mass) : entity.mass;
    entity.friction = within_or(keys["friction"], 0, 10, entity.friction);
    entity.restitution = within_or(keys["restitution"], 0, 1, entity.restitution);
    entity.fixed = keys["fixed"].flag_or(entity.fixed);
    entity.no_weave = keys["no_weave"].flag_or(false);
    entity.no_claw = keys["no_claw"].flag_or(false);
    entity.velocity = read_point(keys["velocity"]);
    entity.travel = read_point(keys["travel"]);
    // In a level, the "spin" of anything else may be some other tool's property.
    entity.spin = entity.role == Role::platform && !entity.track ? within_or(keys["spin"], -720, 720, 0) : 0;
    entity.seconds = keys["seconds"] ? positive(keys["seconds"], 1e6f) : entity.seconds;
    if (keys["color"]) {
        entity.color = read_color(keys["color"]);
    }
    read_rules(keys, entity);
}

Senses read_senses(const Field& keys) {
    const Senses usual;
    return {within_or(keys["sees"], 0, 100, 0), within_or(keys["hears"], 0, 100, 0),
            within_or(keys["sight_angle"], 1, 360, usual.sight_angle),
            within_or(keys["chase_speed"], 0, 20, usual.chase_speed)};
}

Finish read_finish(const Field& keys) {
    return {within_or(keys["metallic"], 0, 1, 0), within_or(keys["roughness"], 0, 1, Finish{}.roughness),
            within_or(keys["emission"], 0, 1000, 0), within_or(keys["light"], 0, 1e6f, 0)};
}

std::size_t Names::find(const Field& name, const std::string& text, std::optional<Role> role) const {
    const std::string wanted(role ? spinneret::name(*role) : "entity");
    const auto found = indices_.find(text);
    if (found == indices_.end()) {
        Words known;
        for (const Entity& entity : entities_) {
            if (!role || entity.role == role) {
                known.push_back(entity.name);
            }
        }
        name.fail("unknown " + wanted + " " + in_quotes(text) + suggestion(text, known));
    }
    if (const Role actual = entities_[found->second].role; role && actual != role) {
        name.fail(in_quotes(text) + " is no " + wanted + ": its role is " + in_quotes(spinneret::name(actual)));
    }
    return found->second;
}

}  // namespace spinneret
