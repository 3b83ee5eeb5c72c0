// Finds where each of a blanket's joints belongs.
#include "drape/lattice.hpp"

#include "base/sort.hpp"

namespace spinneret {
namespace {

/// Turned rays start this far above the flat position, so that the last of them skims the surface.
constexpr float pivot_height = 0.03f;

/// Joints keep at least this share of their spacing.
constexpr float closest = 0.3f;

struct Spot {
    Landing landing = Landing::hanging;
    PartId part;
    Vec3 point, normal;
    Vec3 origin;  ///< Of the ray.
    bool placed = false;
};

class Projector {
public:
    Projector(Blanket& blanket, const Queries& queries, const Filter& filter, const WebTuning& tuning,
              std::vector<BlanketRay>* log)
        : blanket_(blanket),
          joints_(blanket.joints()),
          queries_(queries),
          filter_(filter),
          tuning_(tuning),
          log_(log),
          normal_(blanket.frame.rotation * up) {}

    void run() {
        cast_direct_rays();
        std::array<std::size_t, max_joints> storage{};
        std::size_t missed = 0;
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            storage[missed] = i;
            missed += spots_[i].placed ? 0 : 1;
        }
        const std::span<std::size_t> order = std::span(storage).first(missed);
        sort_by(order, [&](std::size_t i) { return std::pair(ring(i), i); });
        for (const std::size_t i : order) {
            if (!wrap(i)) {
                hang(i);
            }
        }
        store();
    }

private:
    /// Half steps from the middle of the lattice, along rows and columns.
    [[nodiscard]] int ring(std::size_t i) const {
        const auto side = static_cast<int>(blanket_.side);
        return std::abs(2 * (static_cast<int>(i) % side) + 1 - side) +
               std::abs(2 * (static_cast<int>(i) / side) + 1 - side);
    }

    /// The neighbour toward the middle, in the row or else in the column; one of the middle pair has its twin.
    [[nodiscard]] std::size_t inner(std::size_t i, bool in_row) const {
        const std::size_t stride = in_row ? 1 : blanket_.side;
        const std::size_t place = in_row ? i % blanket_.side : i / blanket_.side;
        return 2 * place + 1 < blanket_.side ? i + stride : i - stride;
    }

    [[nodiscard]] Vec3 flat_position(std::size_t i) const { return blanket_.frame * flat(joints_[i].rest); }
    [[nodiscard]] float height(Vec3 point) const { return dot(point - blanket_.frame.position, normal_); }

    void note(const Ray& ray, const Hit& hit, bool turned) const {
        if (log_ != nullptr) {
            log_->push_back({ray.origin, hit ? hit.point : along(ray, ray.length), turned, static_cast<bool>(hit)});
        }
    }

    /// A ray that starts inside something has found no surface.
    [[nodiscard]] Hit cast_turned(const Ray& ray) const {
        const Hit hit = queries_.cast_ray(ray, filter_);
        note(ray, hit, true);
        return hit.distance > 0 ? hit : Hit{};
    }

    /// As high above the frame as there is room, so that no ray starts beyond a ceiling.
    [[nodiscard]] Vec3 find_apex() const {
        for (const float start : {0.03f, 0.15f, 0.4f, 0.9f}) {
            const Ray ray{blanket_.frame.position + normal_ * start, normal_,
                          std::max(tuning_.projector_height - start, 0.05f)};
            const Hit hit = queries_.cast_ray(ray, filter_);
            if (!hit || hit.distance > 0) {
                return along(ray, hit ? 0.9f * hit.distance : ray.length);
            }
        }
        return blanket_.frame.position;
    }

