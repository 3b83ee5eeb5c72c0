// Entities from scenes, levels and blueprints.
#include "assets/scene/builder.hpp"

#include <algorithm>
#include <numeric>

#include "assets/files.hpp"
#include "assets/input_error.hpp"
#include "assets/limits.hpp"
#include "assets/transform.hpp"

namespace spinneret {
namespace {

namespace fs = std::filesystem;

fs::path one_name_for(const fs::path& file) {
    // The file itself may be a link, and its buffers then lie beside the link.
    std::error_code error;
    const fs::path folder = fs::weakly_canonical(fs::absolute(file, error).parent_path(), error);
    return error ? file : folder / file.filename();
}

/// A blueprint may have been moved into its level's "blueprints" folder since its paths were written. If the model is
/// not where they say, it is looked for by the end of its path, from the three folders above the blueprint's.
fs::path found_near(const fs::path& blueprint, const fs::path& model) {
    std::error_code ignored;
    const fs::path whole = model.lexically_normal().relative_path();
    for (auto first = whole.begin(); first != whole.end() && !fs::exists(model, ignored); ++first) {
        const fs::path end = std::accumulate(first, whole.end(), fs::path(), std::divides{});
        fs::path folder = one_name_for(blueprint).parent_path();
        for (int up = 0; up < 3 && *first != ".."; ++up) {
            folder = folder.parent_path();
            if (fs::is_regular_file(folder / end, ignored)) {
                return folder / end;
            }
        }
    }
    return model;
}

const Words& entity_keys() {
    static const Words keys = [] {
        Words words{"name",      "model",  "node",     "position",  "rotation", "scale",
                    "blueprint", "tuning", "metallic", "roughness", "emission", "light"};
        words.insert(words.end(), property_keys().begin(), property_keys().end());
        return words;
    }();
    return keys;
}

Shape plain_shape(const Source& source, const glm::mat4& stretch) {
    if (source.cylinder) {
        const auto [radius, length] = *source.cylinder;
        const glm::mat4 transform = stretch * matrix_of(Pose{}, {radius, length, radius});
        const NodeCollider round{
            .kind = NodeCollider::Kind::cylinder, .top_radius = 1, .bottom_radius = 1, .height = 1};
        return {{{unit_cylinder(), 0, transform}}, {{round, transform, {}, true}}};
    }
    const float radius = source.sphere.value_or(1);
    const glm::mat4 transform = stretch * matrix_of(Pose{}, source.box.value_or(Vec3{radius, radius, radius}));
    const NodeCollider sphere{.kind = NodeCollider::Kind::sphere, .top_radius = 1, .bottom_radius = 1};
    return {{{source.box ? unit_cube() : unit_sphere(), 0, transform}},
            {{source.box ? NodeCollider{} : sphere, transform}}};
}

/// A collectible or a plate that is only marked gets a shape of the usual size.
void give_default_shape(Entity& entity) {
    if (entity.role == Role::collectible) {
        entity.source.sphere = 0.25f;
    } else if (entity.role == Role::plate) {
        entity.source.box = Vec3{2, 0.1f, 2};
    }
}

}  // namespace

void check_limit(const Field& where, std::size_t count, std::size_t limit, std::string_view what) {
    if (count > limit) {
        where.fail("there are too many " + std::string(what) + "; the limit is " + std::to_string(limit));
    }
}

void SceneBuilder::warn(const Field& where, const std::string& cause) {
    constexpr std::size_t most = 200;
    if (scene_.warnings.size() < most) {
        scene_.warnings.push_back(where.message(cause));
    }
}

const TaggedModel& SceneBuilder::model(const fs::path& file, const std::optional<Field>& where) {
    const fs::path key = one_name_for(file);
    if (const auto found = models_.find(key); found != models_.end()) {
        return found->second;
    }
    try {
        const std::shared_ptr<const Model> model = load_model(file);
        decoded_bytes_ += model->decoded_bytes;
        if (decoded_bytes_ > file_limits::decoded_bytes) {
            throw InputError(file, "",
                             "with this, the scene's models decode to more than the limit of " +
                                 std::to_string(file_limits::decoded_bytes >> 20U) + " MiB");
        }
        scene_.warnings.insert(scene_.warnings.end(), model->warnings.begin(), model->warnings.end());
        scene_.inputs.insert(scene_.inputs.end(), model->inputs.begin(), model->inputs.end());
        return models_.emplace(key, model).first->second;
    } catch (const InputError& error) {
        if (where) {
            where->fail(error.what());
        }
        throw;
    }
}

void SceneBuilder::count(const Entity& entity, const Draft& draft) {
    std::size_t triangles = entity.source.model.empty() ? 0 : triangles_in(draft.shape.visuals);
    const std::size_t given = collider_triangles_in(draft.shape);
    meshes_ += draft.shape.visuals.size();
    for (const GivenCollider& collider : draft.shape.colliders) {
        meshes_ += 1 + collider.meshes.size();
    }
    triangles = entity.role == Role::terrain && triangles > 0 ? triangles : std::max(triangles, given);
    check_limit(draft.where, triangles_ += triangles, file_limits::level_triangles, "triangles in the level");
    if (is_solid(entity.role) && entity.role != Role::terrain) {
        check_limit(draft.where, triangles, file_limits::prop_triangles, "triangles for one prop");
    }
    check_limit(draft.where, meshes_, file_limits::level_meshes, "meshes and colliders in the level");
    check_limit(draft.where, scene_.entities.size() + 1, file_limits::entities, "entities");
    check_limit(draft.where, players_ += entity.role == Role::player ? 1 : 0, file_limits::players, "players");
    check_limit(draft.where, characters_ += is_character(entity.role) ? 1 : 0, file_limits::characters, "characters");
}

/// On a glTF node these may be some other tool's properties, so a fault in them is only a warning there.
void SceneBuilder::read_doubtful_keys(Draft& draft, Entity& entity) {
    const auto attempt = [&](const Field& field, auto read) {
        try {
            field ? read(field) : void();
        } catch (const InputError& error) {
            if (draft.model == nullptr || field.file() != draft.model->model()->file) {
                throw;
            }
            scene_.warnings.push_back(std::string(error.what()) + " (its " + in_quotes(field.key()) + " is ignored)");
        }
    };
    attempt(draft.keys["thrust"], [&](const Field& field) {
        const Vec3 thrust = field.numbers_or(Vec3{});
        if (!(length(thrust) <= 1e9f)) {
            field.must_be("at most 1e9 N");
        }
        entity.thrust = entity.role == Role::weaveable ? thrust : Vec3{};
    });
    if (entity.role == Role::enemy) {
        attempt(draft.keys[draft.keys["sees"] ? "sees" : "hears"],
                [&](const Field& /*field*/) { entity.senses = read_senses(draft.keys); });
    }
    attempt(draft.keys["cylinder"], [&](const Field& field) {
        const Vec2 size = field.numbers_or(Vec2{});
        if (!(std::min(size.x, size.y) > 0)) {
            field.must_be("a radius and a length above 0");
        }
        if (entity.source.is_plain() || !draft.shape.visuals.empty() || !draft.shape.colliders.empty() ||
            draft.keys["model"]) {
            field.fail(R"(it can have only one of "box", "sphere", "cylinder" and a model)");
        }
        entity.source.cylinder = size;
    });
}

void SceneBuilder::add(Entity entity, Draft draft) {
    Source& source = entity.source;
    Shape& shape = draft.shape;
    read_source(draft.keys, source);
    const bool has_model = !shape.visuals.empty() || !shape.colliders.empty() || draft.keys["model"];
    if ((source.box && source.sphere) || (has_model && (source.box || source.sphere))) {
        draft.where.fail(R"(it can have only one of "box", "sphere" and a model)");
    }
    read_doubtful_keys(draft, entity);
    scene_.warnings.insert(scene_.warnings.end(), shape.warnings.begin(), shape.warnings.end());
    if (!has_model && !source.is_plain()) {
        give_default_shape(entity);
    }
    if (source.is_plain()) {
        if (draft.model != nullptr) {
            source = {source.box,
                      source.sphere,
                      {},
                      {},
                      transform_of(draft.model->model()->nodes[draft.node].world).scale,
                      source.snap_points,
                      source.cylinder};
        }
        const Shape plain = plain_shape(source, matrix_of(Pose{}, source.scale));
        shape.visuals = plain.visuals;
        shape.colliders = plain.colliders;
    }
    take_physics(draft, entity);
    read_properties(draft.keys, entity);
    warn_of_slips(draft.keys, entity);
    if (is_character(entity.role)) {
        shape = {};
    }
    count(entity, draft);
    entity.lights = std::move(shape.lights);
    if (!names_.add(entity.name, scene_.entities.size())) {
        draft.where.fail("the name " + in_quotes(entity.name) + " is used twice");
    }
    scene_.entities.push_back(std::move(entity));
    drafts_.push_back(std::move(draft));
}

std::string SceneBuilder::name_for(const TaggedModel& level, int node) const {
    const std::string& own = level.model()->nodes[node].name;
    if (!level.role(node).empty() && !own.empty()) {
        return own;
    }
    std::string name = level.name(node);
    while (level.role(node).empty() && (reserved_.contains(name) || names_.has(name))) {
        name += " #" + std::to_string(node);
    }
    return name;
}

void SceneBuilder::add_node(const TaggedModel& level, int node) {
    const Field extras = level.extras(node);
    const Field where = level.field(node);
    const bool has_role = !level.role(node).empty();
    const bool is_loose = level.is_loose(node);
    Entity entity{name_for(level, node), is_loose ? Role::weaveable : Role::terrain, level.pose(node)};
    entity.source = {.model = one_name_for(level.model()->file), .node = level.name(node)};
    if (has_role) {
        Words roles = role_names();
        roles.emplace_back("snap");
        entity.role = static_cast<Role>(extras["role"].choice(roles, "role"));
    }
    const Vec3 at = entity.pose.position;
    if (std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)}) > file_limits::coordinate) {
        where.fail("its position must be within 100 km");
    }
    if (glm::determinant(glm::dmat3(glm::mat3(level.model()->nodes[node].world))) == 0 &&
        entity.role != Role::terrain) {
        where.fail("its scale must be other than zero");
    }
    try {
        entity.tuning = is_character(entity.role) ? read_own_tuning(extras["tuning"]) : OwnTuning{};
    } catch (const InputError& error) {
        // It may be some other tool's property.
        scene_.warnings.push_back(std::string(error.what()) + R"( (its "tuning" is ignored))");
    }
    Draft draft{extras, where, level.shape(node, {1, 1, 1}, !has_role && !is_loose), &level, node};
    if (!has_role) {
        // On a node that nobody tagged, a key of ours with a strange value is more likely some other tool's.
        draft.keys = where["no extras"];
        try {
            Entity tried = entity;
            read_properties(extras, tried);
            draft.keys = extras["box"] || extras["sphere"] || extras["snap_points"] ? draft.keys : extras;
        } catch (const InputError& error) {
            scene_.warnings.push_back(std::string(error.what()) + " (its properties are ignored)");
        }
    }
    animate(entity, draft);
    apply_overrides(entity, draft);
    level_entities_[node] = scene_.entities.size();
    add(std::move(entity), std::move(draft));
}

