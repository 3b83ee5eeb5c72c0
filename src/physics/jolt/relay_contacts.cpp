// Tells the host's contact listener of a compound's contacts as its members'.
#include "physics/jolt/adapter.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>

namespace spinneret {
namespace {

/// Jolt names the lower id first.
JPH::SubShapeIDPair in_order(JPH::BodyID a, const JPH::SubShapeID& id_a, JPH::BodyID b, const JPH::SubShapeID& id_b) {
    return b < a ? JPH::SubShapeIDPair(b, id_b, a, id_a) : JPH::SubShapeIDPair(a, id_a, b, id_b);
}

void swap_sides(JPH::ContactSettings& settings) {
    std::swap(settings.mInvMassScale1, settings.mInvMassScale2);
    std::swap(settings.mInvInertiaScale1, settings.mInvInertiaScale2);
    settings.mRelativeLinearSurfaceVelocity = -settings.mRelativeLinearSurfaceVelocity;
    settings.mRelativeAngularSurfaceVelocity = -settings.mRelativeAngularSurfaceVelocity;
}

}  // namespace

void Relay::tell(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                 JPH::ContactSettings& settings, bool added) const {
    listeners_.pass_on([&](JPH::ContactListener& host) {
        added ? host.OnContactAdded(a, b, manifold, settings) : host.OnContactPersisted(a, b, manifold, settings);
    });
}

void Relay::touch(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                  JPH::ContactSettings& settings, bool added) {
    const Side first = side_of(a, nullptr, manifold.mSubShapeID1);
    const Side second = side_of(b, nullptr, manifold.mSubShapeID2);
    const JPH::SubShapeIDPair raw(a.GetID(), manifold.mSubShapeID1, b.GetID(), manifold.mSubShapeID2);
    if (!first.through_compound && !second.through_compound) {
        tell(a, b, manifold, settings, added && ledger_.add_own(raw));
        return;
    }
    if (first.body == nullptr || second.body == nullptr) {
        return;
    }
    settings.mCombinedFriction = system_.GetCombineFriction()(*first.body, first.id, *second.body, second.id);
    settings.mCombinedRestitution = system_.GetCombineRestitution()(*first.body, first.id, *second.body, second.id);
    if (listeners_.next == nullptr) {
        return;
    }

    const JPH::SubShapeIDPair told = in_order(first.body->GetID(), first.id, second.body->GetID(), second.id);
    const bool news =
        ledger_.touch(raw, told, added, added && system_.WereBodiesInContact(told.GetBody1ID(), told.GetBody2ID()));
    const bool swapped = told.GetBody1ID() != first.body->GetID();
    JPH::ContactManifold own = swapped ? manifold.SwapShapes() : manifold;
    own.mSubShapeID1 = told.GetSubShapeID1();
    own.mSubShapeID2 = told.GetSubShapeID2();
    const JPH::Body& lower = swapped ? *second.body : *first.body;
    tell(lower, swapped ? *first.body : *second.body, own, settings, news);
    // A surface's angular velocity is about the first body's centre of mass.
    settings.mRelativeLinearSurfaceVelocity += settings.mRelativeAngularSurfaceVelocity.Cross(
        JPH::Vec3(a.GetCenterOfMassPosition() - lower.GetCenterOfMassPosition()));
    if (swapped) {
        swap_sides(settings);
    }
}

JPH::ValidateResult Relay::OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg base,
                                             const JPH::CollideShapeResult& result) {
    using Answer = JPH::ValidateResult;
    const Side first = side_of(a, nullptr, result.mSubShapeID1);
    const Side second = side_of(b, nullptr, result.mSubShapeID2);
    Answer answer = Answer::AcceptAllContactsForThisBodyPair;
    if (listeners_.next == nullptr || first.body == nullptr || second.body == nullptr) {
        return answer;
    }
    JPH::CollideShapeResult own = result;
    own.mSubShapeID1 = first.id;
    own.mSubShapeID2 = second.id;
    own.mBodyID2 = second.body->GetID();
    listeners_.pass_on(
        [&](JPH::ContactListener& host) { answer = host.OnContactValidate(*first.body, *second.body, base, own); });
    if (!first.through_compound && !second.through_compound) {
        return answer;
    }
    // What the host says of one member does not hold for the others.
    const bool accepted = answer == Answer::AcceptAllContactsForThisBodyPair || answer == Answer::AcceptContact;
    return accepted ? Answer::AcceptContact : Answer::RejectContact;
}

void Relay::OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                           JPH::ContactSettings& settings) {
    touch(a, b, manifold, settings, true);
}

void Relay::OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                               JPH::ContactSettings& settings) {
    touch(a, b, manifold, settings, false);
}

void Relay::name_member(JPH::BodyID& body, JPH::SubShapeID& id) const {
    for (const JoltAdapter* adapter : adapters_) {
        if (const JoltAdapter::Cluster* cluster = adapter->cluster_of(body)) {
            body = own_body(cluster->part_at(JPH::SubShapeID(id), id));
        }
    }
}

void Relay::OnContactRemoved(const JPH::SubShapeIDPair& pair) {
    JPH::BodyID a = pair.GetBody1ID(), b = pair.GetBody2ID();
    JPH::SubShapeID id_a = pair.GetSubShapeID1(), id_b = pair.GetSubShapeID2();
    name_member(a, id_a);
    name_member(b, id_b);
    if (const std::optional<JPH::SubShapeIDPair> over = ledger_.remove(pair, in_order(a, id_a, b, id_b))) {
        listeners_.pass_on([&](JPH::ContactListener& host) { host.OnContactRemoved(*over); });
    }
}

}  // namespace spinneret
