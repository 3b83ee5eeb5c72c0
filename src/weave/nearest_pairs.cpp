#include "weave/nearest_pairs.hpp"

namespace spinneret {
namespace {

float gap_squared(const Box& a, const Box& b) {
    const Vec3 gap = highest(highest(a.min - b.max, b.min - a.max), {});
    return dot(gap, gap);
}

/// The best so far. Once it is full, its last pair bounds the search.
class Shortlist {
public:
    Shortlist(std::span<PointPair> room, float reach, const PointPair& after)
        : room_(room), after_(after), bound_(reach * reach) {}

    /// With a little slack, because boxes and points round differently.
    [[nodiscard]] bool could_take(float distance_squared) const { return distance_squared <= bound_ + 1e-4f; }

    void offer(const PointPair& pair) {
        if (pair.distance_squared > bound_ || pair <= after_ || (size_ == room_.size() && pair >= room_.back())) {
            return;
        }
        size_ = std::min(size_ + 1, room_.size());
        std::size_t at = size_ - 1;
        for (; at > 0 && pair < room_[at - 1]; --at) {
            room_[at] = room_[at - 1];
        }
        room_[at] = pair;
        bound_ = size_ == room_.size() ? room_.back().distance_squared : bound_;
    }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::span<PointPair> room_;
    PointPair after_;
    float bound_;
    std::size_t size_ = 0;
};

void compare_parts(const Context& context, const Placed& held, const Placed& other, Shortlist& list) {
    const std::vector<SnapPoint>& mine = context.type(*context.find(held.id)).points;
    const TypeRecord& theirs = context.type(*context.find(other.id));
    const Pose into_other = inverse(other.pose) * held.pose;
    for (std::uint32_t i = 0; i < mine.size(); ++i) {
        const Vec3 point = into_other * mine[i].position;
        if (!list.could_take(gap_squared({point, point}, theirs.bounds))) {
            continue;
        }
        for (std::uint32_t j = 0; j < theirs.points.size(); ++j) {
            const Vec3 offset = theirs.points[j].position - point;
            if (list.could_take(dot(offset, offset)) && theirs.points[j].kind == mine[i].kind) {
                list.offer({dot(offset, offset), held.id, other.id, i, j});
            }
        }
    }
}

}  // namespace

std::size_t nearest_pairs(const Context& context, std::span<const Placed> held, std::span<const Placed> others,
                          float reach, const PointPair& after, std::span<PointPair> out) {
    Box all_others = empty_box;
    for (const Placed& other : others) {
        all_others = grown(all_others, other.bounds);
    }
    Shortlist list(out, reach, after);
    for (const Placed& mine : held) {
        if (others.empty() || !list.could_take(gap_squared(mine.bounds, all_others))) {
            continue;
        }
        for (const Placed& other : others) {
            if (list.could_take(gap_squared(mine.bounds, other.bounds))) {
                compare_parts(context, mine, other, list);
            }
        }
    }
    return list.size();
}

}  // namespace spinneret