void SceneBuilder::add_level(const fs::path& file, const std::optional<Field>& where) {
    const TaggedModel& level = model(file, where);
    bool skips_colliders = false;
    level_channels_ = Track::moving_channels(*level.model());
    for (const int node : level.model()->scene) {
        const Node& data = level.model()->nodes[node];
        const int owner = level.owner(node);
        warn_of_slips(level.extras(node));
        if (level.role(node) == "snap") {
            if (const int above = level.owner(data.parent);
                above < 0 || (level.role(above) != "weaveable" && !level.is_loose(above))) {
                warn(level.field(node), "this snap point is not under a weaveable, and is ignored");
            }
        } else if (owner == node || (owner < 0 && data.mesh >= 0) || level.is_unseen_collider(node)) {
            add_node(level, node);
        }
        skips_colliders = skips_colliders || (data.collider && !level.is_unseen_collider(node) &&
                                              (owner < 0 || level.role(owner) == "terrain"));
    }
    add_level_joints(level);
    check_overrides();
    warn_of_still_nodes(level);
    add_level_lights(level);
    if (skips_colliders) {
        scene_.warnings.push_back(file.string() +
                                  ": terrain that has a mesh collides as it looks, so its colliders are skipped");
    }
}

void SceneBuilder::add_listed(const Field& keys, Entity entity, const Field& where, bool in_blueprint) {
    Source& source = entity.source;
    source.scale = read_scale(keys["scale"]);
    entity.finish = read_finish(keys);
    entity.listed = listed_ - 1;
    Draft draft{keys, where};
    if (const Field file = keys["model"]) {
        const fs::path written = path_from(keys.file(), file.text());
        const fs::path path = in_blueprint ? found_near(keys.file(), written) : written;
        draft.model = &model(path, file);
        draft.node = keys["node"] ? draft.model->node_named(keys["node"]) : TaggedModel::whole;
        draft.shape = draft.model->shape(draft.node, source.scale);
        source.model = one_name_for(path);
        source.node = keys["node"].text_or("");
        if (draft.node == TaggedModel::whole && !draft.model->model()->joints.empty()) {
            warn(file,
                 R"(the joints of this model are skipped, since it is one part; as a "level" it would have them)");
        }
        if ((entity.role == Role::terrain || entity.role == Role::platform) && !draft.model->model()->clips.empty()) {
            warn(file,
                 R"(the animations of this model are skipped, since it is one part; as a "level" it would play them)");
        }
        if (in_blueprint && draft.shape.body) {
            draft.shape.body->velocity = draft.shape.body->spin = {};
        }
    } else if (keys["node"]) {
        keys["node"].fail(R"("node" needs "model")");
    }
    add(std::move(entity), std::move(draft));
}

