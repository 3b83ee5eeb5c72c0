// Finds the props that a step may have put into terrain, and holds them back.
#pragma once

#include "physics/jolt/adapter.hpp"

#include <Jolt/Physics/Collision/ContactListener.h>

#include <atomic>

#include "physics/body_record.hpp"
#include "physics/hold_back.hpp"

namespace spinneret {

/// A prop is thin if a piece of it has less than this from its middle to its surface, m.
inline constexpr float thin_radius = 0.03f;

/// It keeps nothing from one step to the next, so a snapshot needs nothing of it.
class TerrainGuard final : public JPH::ContactListener, public Articulation::Terrain {
public:
    /// `records` is by body index. Bodies beyond it are clusters.
    TerrainGuard(const JoltAdapter& adapter, const std::vector<BodyRecord>& records);

    void before_step();
    /// Returns the bodies that it has held back.
    std::span<const void* const> after_step();
    std::optional<Pose> hold_back(void* handle, const Pose& start, const Pose& end) override;

    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& contact,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& contact,
                            JPH::ContactSettings& settings) override;

private:
    /// Of the centre of mass.
    struct Start {
        const JPH::Body* body = nullptr;
        Pose pose;
    };

    [[nodiscard]] bool is_prop(const JPH::Body& body) const;
    [[nodiscard]] bool is_character(const JPH::Body& body) const;
    /// Notes where a prop is, unless that has been done in this step.
    void watch(const JPH::Body& body);
    std::optional<HeldBack> judge(const JPH::Body& body, const PropMove& move);
    void put_back(const JPH::Body& body, const HeldBack& verdict);

    const JoltAdapter& adapter_;
    JPH::PhysicsSystem& system_;
    const std::vector<BodyRecord>& records_;
    std::vector<Start> starts_;  ///< Room for all bodies, of which `watched_count_` are in use.
    std::atomic<std::size_t> watched_count_ = 0;
    std::vector<TerrainContact> work_;
    std::vector<const void*> held_;
    /// By body index: it is in `starts_`; it had a deep contact, or one with a mesh, in this step. Set from Jolt's
    /// threads.
    std::vector<std::atomic<bool>> watched_, pressed_;
};

}  // namespace spinneret
