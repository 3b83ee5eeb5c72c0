// The registry, with what joins parts to each other: snap points, links, joints, lines and ties.
#pragma once

#include "registry/registry.hpp"
#include "structure/line_table.hpp"
#include "structure/ties.hpp"

namespace spinneret {

struct TypeRecord {
    std::vector<SnapPoint> points;  ///< With unit normals and tangents.
    Box bounds = empty_box;         ///< Of the points.
    SnapMove snap_move = SnapMove::move_to_target;
    bool fixed = false;
    WeaveHooks* hooks = nullptr;
    std::vector<JointSettings> joints;  ///< Empty, or one for each point.
    Vec3 thrust;
};

inline constexpr std::uint32_t no_point = ~0U;

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

struct LinkRecord {
    PartId a, b;
    std::uint32_t point_a = no_point, point_b = no_point;  ///< The snap points that it takes up.
    Flag undoable;                                         ///< `maker` made it with a combine.
    PartId maker;
    std::uint32_t joint = 0;  ///< Its slot among the joints, plus one; 0 for a plain weld.
    Flag rigid = true;        ///< It is a weld within a cluster.
};

/// All that there is to a link that is no plain weld.
struct JointRecord {
    PartJoint joint;  ///< Without a second part for a free slot. `stiff` is what the back end has been told.
    Flag rigid;       ///< It is a weld within a cluster, which the back end does not know of.
    Flag running, frozen;
    float speed = 0, force = 0;  ///< Of the motor, as the back end has been told.
    float strain = 0;            ///< Its load as a share of its strength.
    float shock = 0;             ///< Its strain in the last tick, if a sudden stop began then.
    Flag shaken;                 ///< There was a sudden stop in the last tick.
    LineId line;                 ///< Null unless it is a rope.
};

/// Two snap points, and how their parts would be joined.
struct Pairing {
    PartId held, other;
    std::uint32_t held_point = 0, other_point = 0;
    Pose relative;  ///< The held part's final pose, in the other's frame.
    Flag other_moves;
};

#pragma GCC diagnostic pop

class Structure : public Registry {
public:
    explicit Structure(const MechanicsDef& def);

    Links* joiner;  ///< The back end's. Null if it has none.
    std::vector<TypeRecord> types;
    Table<LinkRecord> links;    ///< Oldest first.
    Table<JointRecord> joints;  ///< By slot.
    LineTable lines;            ///< Oldest first.
    TiePool ties;

    /// Null if a snap point, a joint or the thrust is not valid.
    WeaveableType add_type(const WeaveableDef& def);
    Status add_weaveable(PartId part, WeaveableType type);
    /// The part must be a weaveable.
    [[nodiscard]] const TypeRecord& type(const PartRecord& part) const { return types[part.type.value - 1]; }

    /// Whether it is a lift or the like: the host moves it, and what is combined with it rides along.
    [[nodiscard]] bool is_carrier(PartId part) const {
        return joiner != nullptr && !dynamic(part) && joiner->can_ride(part);
    }

    [[nodiscard]] bool has_joints() const { return joiner != nullptr && joiner->has_joints(); }
    /// Of a link's two ends, one that is a weaveable. Only a line may have none.
    [[nodiscard]] PartId weaveable_end(PartId a, PartId b) const { return kind(a) == PartKind::weaveable ? a : b; }

    /// Calls the part's own hooks and the host's.
    template <class Call>
    void call_hooks(PartId id, Call call) const {
        const PartRecord* part = find(id);
        if (part == nullptr || part->kind != PartKind::weaveable) {
            return;
        }
        for (WeaveHooks* hooks : {type(*part).hooks, hooks_}) {
            if (hooks != nullptr) {
                call(*hooks);
            }
        }
    }
    /// Whether no hook vetoes it.
    [[nodiscard]] bool allows(WeaveAction action, PlayerId player, PartId part, PartId other = {}) const;

    using Registry::is_valid;
    [[nodiscard]] bool is_valid() const;
    /// Whether the part is a weaveable that has this snap point.
    [[nodiscard]] bool has_point(PartId part, std::uint32_t point) const;
    template <class Archive>
    void archive(Archive& archive) {
        Registry::archive(archive);
        links.archive(archive);
        joints.archive(archive);
        lines.archive(archive);
        ties.archive(archive);
    }

private:
    WeaveHooks* hooks_;
};

/// Whether its numbers are finite and in range.
bool is_valid(const JointSettings& settings);
inline bool is_plain(const JointSettings& settings) {
    return settings.kind == JointKind::weld && settings.strength == 0;
}

}  // namespace spinneret