void SceneBuilder::add_entity(const Field& keys) {
    keys.allow_only(entity_keys());
    ++listed_;
    Entity entity{keys["name"].text_or(""), Role::terrain, read_pose(keys)};
    warn_of_rotation(keys);
    entity.role = keys["role"] ? static_cast<Role>(keys["role"].choice(role_names(), "role")) : Role::terrain;
    if (entity.name.empty()) {
        entity.name = std::string(name(entity.role)) + " #" + std::to_string(scene_.entities.size());
    }
    if (keys["tuning"] && !is_character(entity.role)) {
        keys["tuning"].fail(R"(only a player, an enemy or a familiar can have a "tuning" of its own)");
    }
    entity.tuning = read_own_tuning(keys["tuning"]);
    const Field blueprint = keys["blueprint"];
    if (!blueprint) {
        add_listed(keys, std::move(entity), keys);
        return;
    }
    keys.allow_only({"name", "role", "blueprint", "position", "rotation"});
    if (keys["role"] && entity.role != Role::weaveable) {
        keys["role"].must_be("\"weaveable\" for a blueprint");
    }
    const fs::path file = path_from(keys.file(), blueprint.text());
    if (!blueprints_.contains(file)) {
        try {
            blueprints_[file] = parse_handwritten_json(read_file(file, file_limits::text_bytes), file);
        } catch (const InputError& error) {
            blueprint.fail(error.what());
        }
        scene_.inputs.push_back(file);
    }
    add_blueprint(Field(blueprints_[file]), entity.name, entity.pose, keys);
}

