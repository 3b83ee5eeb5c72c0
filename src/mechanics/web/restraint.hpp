// How a web holds things: the throw against a wall, the ties, and the struggle.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

void throw_ragdoll(Context& context, WebRecord& web, Vec3 direction, float speed);
/// One tick of flying to the wall and being flattened on it. The last one ties the limbs.
void press_to_wall(Context& context, WebRecord& web);
void struggle(Context& context, const WebRecord& web);

/// Guys the target out to the joints that landed round it.
void tie_prop(Context& context, WebRecord& web);
/// Ties down the limbs and props under the blanket that the web does not hold yet.
void tie_what_lies_under(Context& context, WebRecord& web);

/// Whether the web ties down the part's cluster, or the enemy whose limb it is.
bool ties_down(const Context& context, const WebRecord& web, PartId part);

template <class Test>
void untie_if(Context& context, WebRecord& web, Test test) {
    for (std::size_t i = 0; i < web.tie_count; ++i) {
        if (web.ties[i].a && test(web.ties[i])) {
            context.links->untie(web.slot * ties_per_web + i);
            web.ties[i] = {};
        }
    }
}

}  // namespace spinneret
