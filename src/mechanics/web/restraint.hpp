// How a web holds things: the throw against a wall, the ties, and the struggle.
#pragma once

#include "mechanics/web/web.hpp"

namespace spinneret {

void throw_ragdoll(Context& context, Web& web, Vec3 direction, float speed);
/// One tick of flying to the wall and being flattened on it. The last one ties the limbs.
void press_to_wall(Context& context, Web& web, const Blanket& blanket);
void start_hoist(const Context& context, Web& web, const Hit& anchor, Vec3 pelvis);
/// One tick of being lifted. The last one ties the pelvis to the anchor.
void hoist_ragdoll(Context& context, Web& web);
/// One tick of a ragdoll that is neither pressed nor tied. Once it has touched down it is slowed, and soon after tied,
/// since on a slope or a moving deck it would never come to rest.
void take_hold(Context& context, Web& web, const Blanket& blanket);

/// A tied enemy struggles in bouts.
bool is_struggling(const Context& context, const Web& web, const Blanket& blanket);
void struggle(Context& context, const Web& web, const Blanket& blanket);

/// Ties the target to the joints that landed round it.
void tie_prop(Context& context, Web& web, const Blanket& blanket);
/// Ties down the limbs and props under the blanket that the web does not hold yet.
void tie_what_lies_under(Context& context, Web& web, const Blanket& blanket);

/// Whether the web ties down the part's assembly, or the enemy whose limb it is.
bool ties_down(const Context& context, const Web& web, PartId part);

template <class Test>
void untie_if(Context& context, Web& web, Test test) {
    for (std::size_t i = 0; i < web.tie_count; ++i) {
        if (web.ties[i] && test(context.ties[web.ties[i]])) {
            context.ties.remove(std::exchange(web.ties[i], {}));
        }
    }
}

}  // namespace spinneret
