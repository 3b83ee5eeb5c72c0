#include "structure/structure.hpp"

namespace spinneret {

Structure::Structure(const MechanicsDef& def)
    : Registry(def),
      joiner(def.links),
      links(def.limits.links),
      ties(def.links, ties_per_web * def.limits.webs),
      hooks_(def.hooks) {}

WeaveableType Structure::add_type(const WeaveableDef& def) {
    TypeRecord type{.snap_move = def.snap_move, .fixed = def.fixed, .hooks = def.hooks};
    for (SnapPoint point : def.snap_points) {
        if (!finite(point.position) || !finite(point.normal) || !finite(point.tangent)) {
            return {};
        }
        point.normal = normalized(point.normal, up);
        const Vec3 tangent = without(point.tangent, point.normal);
        point.tangent = length(tangent) > 1e-3f ? normalized(tangent) : perpendicular(point.normal);
        type.points.push_back(point);
        type.bounds = grown(type.bounds, point.position);
    }
    types.push_back(std::move(type));
    return {static_cast<std::uint32_t>(types.size())};
}

Status Structure::add_weaveable(PartId part, WeaveableType type) {
    const Status status = type && type.value <= types.size() ? add_part(part, PartKind::weaveable) : Status::unknown;
    if (status == Status::ok) {
        PartRecord& record = *find(part);
        record.type = type;
        record.anchored = types[type.value - 1].fixed;
    }
    return status;
}

bool Structure::allows(WeaveAction action, PlayerId player, PartId part, PartId other) const {
    bool answer = true;
    call_hooks(part, [&](const WeaveHooks& hooks) { answer = answer && hooks.allows(action, player, part, other); });
    return answer;
}

bool Structure::has_point(PartId part, std::uint32_t point) const {
    return kind(part) == PartKind::weaveable && point < type(*find(part)).points.size();
}

bool Structure::is_valid() const {
    const auto valid_part = [&](const PartRecord& part) {
        return part.kind == PartKind::weaveable
                   ? part.type && part.type.value <= types.size() && (joiner != nullptr || !part.next)
                   : !part.anchored;
    };
    // The indices of a link's snap points are only ever compared.
    const auto valid_link = [&](const LinkRecord& link) {
        const PartRecord* a = find(link.a);
        return a != nullptr && a->kind == PartKind::weaveable && link.a != link.b && leader(link.b) == a->leader;
    };
    return Registry::is_valid() && std::ranges::all_of(parts, valid_part) && std::ranges::all_of(links, valid_link);
}

}  // namespace spinneret
