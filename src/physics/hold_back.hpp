// Gives terrain the last word: no step takes a prop more than a little way into it, or deeper than it already was.
//
// Left alone, both engines let that happen. They do not sweep rotation, so the tip of a long cluster can be well inside
// before it has a contact; and their solvers squeeze a prop into the ground under a rope or a far heavier prop.
#pragma once

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "spinneret/ids.hpp"
#include "spinneret/math.hpp"

namespace spinneret {

/// For two faces that exactly touch, Jolt now and then reports a depth as large as the shapes. Any depth beyond this
/// is measured again at the `nudged` pose, m.
inline constexpr float doubtful_depth = 0.05f;
inline Pose nudged(const Pose& pose) { return {pose.position + Vec3{2e-4f, 3e-4f, 1e-4f}, pose.rotation}; }

struct TerrainContact {
    PartId terrain;
    float depth = 0;
    Vec3 out;  ///< Unit.
};

/// What a step did to a prop. Poses are of its centre of mass.
struct PropMove {
    Pose start, end;
    float radius = 0;        ///< From the centre of mass to the furthest point.
    float inner_radius = 0;  ///< Half the thickness of its thinnest piece.

    /// The furthest that any point of it can have gone.
    [[nodiscard]] float travel() const { return distance(start.position, end.position) + swing(); }
    /// How much of that comes from turning.
    [[nodiscard]] float swing() const {
        const Quat turn = end.rotation * inverse(start.rotation);
        return 2 * length({turn.x, turn.y, turn.z}) * radius;
    }
    [[nodiscard]] float tolerated_depth() const { return std::clamp(0.5f * inner_radius, least_tolerated, 0.025f); }

    /// How far apart poses are tested. A mesh has no inside, so a piece must be caught before its middle is through.
    [[nodiscard]] float stride() const { return std::clamp(inner_radius - tolerated_depth(), least_stride, 0.04f); }

    static constexpr float least_tolerated = 0.006f, least_stride = 0.004f;
};

struct HeldBack {
    Pose pose;
    float speed = 1;  ///< The share to keep. Mostly all: the next step's contacts take it in the usual way.
};

/// `contacts(pose, visit)` visits each `TerrainContact` that the prop would have at that pose.
template <class Contacts>
class HoldBack {
public:
    HoldBack(const PropMove& move, Contacts contacts, std::vector<TerrainContact>& work)
        : move_(move), contacts_(contacts), at_start_(work) {
        at_start_.clear();
    }

    /// At the first pose that is too deep, the prop stops turning and slides the rest of the way. Nothing if the move
    /// may stand.
    std::optional<HeldBack> run() {
        constexpr float most_strides = 255;
        const int strides = 1 + static_cast<int>(std::min(most_strides, move_.travel() / move_.stride()));
        const auto pose_at = [&](int step) {
            return step == strides
                       ? move_.end
                       : lerp(move_.start, move_.end, static_cast<float>(step) / static_cast<float>(strides));
        };
        int step = 0;
        Vec3 lift;
        while (lift == Vec3{} && step < strides) {
            lift = way_out(pose_at(++step));
        }
        if (lift == Vec3{}) {
            return std::nullopt;
        }
        std::optional<Pose> pose = lifted(pose_at(step), lift);
        if (!pose) {
            return HeldBack{pose_at(step - 1), 0.5f};
        }
        const Vec3 stride = (move_.end.position - move_.start.position) / static_cast<float>(strides);
        for (; step < strides; ++step) {
            const Pose next{pose->position + stride, pose->rotation};
            const std::optional<Pose> slid = lifted(next, way_out(next));
            if (!slid) {
                break;
            }
            pose = slid;
        }
        return HeldBack{*pose};
    }

private:
    /// Out of one thing may be into another. Nothing if a few tries find no room.
    std::optional<Pose> lifted(Pose pose, Vec3 lift) {
        for (int tries = 0; lift != Vec3{} && tries < 3; ++tries) {
            pose.position += lift;
            lift = way_out(pose);
        }
        return lift == Vec3{} ? std::optional(pose) : std::nullopt;
    }

    /// The move that ends the worst excess at this pose; zero if there is none.
    Vec3 way_out(const Pose& pose) {
        Vec3 lift = worst(pose);
        lift = length(lift) > doubtful_depth ? worst(nudged(pose)) : lift;
        if (lift == Vec3{} || start_known_) {
            return lift;
        }
        start_known_ = true;
        contacts_(move_.start, [&](const TerrainContact& contact) { at_start_.push_back(contact); });
        return worst(pose);
    }

    [[nodiscard]] Vec3 worst(const Pose& pose) const {
        float most = 0;
        Vec3 out;
        contacts_(pose, [&](const TerrainContact& contact) {
            float allowed = move_.tolerated_depth();
            for (const TerrainContact& earlier : at_start_) {
                allowed = earlier.terrain == contact.terrain ? std::max(allowed, earlier.depth) : allowed;
            }
            const float excess = contact.depth - allowed;
            const Vec3 way = contact.out;
            if (excess > 0 && std::tie(excess, way.x, way.y, way.z) > std::tie(most, out.x, out.y, out.z)) {
                most = excess;
                out = way;
            }
        });
        return most > 0 ? out * (most + 1e-4f) : Vec3{};
    }

    const PropMove& move_;
    Contacts contacts_;
    std::vector<TerrainContact>& at_start_;
    bool start_known_ = false;
};

}  // namespace spinneret
