// The calls for joints, and for the loads on links.
#include "physics/jolt/solids.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>

#include <tuple>

namespace spinneret {
namespace {

class ContactCollector final : public JPH::CollideShapeCollector {
public:
    const Filter anything{};
    const Solids solids;
    std::size_t count = 0;

    ContactCollector(const JoltAdapter& adapter, const JPH::Body& body, float margin, std::span<PartContact> out)
        : solids(adapter, anything, &body), adapter_(adapter), body_(body), margin_(margin), out_(out) {}

    void AddHit(const JPH::CollideShapeResult& hit) override {
        const PartId other = solids.accepted(hit.mBodyID2, hit.mSubShapeID2);
        const JPH::Vec3 axis = hit.mPenetrationAxis.NormalizedOr(-JPH::Vec3::sAxisY());
        JPH::ContactPoints own, theirs;
        JPH::ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, axis, margin_, hit.mShape1Face,
                                     hit.mShape2Face, own, theirs JPH_IF_DEBUG_RENDERER(, body_.GetPosition()));
        if (own.size() > 4) {
            JPH::PruneContactPoints(axis, own, theirs JPH_IF_DEBUG_RENDERER(, body_.GetPosition()));
        }
        for (std::size_t i = 0; other && i < own.size(); ++i) {
            keep({adapter_.part_at(body_.GetID(), hit.mSubShapeID1), other, from_jolt(body_.GetPosition() + own[i]),
                  from_jolt(-axis)});
        }
    }

private:
    /// With too many, it keeps the same ones whatever their order.
    void keep(const PartContact& contact) {
        const auto key = [](const PartContact& c) {
            return std::tuple(c.point.y, c.point.x, c.point.z, c.part, c.other, c.normal.x, c.normal.y, c.normal.z);
        };
        if (count < out_.size()) {
            out_[count++] = contact;
        } else if (PartContact& last = *std::ranges::max_element(out_, {}, key); key(contact) < key(last)) {
            last = contact;
        }
    }

    const JoltAdapter& adapter_;
    const JPH::Body& body_;
    float margin_;
    std::span<PartContact> out_;
};

}  // namespace

void JoltAdapter::set_joint(std::size_t slot, const PartJoint& joint) {
    const PartJoint old = joints.set.at(slot).joint;
    joints.set.set(slot, joint);
    joints.refresh();
    const bool changes_pairs = old.a != joint.a || old.b != joint.b;
    for (const PartId end : {old.a, old.b, joint.a, joint.b}) {
        if (const JPH::Body* body = locate(end).body; body != nullptr && body->IsDynamic()) {
            bodies().ActivateBody(body->GetID());
            changes_pairs ? rejoined_.push_back(body->GetID()) : void();
        }
    }
    if (borrowed && changes_pairs) {
        relay().refresh();
    }
}

bool JoltAdapter::are_joined(const JPH::Body& a, const JPH::Body& b) const {
    const auto mover = [&](const JPH::Body& body) {
        const Cluster* cluster = cluster_with(body.GetID());
        return cluster != nullptr ? find(cluster->body) : &body;
    };
    return !joints.set.slots().empty() && joints.set.are_joined(mover(a), mover(b));
}

void JoltPhysics::set_joint(std::size_t slot, const PartJoint& joint) { impl_->set_joint(slot, joint); }
void JoltPhysics::clear_joint(std::size_t slot) { impl_->set_joint(slot, {}); }
LinkLoad JoltPhysics::joint_load(std::size_t slot) const { return impl_->joints.set.at(slot).load; }

bool JoltPhysics::set_bends(std::size_t slot, std::span<const Anchor> bends) {
    if (impl_->joints.set.set_bends(slot, bends)) {
        // This wakes its ends.
        impl_->set_joint(slot, impl_->joints.set.at(slot).joint);
    }
    return true;
}

BodyState JoltPhysics::part_body(PartId part) const {
    const std::optional<Pose> at = pose(part);
    if (!at) {
        return {};
    }
    const JPH::Body& own = *impl_->find(own_body(part));
    const float gravity = own.IsDynamic() ? own.GetMotionProperties()->GetGravityFactor() : 0;
    return {.mass = mass_of(own),
            .center = *at * from_jolt(own.GetShape()->GetCenterOfMass()),
            .gravity = from_jolt(impl_->system.GetGravity()) * gravity};
}

std::size_t JoltPhysics::find_contacts(PartId part, float margin, std::span<PartContact> out) const {
    const JPH::Body* body = impl_->locate(part).body;
    if (body == nullptr || out.empty()) {
        return 0;
    }
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = margin;
    settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
    ContactCollector collector(*impl_, *body, margin, out);
    impl_->system.GetNarrowPhaseQueryNoLock().CollideShape(&solid_shape(*body), JPH::Vec3::sOne(),
                                                           body->GetCenterOfMassTransform(), settings,
                                                           body->GetPosition(), collector, {}, {}, collector.solids);
    return collector.count;
}

}  // namespace spinneret
