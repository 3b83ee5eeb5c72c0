#include "registry/stand_ins.hpp"

#include "registry/registry.hpp"

namespace spinneret {
namespace {

/// How far a ray goes before it enters a ball, given where it starts from the ball's centre. `direction` need not be
/// of unit length, and the result is in its lengths.
std::optional<float> ball_entry(Vec3 start, Vec3 direction, float radius) {
    const float rate = dot(direction, direction), toward = -dot(start, direction);
    const float square = toward * toward - rate * (dot(start, start) - radius * radius);
    return toward > 0 && square >= 0 && rate > 1e-12f ? std::optional((toward - std::sqrt(square)) / rate)
                                                      : std::nullopt;
}

void keep_nearer(Hit& nearest, const Hit& hit) {
    if (hit && (!nearest || std::pair(hit.distance, hit.part) < std::pair(nearest.distance, nearest.part))) {
        nearest = hit;
    }
}

Box bounds_of(const Ray& ray, float radius) {
    return padded(grown({ray.origin, ray.origin}, along(ray, ray.length)), radius);
}

}  // namespace

struct StandIns::Capsule {
    explicit Capsule(const CharacterRecord& character)
        : part(character.chest_limb ? character.chest_limb : character.body),
          radius(std::min(character.state.radius, character.state.height / 2)),
          axis{character.state.feet + up * radius, character.state.feet + up * (character.state.height - radius)} {}

    /// Of a sphere, or with a radius of 0 of a ray.
    [[nodiscard]] Hit cast(const Ray& ray, float ray_radius) const {
        const float both = radius + ray_radius;
        const auto hit_at = [&](float how_far) {
            const Vec3 inner = nearest_in(axis, along(ray, how_far));
            const Vec3 normal = normalized(along(ray, how_far) - inner, -ray.direction);
            return Hit{part, how_far, inner + normal * radius, normal};
        };
        if (distance(ray.origin, nearest_in(axis, ray.origin)) < both) {
            return ray_radius == 0 || dot(hit_at(0).normal, ray.direction) < 0 ? hit_at(0) : Hit{};
        }
        const std::optional<float> side = ball_entry(level(ray.origin - axis.min), level(ray.direction), both);
        const float height = along(ray, side.value_or(0)).y;
        Hit nearest;
        for (const std::optional<float> entry : {height >= axis.min.y && height <= axis.max.y ? side : std::nullopt,
                                                 ball_entry(ray.origin - axis.min, ray.direction, both),
                                                 ball_entry(ray.origin - axis.max, ray.direction, both)}) {
            keep_nearer(nearest, entry && *entry >= 0 && *entry <= ray.length ? hit_at(*entry) : Hit{});
        }
        return nearest;
    }

    /// Visits the centres of a row of balls that nearly fills it.
    template <class Visit>
    void for_balls(Visit visit) const {
        const int gaps = 1 + static_cast<int>(std::min(2 * distance(axis.min, axis.max) / radius, 15.0f));
        for (int i = 0; i <= gaps; ++i) {
            visit(lerp(axis.min, axis.max, static_cast<float>(i) / static_cast<float>(gaps)));
        }
    }

