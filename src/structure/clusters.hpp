// The link graph, which is the truth, and the clusters that follow from it.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

/// Links the two parts at the pairing's exact pose, and makes their clusters one. Returns the link's serial, or 0.
std::uint32_t merge(Context& context, const Pairing& pairing);

/// Takes away every link of the part, with an event for each. False if it had none.
bool detach(Context& context, PartId part, PlayerId player, Reason reason);

/// The same for every link of its cluster.
void dissolve(Context& context, PartId part, Reason reason);

/// Takes away one link, with its event.
void unlink(Context& context, const LinkRecord& link, PlayerId player, Reason reason);

Status link_as_they_stand(Context& context, std::span<const Link> links);
Blueprint blueprint_of(const Context& context, PartId part);
Status build_blueprint(Context& context, const Blueprint& blueprint, std::span<const PartId> parts, const Pose& frame);

bool point_is_free(const Context& context, PartId part, std::uint32_t point);
std::uint32_t cluster_size(const Context& context, PartId part);

/// Fills `scratch.placed` with the parts of a cluster, as they lie when `part` has this pose.
std::span<const Placed> place_cluster(const Context& context, PartId part, const Pose& pose);

/// Calls the part's own hooks and the host's.
template <class Call>
void call_hooks(const Context& context, PartId id, Call call) {
    const PartRecord* part = context.find(id);
    if (part == nullptr || part->kind != PartKind::weaveable) {
        return;
    }
    for (WeaveHooks* hooks : {context.type(*part).hooks, context.hooks}) {
        if (hooks != nullptr) {
            call(*hooks);
        }
    }
}

bool allowed(const Context& context, WeaveAction action, PlayerId player, PartId part, PartId other = {});

}  // namespace spinneret