    void cast_direct_rays() {
        const Vec3 apex = find_apex();
        std::array<Ray, max_joints> rays{};
        std::array<Hit, max_joints> hits{};
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            rays[i] = ray_between(apex, flat_position(i));
            // A slanting ray needs longer to get as deep, but a very flat one would only spread the blanket thin.
            const float steepness = -dot(rays[i].direction, normal_);
            rays[i].length += steepness > 0.75f ? tuning_.depth / steepness : 0.3f * tuning_.depth;
        }
        queries_.cast_rays(std::span(rays).first(joints_.size()), filter_, std::span(hits).first(joints_.size()));
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            note(rays[i], hits[i], false);
            if (hits[i] && hits[i].distance > 0) {
                spots_[i] = {Landing::direct, hits[i].part, hits[i].point, hits[i].normal, apex, true};
                fold_up_wall(i, apex);
            }
        }
    }

    /// In an inner corner the blanket climbs the wall by as much as it would have lain behind it.
    void fold_up_wall(std::size_t i, Vec3 apex) {
        Spot& spot = spots_[i];
        const float behind = dot(spot.point - flat_position(i), spot.normal);
        if (behind <= 0 || height(spot.point) < behind + pivot_height || std::abs(dot(spot.normal, normal_)) > 0.5f) {
            return;
        }
        const Vec3 climb = normalized(without(normal_, spot.normal));
        const Vec3 wanted = flat_position(i) + (spot.normal + climb) * behind;
        // Square on to the wall, from where the way down from the apex is open.
        const float room = dot(apex - wanted, spot.normal);
        const Vec3 origin = wanted + spot.normal * std::clamp(room, 0.05f, 0.5f);
        if (const Hit hit = cast_turned({origin, -spot.normal, distance(origin, wanted) + 0.3f})) {
            spot = {
                Landing::direct, hit.part, hit.point, hit.normal, origin + climb * distance(origin, hit.point), true};
        }
    }

    [[nodiscard]] bool crowds_a_neighbour(std::size_t i, Vec3 point) const {
        return std::ranges::any_of(std::array{inner(i, true), inner(i, false)}, [&](std::size_t other) {
            return spots_[other].placed &&
                   distance(spots_[other].point, point) < closest * distance(flat_position(other), flat_position(i));
        });
    }

    /// Turns the ray about the flat position, from straight down to along `inward`, until it meets something that the
    /// blanket is long enough to wrap round to.
    [[nodiscard]] Hit turn_ray(Vec3 pivot, Vec3 inward) const {
        const float span = length(inward) + 0.1f;
        const auto cast = [&](float degrees) {
            const Vec2 angle = unit_circle(degrees);
            const float reach = std::min(tuning_.depth / std::max(angle.x, 1e-3f), span / std::max(angle.y, 1e-3f));
            const Hit hit = cast_turned({pivot, normalized(inward) * angle.y - normal_ * angle.x, reach});
            return dot(hit.normal, normal_) > -0.5f ? hit : Hit{};
        };
        // Round a square edge, a ray at this angle lands as far down the side as the joint lay beyond the edge.
        constexpr float true_to_length = 45;
        constexpr float last = 88;
        Hit too_deep;
        float missed = 0;
        for (int step = 0; missed < last; ++step) {
            float degrees = std::min(static_cast<float>(step) * tuning_.wrap_step, last);
            degrees = missed < true_to_length ? std::min(degrees, true_to_length) : degrees;
            Hit hit = cast(degrees);
            if (hit && (step == 0 || degrees >= true_to_length)) {
                for (int halving = 0; halving < 3 && degrees > true_to_length; ++halving) {
                    const float between = (missed + degrees) / 2;
                    const Hit nearer = cast(between);
                    (nearer ? degrees : missed) = between;
                    hit = nearer ? nearer : hit;
                }
                return hit;
            }
            too_deep = hit ? hit : too_deep;
            missed = degrees;
        }
        return too_deep;
    }

    /// How far above the frame the blanket leaves the surface, on its way out to this joint. A leaning frame dips into
    /// the surface on one side, and a ray turned from down there would wrap too far round.
    [[nodiscard]] float edge_height(std::size_t i, bool in_row) const {
        constexpr float most = 0.3f;
        for (std::uint32_t step = 0; step < blanket_.side / 2; ++step) {
            i = inner(i, in_row);
            if (spots_[i].landing == Landing::direct) {
                return std::clamp(height(spots_[i].point), 0.0f, most);
            }
        }
        return 0;
    }

    /// Along a row or a column if that works, which keeps the lattice from pinching; else straight at the middle.
    bool wrap(std::size_t i) {
        const Vec2 rest = joints_[i].rest;
        const auto firmness = [&](bool in_row) { return spots_[inner(i, in_row)].landing; };
        const bool row_first =
            firmness(true) != firmness(false) ? firmness(true) < firmness(false) : std::abs(rest.x) >= std::abs(rest.y);
        const Vec2 in_row{rest.x, 0};
        const Vec2 in_column{0, rest.y};
        const Vec3 pivot = flat_position(i) + normal_ * (edge_height(i, row_first) + pivot_height);
        for (const Vec2 way : {row_first ? in_row : in_column, row_first ? in_column : in_row, rest}) {
            const Hit hit = turn_ray(pivot, blanket_.frame.rotation * -flat(way));
            if (hit && !crowds_a_neighbour(i, hit.point)) {
                spots_[i] = {Landing::wrapped, hit.part, hit.point, hit.normal, pivot, true};
                return true;
            }
        }
        return false;
    }

    void hang(std::size_t i) {
        Vec3 sum;
        float count = 0;
        const Spot* holder = nullptr;
        for (const std::size_t other : {inner(i, true), inner(i, false)}) {
            if (spots_[other].placed) {
                const Vec3 thread = flat_position(i) - flat_position(other);
                sum += spots_[other].point + thread * 0.5f - up * (0.25f * length(thread));
                count += 1;
                holder = holder == nullptr || spots_[other].landing < holder->landing ? &spots_[other] : holder;
            }
        }
        Spot& spot = spots_[i];
        spot = {Landing::hanging, {}, flat_position(i), normal_, {}, true};
        if (holder != nullptr && holder->part) {
            const Ray thread = ray_between(holder->point + holder->normal * pivot_height, sum / count);
            const Hit hit = queries_.cast_ray(thread, filter_);
            spot.part = holder->part;
            spot.point = hit && hit.distance > 0 ? hit.point : sum / count;
            spot.normal = hit && hit.distance > 0 ? hit.normal : holder->normal;
        }
        spot.origin = spot.point + spot.normal * 0.1f;
    }

    void store() {
        PoseCache poses(queries_);
        const std::span<const Spot> spots = std::span(spots_).first(joints_.size());
        std::ptrdiff_t most = 0;
        blanket_.carrier = {};
        blanket_.resting_digest = 0;
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            const Spot& spot = spots[i];
            const std::size_t column = i % blanket_.side;
            const Vec3 row = spots[column + 1 < blanket_.side ? i + 1 : i].point - spots[column > 0 ? i - 1 : i].point;
            const Pose place{spot.point + spot.normal * tuning_.joint_lift, rotation_from_axes(spot.normal, row)};
            const std::optional<Pose> base = poses.of(spot.part);
            BlanketJoint& joint = joints_[i];
            joint.landing = spot.landing;
            joint.part = base ? spot.part : PartId{};
            joint.place = inverse(base.value_or(blanket_.frame)) * place;
            joint.ray_origin = inverse(place) * spot.origin;
            joint.lag = joint.pose.position - place.position;
            joint.scanned = inverse(blanket_.frame) * place.position;
            if (base && joint.part != blanket_.carrier && std::ranges::count(spots, spot.part, &Spot::part) > most) {
                most = std::ranges::count(spots, spot.part, &Spot::part);
                blanket_.carrier = spot.part;
                blanket_.carried_frame = inverse(*base) * blanket_.frame;
            }
        }
    }

    Blanket& blanket_;
    std::span<BlanketJoint> joints_;
    const Queries& queries_;
    const Filter& filter_;
    const WebTuning& tuning_;
    std::vector<BlanketRay>* log_;
    Vec3 normal_;
    std::array<Spot, max_joints> spots_{};
};

}  // namespace

void project_blanket(Blanket& blanket, const Queries& queries, const Filter& filter, const WebTuning& tuning,
                     std::vector<BlanketRay>* rays) {
    if (blanket.side >= 2 && blanket.side <= Blanket::max_side) {
        Projector(blanket, queries, filter, tuning, rays).run();
    }
}

}  // namespace spinneret
