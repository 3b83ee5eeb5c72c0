// What can be held and combined.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "spinneret/events.hpp"
#include "spinneret/physics.hpp"

namespace spinneret {

/// In the part's own frame.
struct SnapPoint {
    Vec3 position;
    Vec3 normal{0, 1, 0};    ///< Out of the part.
    Vec3 tangent;            ///< The edge that quarter turns count from; zero for the part's nearest axis.
    std::uint32_t kind = 0;  ///< Points join only their own kind. 0 is the plain one.
};

/// The kind that a name stands for; 0 for the empty name.
std::uint32_t snap_kind(std::string_view name);

/// Finds snap points for any shape. Meant for load time.
struct SnapPointJob {
    std::span<const Vec3> vertices;          ///< In the part's frame, already scaled.
    std::span<const std::uint32_t> indices;  ///< Three to a triangle, wound either way.
    float spacing = 1;                       ///< Of the rows along long faces, m.
    float min_thickness = 0.02f;             ///< A thinner shape counts as this thick, m.

    /// At least six points, or none if there is no triangle.
    [[nodiscard]] std::vector<SnapPoint> run() const;
};

/// Which side moves when a held cluster is combined with this weaveable.
enum class SnapMove : std::uint32_t {
    move_to_target,  ///< The held side comes to it.
    move_to_origin,  ///< It comes to the held side, unless it is anchored or stood on.
};

enum class WeaveAction : std::uint32_t { grab, combine, uncombine };

/// A weaveable's own behaviour. Hooks run inside the tick, and again when it is replayed after a rollback, so they
/// must not call back into the mechanics to change anything.
class WeaveHooks {
public:
    virtual ~WeaveHooks() = default;
    /// The veto. Also asked for the highlight and the ghost, so give the same answer for the same state.
    /// `other` is the far side of a combine. `player` is null for an actor that is no player.
    [[nodiscard]] virtual bool allows(WeaveAction /*action*/, PlayerId /*player*/, PartId /*part*/,
                                      PartId /*other*/) const {
        return true;
    }
    virtual void on_hover(PartId /*part*/, PlayerId /*player*/, bool /*hovered*/) {}
    virtual void on_select(PartId /*part*/, PlayerId /*player*/, bool /*held*/) {}
    virtual void on_combine(PartId /*part*/, PartId /*other*/) {}
    virtual void on_uncombine(PartId /*part*/, PartId /*other*/) {}
    virtual void on_reset(PartId /*part*/) {}
};

struct WeaveableDef {
    std::span<const SnapPoint> snap_points;  ///< Copied.
    SnapMove snap_move = SnapMove::move_to_target;
    bool fixed = false;           ///< Never moves, and anchors what joins it. Give it a static body.
    WeaveHooks* hooks = nullptr;  ///< Borrowed; optional.
    /// Empty, or one for each snap point: the link that a combine by it makes, about its normal. Copied.
    std::span<const JointSettings> joints;
    Vec3 thrust;  ///< The force on its centre while it is powered, in its own frame, N.
};

/// Two weaveables that are combined. A joint may have any other part at one end, or null for the world as `a`.
struct Link {
    PartId a, b;
    friend constexpr bool operator==(Link, Link) = default;
};

/// Where a link is, and what it allows. The default is a plain weld.
struct JointDef {
    JointSettings settings;
    Vec3 at;
    Vec3 axis{0, 1, 0};
    Vec3 to;  ///< A line runs from `at` on the first part to here on the second. Unlimited, it is as long as that.
};

/// A line between two things.
struct LineDef {
    static constexpr std::size_t max_over = 8;

    Link parts;                               ///< Any two but players and familiars. A null `a` is the world.
    Vec3 at, to;                              ///< On the first and on the second.
    float length = JointSettings::unlimited;  ///< Unlimited, it is as taut as it can be.
    float strength = 0;                       ///< N; 0 for a line that never parts.
    std::span<const Vec3> over;  ///< Points in the open that it is laid through, as above a beam, and then drawn taut.
};

/// The two sides of a combine.
struct SnapPair {
    static constexpr std::uint32_t any_point = ~0U;
    PartId held;   ///< Any part of the held cluster.
    PartId other;  ///< A weaveable outside it.
    /// Indices into their `WeaveableDef::snap_points`. With `any_point`, the nearest that is valid.
    std::uint32_t held_point = any_point, other_point = any_point;
};

/// A cluster or a contraption that can be built again.
struct Blueprint {
    struct Part {
        PartId source;  ///< The part that it was taken from, to tell what to make. Not read by `build`.
        Pose pose;      ///< In the cluster's frame.
    };
    struct Joint {
        std::uint32_t a = 0, b = 0;  ///< Indices into `parts`.
        friend constexpr bool operator==(Joint, Joint) = default;
    };
    std::vector<Part> parts;
    std::vector<Joint> links;
    std::vector<JointDef> joints;  ///< Empty if all are plain welds, and otherwise one for each link.
};

}  // namespace spinneret
