// Between our plain values and Jolt's. Jolt wants its main header first, so include this before any other of its.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Geometry/AABox.h>
#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/StateRecorder.h>

#include "base/snapshot.hpp"
#include "spinneret/physics.hpp"

namespace spinneret {

inline JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }
inline JPH::RVec3 to_position(Vec3 v) { return {v.x, v.y, v.z}; }
inline JPH::Quat to_jolt(Quat q) { return JPH::Quat(q.x, q.y, q.z, q.w).Normalized(); }
inline JPH::AABox to_jolt(const Box& box) { return {to_jolt(box.min), to_jolt(box.max)}; }
inline JPH::RMat44 to_jolt(const Pose& pose) {
    return JPH::RMat44::sRotationTranslation(to_jolt(pose.rotation), to_position(pose.position));
}

/// For single and double precision alike.
template <class Vector>
Vec3 from_jolt(const Vector& v) {
    return {static_cast<float>(v.GetX()), static_cast<float>(v.GetY()), static_cast<float>(v.GetZ())};
}
inline Quat from_jolt(const JPH::Quat& q) { return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}; }
inline Box from_jolt(const JPH::AABox& box) { return {from_jolt(box.mMin), from_jolt(box.mMax)}; }

inline Pose pose_of(const JPH::Body& body) { return {from_jolt(body.GetPosition()), from_jolt(body.GetRotation())}; }

inline float mass_of(const JPH::Body& body) {
    const float inverse_mass = body.IsDynamic() ? body.GetMotionProperties()->GetInverseMass() : 0;
    return inverse_mass > 0 ? 1 / inverse_mass : 0;
}

/// Jolt's invalid id is all ones, so one more makes it our null.
inline PartId own_part(JPH::BodyID body) { return {body.GetIndexAndSequenceNumber() + 1}; }
inline JPH::BodyID own_body(PartId part) {
    const std::uint32_t bits = part.value - 1;
    return (bits & JPH::BodyID::cBroadPhaseBit) != 0 ? JPH::BodyID() : JPH::BodyID(bits);
}

/// Lets Jolt write straight into a snapshot, or read from one.
class FlatRecorder final : public JPH::StateRecorder {
public:
    explicit FlatRecorder(SnapshotWriter& out) : out_(&out) {}
    explicit FlatRecorder(SnapshotReader& in) : in_(&in) {}
    void WriteBytes(const void* data, std::size_t count) override {
        with_size(count, [&](auto size) { out_->bytes(data, size); });
    }
    void ReadBytes(void* data, std::size_t count) override {
        with_size(count, [&](auto size) { in_->bytes(data, size); });
    }
    [[nodiscard]] bool IsEOF() const override { return IsFailed(); }
    [[nodiscard]] bool IsFailed() const override { return in_ != nullptr && in_->failed(); }

private:
    /// Jolt copies a field at a time. With the usual sizes known to the compiler, each copy is a move and not a call.
    template <class Copy>
    static void with_size(std::size_t count, Copy copy) {
        switch (count) {
            case 1: return copy(std::integral_constant<std::size_t, 1>{});
            case 4: return copy(std::integral_constant<std::size_t, 4>{});
            case 8: return copy(std::integral_constant<std::size_t, 8>{});
            case 12: return copy(std::integral_constant<std::size_t, 12>{});
            default: return copy(count);
        }
    }

    SnapshotWriter* out_ = nullptr;
    SnapshotReader* in_ = nullptr;
};

}  // namespace spinneret
