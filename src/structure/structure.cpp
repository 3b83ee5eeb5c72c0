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

}  // namespace spinneret
