// What a glTF file says of an entity's body, its material and what it collides with.
#include <algorithm>

#include "assets/scene/builder.hpp"

namespace spinneret {
namespace {

bool accepts(const NodeFilter& own, const NodeFilter& other) {
    return (std::ranges::find_first_of(other.belongs, own.others) != other.belongs.end()) == own.meets_others;
}

}  // namespace

void SceneBuilder::take_physics(Draft& draft, Entity& entity) {
    const Shape& shape = draft.shape;
    const bool is_node = draft.model != nullptr && draft.node != TaggedModel::whole;
    const auto take = [&](const NodeCollider& collider) {
        entity.friction = collider.friction.value_or(entity.friction);
        entity.restitution = collider.restitution.value_or(entity.restitution);
        draft.filter = draft.filter ? draft.filter : collider.filter;
    };
    for (const GivenCollider& given : shape.colliders) {
        take(given.collider);
    }
    if (const NodeCollider* near = is_node && shape.colliders.empty() && entity.role == Role::terrain
                                       ? draft.model->collider_for(draft.node)
                                       : nullptr) {
        take(*near);
    }
    entity.mass = shape.mass;
    if (shape.body && (entity.role == Role::weaveable || entity.role == Role::collectible)) {
        entity.gravity_factor = shape.body->gravity_factor;
        entity.launch_velocity = shape.body->velocity;
        entity.launch_spin = shape.body->spin;
        if (is_node && draft.model->is_loose(draft.node)) {
            entity.mass = entity.mass > 0 ? entity.mass : shape.body->default_mass;
            entity.fixed = shape.body->immovable;
        }
    }
}

void SceneBuilder::assign_filters() {
    std::vector<NodeFilter> groups;
    for (const Draft& draft : drafts_) {
        if (!draft.filter || std::ranges::count(groups, *draft.filter) > 0) {
            continue;
        }
        if (groups.size() < CollisionFilter::most_groups) {
            groups.push_back(*draft.filter);
        } else {
            warn(draft.where, "its collision filter is skipped: the limit is " +
                                  std::to_string(CollisionFilter::most_groups) + " different ones");
        }
    }
    for (std::size_t i = 0; i < drafts_.size(); ++i) {
        for (std::size_t group = 0; drafts_[i].filter && group < groups.size(); ++group) {
            CollisionFilter& filter = scene_.entities[i].filter;
            filter.group |= groups[group] == *drafts_[i].filter ? 1U << group : 0;
            filter.mask |= accepts(*drafts_[i].filter, groups[group]) ? 1U << group : 0;
        }
    }
}

}  // namespace spinneret