    PartId part;
    float radius;
    Box axis;
};

const CharacterRecord* StandIns::absent(PartId part) const {
    const PartId first = bodiless.empty() ? PartId{} : registry_.leader(part);
    return std::ranges::count(bodiless, first) > 0 && !is_in_world(first) ? registry_.character(first) : nullptr;
}

template <class Visit>
void StandIns::for_capsules(const Box& box, const Filter& filter, Visit visit) const {
    for (const PartId id : bodiless) {
        const CharacterRecord& character = *registry_.character(id);
        const Capsule capsule(character);
        if (character.placed && touches(box, padded(capsule.axis, capsule.radius)) && !is_in_world(id) &&
            filter.accepts(capsule.part)) {
            visit(capsule);
        }
    }
}

std::optional<Pose> StandIns::pose_with_stand_ins(PartId part) const {
    const CharacterRecord* character = absent(part);
    if (character == nullptr) {
        return queries_.pose(part);
    }
    const CharacterState& body = character->state;
    const Vec3 front = normalized(level(body.facing), unit_axes[2]);
    return Pose{part == character->chest_limb ? body.chest : body.feet + up * (body.height / 2),
                rotation_from_axes(up, cross(up, front))};
}

Box StandIns::bounds(PartId part) const {
    const CharacterRecord* character = absent(part);
    if (character == nullptr) {
        return bodies_.bounds(part);
    }
    const Capsule capsule(*character);
    const Pose inward = inverse(pose(part).value_or(Pose{}));
    return padded({inward * capsule.axis.min, inward * capsule.axis.max}, capsule.radius);
}

void StandIns::cast_rays(std::span<const Ray> rays, const Filter& filter, std::span<Hit> hits) const {
    queries_.cast_rays(rays, filter, hits);
    for (std::size_t i = 0; !bodiless.empty() && i < rays.size(); ++i) {
        for_capsules(bounds_of(rays[i], 0), filter,
                     [&](const Capsule& capsule) { keep_nearer(hits[i], capsule.cast(rays[i], 0)); });
    }
}

Hit StandIns::cast_sphere(const Ray& ray, float radius, const Filter& filter) const {
    Hit nearest = queries_.cast_sphere(ray, radius, filter);
    for_capsules(bounds_of(ray, radius), filter,
                 [&](const Capsule& capsule) { keep_nearer(nearest, capsule.cast(ray, radius)); });
    return nearest;
}

std::size_t StandIns::parts_in(const Box& box, const Filter& filter, std::span<PartId> out) const {
    std::size_t count = bodies_.parts_in(box, filter, out);
    for_capsules(box, filter, [&](const Capsule& capsule) {
        if (count < out.size()) {
            out[count++] = capsule.part;
        }
    });
    return count;
}

Box StandIns::cluster_bounds(PartId part, const Pose& at) const {
    const Pose moved = at * inverse(registry_.pose(part));
    Box box = transformed(bounds(part), at);
    registry_.for_members(part, [&](const PartRecord& member) {
        box = grown(box, transformed(bounds(member.id), moved * registry_.pose(member.id)));
    });
    return box;
}

// Only the back end knows the cluster's shape, so these two move the capsule against the cluster, where that really is.

Hit StandIns::sweep(PartId part, const Pose& from, Vec3 move, const Filter& filter) const {
    Hit nearest = bodies_.sweep(part, from, move, filter);
    if (bodiless.empty() || !(length(move) > 1e-6f)) {
        return nearest;
    }
    const Box start = cluster_bounds(part, from);
    const Pose actual = registry_.pose(part) * inverse(from);
    const Vec3 way = normalized(move);
    const FilterBy own([&](PartId id) { return registry_.leader(id) == registry_.leader(part); });
    for_capsules(grown(start, Box{start.min + move, start.max + move}), filter, [&](const Capsule& capsule) {
        capsule.for_balls([&](Vec3 center) {
            const Hit hit =
                queries_.cast_sphere({actual * center, actual.rotation * -way, length(move)}, capsule.radius, own);
            const Vec3 normal = inverse(actual.rotation) * -hit.normal;
            keep_nearer(nearest,
                        {hit ? capsule.part : PartId{}, hit.distance, center + normal * capsule.radius, normal});
        });
    });
    return nearest;
}

float StandIns::overlap(PartId part, const Pose& at, const Filter& filter) const {
    float deepest = bodies_.overlap(part, at, filter);
    if (bodiless.empty()) {
        return deepest;
    }
    const Pose actual = registry_.pose(part) * inverse(at);
    const FilterBy own([&](PartId id) { return registry_.leader(id) == registry_.leader(part); });
    const auto measure = [&](const Capsule& capsule, const Placed& member) {
        capsule.for_balls([&](Vec3 ball) {
            const Vec3 center = actual * ball;
            const Vec3 way = member.nearest(center) - center;
            const Ray ray{center, normalized(way, normalized(member.middle() - center, up)), capsule.radius};
            const Hit hit = length(way) < capsule.radius ? queries_.cast_ray(ray, own) : Hit{};
            deepest = std::max(deepest, hit ? capsule.radius - hit.distance : 0);
        });
    };
    for_capsules(cluster_bounds(part, at), filter, [&](const Capsule& capsule) {
        registry_.for_members(part, [&](const PartRecord& member) { measure(capsule, registry_.place(member.id)); });
    });
    return deepest;
}

}  // namespace spinneret
