// Gathers a scene's entities from its files. All is read and counted before any geometry is made, so that a mistake or
// a limit is reported at once. Everything here throws `InputError`.
#pragma once

#include <deque>
#include <set>
#include <tuple>

#include "assets/scene/keys.hpp"
#include "assets/scene/tagged_model.hpp"
#include "assets/track.hpp"

namespace spinneret {

class SceneBuilder {
public:
    /// The documents that it is given must outlive it.
    explicit SceneBuilder(Scene& scene) : scene_(scene), names_(scene.entities) {}

    /// `where` is what named the file, if anything did.
    void add_level(const std::filesystem::path& file, const std::optional<Field>& where = {});
    /// Before the level: a name of the scene's own is not given to a body or a collider of the level.
    void reserve_name(const std::string& name) { reserved_.insert(name); }
    /// Before the level: keys for its entities, by their names.
    void set_overrides(const Field& overrides);
    void add_entity(const Field& keys);
    /// The parts are called `name`.1, `name`.2 and so on.
    void add_blueprint(const Field& blueprint, const std::string& name, const Pose& frame, const Field& where);
    /// Once all entities are there.
    void add_links(const Field& links);
    /// Last, since characters take their size from the tuning.
    void finish();

    [[nodiscard]] const Names& names() const { return names_; }

private:
    struct Draft {
        Field keys;
        Field where;  ///< What an error about the entity as a whole names.
        Shape shape;
        const TaggedModel* model = nullptr;
        int node = TaggedModel::whole;
        std::optional<NodeFilter> filter;
    };

    const TaggedModel& model(const std::filesystem::path& file, const std::optional<Field>& where);
    void add_node(const TaggedModel& level, int node);
    void apply_overrides(Entity& entity, Draft& draft);
    /// True if its settings were replaced.
    bool apply_overrides(SceneJoint& joint, bool& spring_is_force);
    void check_overrides() const;
    void animate(Entity& entity, const Draft& draft);
    void warn_of_still_nodes(const TaggedModel& level);
    void add_level_lights(const TaggedModel& level);
    void add_listed(const Field& keys, Entity entity, const Field& where, bool in_blueprint = false);
    void add(Entity entity, Draft draft);
    void count(const Entity& entity, const Draft& draft);
    /// Unless it `is_placed`, it goes where the two meet.
    void link(const Field& where, std::size_t a, std::size_t b, const JointDef& joint = {}, bool is_placed = false);
    void add_blueprint_links(const Field& blueprint, Build& build);
    void add_level_joints(const TaggedModel& level);
    [[nodiscard]] std::optional<std::size_t> entity_at(const TaggedModel& level, int node) const;
    void finish_joints();
    /// After the joints, which levers and motors need.
    void finish_wires();
    void add_wire(const Field& name, std::size_t source, std::size_t target);
    void read_source_keys(std::size_t source);
    void read_target_keys(std::size_t target);
    void read_doubtful_keys(Draft& draft, Entity& entity);
    void warn(const Field& where, const std::string& cause);
    void warn_of_slips(const Field& extras);
    void warn_of_slips(const Field& keys, const Entity& entity);
    void warn_of_rotation(const Field& keys);
    void warn_of_crowding();
    [[nodiscard]] std::string name_for(const TaggedModel& level, int node) const;
    static void take_physics(Draft& draft, Entity& entity);
    void assign_filters();
    void finish_character(Entity& entity, const Draft& draft);
    void finish_solid(Entity& entity, Draft& draft);

    Scene& scene_;
    Names names_;
    std::vector<Draft> drafts_;  ///< One for each entity.
    std::map<std::filesystem::path, TaggedModel> models_;
    std::map<std::filesystem::path, Document> blueprints_;
    std::map<std::string, std::shared_ptr<const Solid>> solids_;
    std::map<std::tuple<const TaggedModel*, int, float, float, BoneMap>, std::shared_ptr<const Rig>> rigs_;
    std::set<std::pair<std::size_t, std::size_t>> linked_;
    std::set<std::string> reserved_;
    std::map<int, std::size_t> level_entities_;  ///< By node.
    Track::Channels level_channels_;
    std::map<std::string, Field, std::less<>> overrides_;
    std::deque<Field> overridden_;       ///< The level's own keys, under those.
    std::map<std::size_t, Pose> moves_;  ///< What an override has done to an entity's pose.
    std::set<std::pair<std::string, std::string>> overridden_joints_;
    std::size_t listed_ = 0;
    // Joints that need their parts' shapes: welds that have no place yet, and springs that are given as a stiffness.
    std::vector<std::size_t> unplaced_, sprung_;
    std::vector<std::pair<std::size_t, std::size_t>> unplaced_in_builds_;
    std::size_t decoded_bytes_ = 0, triangles_ = 0, meshes_ = 0, players_ = 0, characters_ = 0, limbs_ = 0, joints_ = 0;
};

/// Fails with: there are too many `what`.
void check_limit(const Field& where, std::size_t count, std::size_t limit, std::string_view what);

}  // namespace spinneret
