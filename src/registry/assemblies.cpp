// Contraptions as the mechanics move them.
#include "registry/registry.hpp"

namespace spinneret {

PartId Registry::contraption(PartId id) const {
    const PartRecord* part = find(id);
    return part == nullptr ? id : part->contraption ? part->contraption : part->leader;
}

PartId Registry::tied_whole(PartId id) const {
    const PartRecord* part = find(id);
    return part != nullptr && part->tied ? part->tied : contraption(id);
}

Mount Registry::mount(PartId id) const {
    const PartRecord* part = find(id);
    return part != nullptr ? part->mount : Mount::loose;
}

PartId Registry::assembly(PartId id) const {
    const PartRecord* part = find(id);
    return part == nullptr ? id : part->contraption && part->mount == Mount::loose ? part->contraption : part->leader;
}

float Registry::loose_mass(PartId id) const {
    if (const PartRecord* part = find(id); part == nullptr || !part->contraption) {
        return bodies.body(id).mass;
    }
    float mass = 0;
    for_clusters(id, [&](PartId cluster) { mass += bodies.body(cluster).mass; });
    return mount(id) == Mount::loose ? mass : 0;
}

Hit Registry::sweep(PartId id, const Pose& from, Vec3 move, const Filter& filter) const {
    if (const PartRecord* part = find(id); part == nullptr || !part->contraption) {
        return bodies.sweep(id, from, move, filter);
    }
    const FilterBy others(
        [&, own = assembly(id)](PartId other) { return assembly(other) != own && filter.accepts(other); });
    const Pose shift = from * inverse(pose(id));
    Hit first;
    for_assembly(id, [&](PartId cluster) {
        const Hit hit = bodies.sweep(cluster, shift * pose(cluster), move, others);
        first = hit && (!first || hit.distance < first.distance) ? hit : first;
    });
    return first;
}

float Registry::overlap(PartId id, const Pose& at, const Filter& filter) const {
    if (const PartRecord* part = find(id); part == nullptr || !part->contraption) {
        return bodies.overlap(id, at, filter);
    }
    const FilterBy others(
        [&, own = assembly(id)](PartId other) { return assembly(other) != own && filter.accepts(other); });
    const Pose shift = at * inverse(pose(id));
    float deepest = 0;
    for_assembly(id, [&](PartId cluster) {
        deepest = std::max(deepest, bodies.overlap(cluster, shift * pose(cluster), others));
    });
    return deepest;
}

}  // namespace spinneret
