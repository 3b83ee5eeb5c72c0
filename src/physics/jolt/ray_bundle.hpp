// Rays that lie close together, cast a packet at a time at one shape after another.
#pragma once

#include "physics/jolt/ray_packet.hpp"

#include <Jolt/Physics/Collision/TransformedShape.h>

namespace spinneret {

bool can_be_cast(const Ray& ray);

class RayBundle {
public:
    static constexpr std::size_t most_packets = 64;
    static constexpr std::size_t capacity = most_packets * lane_count;

    explicit RayBundle(std::span<const Ray> rays);

    [[nodiscard]] JPH::AABox world_bounds() const;
    /// Shortens the rays that hit it. `leaf` is no compound.
    void cast(const JPH::TransformedShape& leaf, PartId part);
    /// The nearest hit of each ray.
    void write(std::span<Hit> hits) const;

private:
    struct Bounds {
        std::array<BoxLanes, most_packets / lane_count> packets;
        JPH::AABox whole;
    };

    template <class BoxOf>
    void bound(Bounds& bounds, BoxOf box_of) const;
    /// Bit N is for packet N.
    [[nodiscard]] std::uint64_t packets_near(const Bounds& bounds, const JPH::AABox& box) const;
    template <class Target>
    void cast_at(const Target& target, std::uint64_t packets, PartId part);
    /// False if there are so many triangles that it has given up.
    bool cast_at_mesh(const JPH::TransformedShape& leaf, const JPH::AABox& bounds, PartId part);
    void cast_one_by_one(const JPH::TransformedShape& leaf, const JPH::AABox& bounds, PartId part);
    [[nodiscard]] JPH::Mat44 frame_of(const JPH::TransformedShape& leaf) const;

    std::span<const Ray> rays_;
    std::size_t packet_count_;
    Vec3 base_;  ///< All other positions here are relative to it.
    Bounds bounds_;
    std::array<RayPacket, most_packets> packets_;
};

}  // namespace spinneret
