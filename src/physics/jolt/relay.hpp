// Decides in a borrowed world's step whether a compound or one of its members meets something.
#pragma once

#include "physics/jolt/convert.hpp"

#include <Jolt/Physics/Collision/SimShapeFilter.h>
#include <Jolt/Physics/PhysicsStepListener.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <memory>
#include <vector>

namespace spinneret {

class JoltAdapter;

/// A system has room for one shape filter and one contact listener. The relay takes their places only while a cluster
/// needs it, and passes every call on to the host's. The adapters of one system share it.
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

private:
    struct Side;
    /// The host's callback. If the host has put one over ours that passes calls on, those go to the one before it.
    template <class Callback>
    struct Chain {
        Callback *next = nullptr, *earlier = nullptr;
        /// Returns what the system should have, given what it has.
        Callback* update(Callback* installed, Callback* ours, bool wanted);
        template <class Call>
        void pass_on(Call call) const;
    };

    [[nodiscard]] Side side_of(const JPH::Body& body, const JPH::Shape* shape, const JPH::SubShapeID& id) const;
    [[nodiscard]] bool takes_contact(const Side& side, const JPH::Body& other) const;
    void use_members_surfaces(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                              JPH::ContactSettings& settings) const;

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
};

}  // namespace spinneret