void SceneBuilder::add_blueprint(const Field& blueprint, const std::string& name, const Pose& frame,
                                 const Field& where) {
    check_version(blueprint["version"]);
    blueprint.allow_only({"version", "parts", "links"});
    const Field parts = blueprint["parts"];
    if (parts.size() == 0) {
        parts.must_be("a list of at least one part");
    }
    check_limit(parts, parts.size(), file_limits::blueprint_parts, "parts");
    if (names_.has(name + ".1")) {
        where.fail("the name " + in_quotes(name) + " is used twice");
    }
    Build build{{}, {}, frame};
    for (const Field& part : parts.items()) {
        part.allow_only({"box",      "sphere",    "model",     "node",        "scale",    "position",
                         "rotation", "mass",      "friction",  "restitution", "color",    "fixed",
                         "no_weave", "no_claw",   "snap_move", "snap_points", "cylinder", "thrust",
                         "metallic", "roughness", "emission",  "light"});
        const Pose pose = read_pose(part);
        warn_of_rotation(part);
        build.blueprint.parts.push_back({{}, pose});
        build.entities.push_back(scene_.entities.size());
        add_listed(part, {name + "." + std::to_string(build.entities.size()), Role::weaveable, frame * pose}, part,
                   true);
    }
    add_blueprint_links(blueprint, build);
    scene_.builds.push_back(std::move(build));
}

}  // namespace spinneret
