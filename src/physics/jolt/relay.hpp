// Decides in a borrowed world's step whether a compound or one of its members meets something.
#pragma once

#include "physics/jolt/convert.hpp"

#include <Jolt/Physics/Collision/SimShapeFilter.h>
#include <Jolt/Physics/PhysicsStepListener.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <memory>
#include <utility>
#include <vector>

#include "physics/jolt/contact_ledger.hpp"

namespace spinneret {

class JoltAdapter;

/// A system has room for one shape filter and one contact listener. The relay takes their places only while a cluster
/// needs it, and passes every call on to the host's, with members in place of compounds. The adapters of one system
/// share it.
class Relay final : JPH::SimShapeFilter, JPH::ContactListener, JPH::PhysicsStepListener {
public:
    explicit Relay(JPH::PhysicsSystem& system);
    ~Relay() override;

    /// The system's relay, which serves the adapter until it `leave`s.
    static std::shared_ptr<Relay> enter(JoltAdapter& adapter);
    void leave(const JoltAdapter& adapter);
    /// Takes or gives back the two places. The host may have filled them since the last call.
    void refresh();

    /// Whether the body is a member of a cluster of any adapter.
    [[nodiscard]] bool is_member(const JPH::Body& body) const;
    [[nodiscard]] const JPH::SimShapeFilter* host_filter() const;
    [[nodiscard]] bool host_listens() const;
    /// For a restore, after which Jolt has other contacts.
    void forget_contacts() { ledger_.clear(); }

private:
    /// One of two things that may touch.
    struct Side {
        const JPH::Body* body = nullptr;  ///< For a compound, the member; null if the shape is the whole compound's.
        JPH::SubShapeID id;               ///< In that body's shape.
        const JPH::Body* compound = nullptr;  ///< Of its cluster, if it is in one.
        bool through_compound = false;
    };
    /// The host's callback. If the host has put one over ours that passes calls on, those go to the one before it.
    template <class Callback>
    struct Chain {
        Callback *next = nullptr, *earlier = nullptr;
        /// Returns what the system should have, given what it has.
        Callback* update(Callback* installed, Callback* ours, bool wanted);
        template <class Call>
        void pass_on(Call call) const {
            thread_local int depth = 0;
            if (Callback* callback = depth == 0 ? next : depth == 1 ? earlier : nullptr) {
                ++depth;
                call(*callback);
                --depth;
            }
        }
    };

    [[nodiscard]] Side side_of(const JPH::Body& body, const JPH::Shape* shape, const JPH::SubShapeID& id) const;
    [[nodiscard]] bool takes_contact(const Side& side, const JPH::Body& other) const;
    void touch(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
               JPH::ContactSettings& settings, bool added);
    void tell(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
              JPH::ContactSettings& settings, bool added) const;
    /// Changes the ids of a compound and its sub-shape into the member's.
    void name_member(JPH::BodyID& body, JPH::SubShapeID& id) const;

    [[nodiscard]] bool ShouldCollide(const JPH::Body& a, const JPH::Shape* shape_a, const JPH::SubShapeID& id_a,
                                     const JPH::Body& b, const JPH::Shape* shape_b,
                                     const JPH::SubShapeID& id_b) const override;
    JPH::ValidateResult OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg base,
                                          const JPH::CollideShapeResult& result) override;
    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;
    void OnContactRemoved(const JPH::SubShapeIDPair& pair) override;
    void OnStep(const JPH::PhysicsStepListenerContext& context) override;

    JPH::PhysicsSystem& system_;
    std::vector<JoltAdapter*> adapters_;
    Chain<const JPH::SimShapeFilter> filters_;
    Chain<JPH::ContactListener> listeners_;
    ContactLedger ledger_;
};

}  // namespace spinneret
