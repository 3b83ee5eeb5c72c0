#include "structure/nearest_pairs.hpp"

#include "base/four.hpp"
#include "base/sort.hpp"

namespace spinneret {
namespace {

struct WideBox {
    Four low, high;
    WideBox() = default;
    WideBox(const Box& box) : low(lanes_of(box.min)), high(lanes_of(box.max)) {}
};

inline float gap_squared(const WideBox& a, const WideBox& b) {
    const Four gap = greater(greater(a.low - b.high, b.low - a.high), 0), square = gap * gap;
    return square[0] + square[1] + square[2];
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

void compare_parts(const Structure& structure, const Placed& held, const Placed& other, Shortlist& list) {
    const std::vector<SnapPoint>& mine = structure.type(*structure.find(held.id)).points;
    const TypeRecord& theirs = structure.type(*structure.find(other.id));
    const Pose into_other = inverse(other.pose) * held.pose;
    for (std::uint32_t i = 0; i < mine.size(); ++i) {
        const Vec3 point = into_other * mine[i].position;
        if (!list.could_take(gap_squared(Box{point, point}, theirs.bounds))) {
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

Box bounds_of(std::span<const Placed> parts) {
    Box all = empty_box;
    for (const Placed& part : parts) {
        all = grown(all, part.bounds);
    }
    return all;
}

struct Candidate {
    float gap_squared;
    const Placed* part;
    WideBox bounds;
};

/// Calls `visit` with the parts that may be near enough to the box: in batches, each with its nearest first.
template <class Visit>
void for_batches(std::span<const Placed> parts, const WideBox& box, const Shortlist& list, Visit visit) {
    std::array<Candidate, 256> room;
    for (auto next = parts.begin(); next != parts.end();) {
        std::size_t count = 0;
        for (; next != parts.end() && count < room.size(); ++next) {
            room[count] = {gap_squared(next->bounds, box), &*next, next->bounds};
            count += list.could_take(room[count].gap_squared) ? 1 : 0;
        }
        // Ties may sort either way, because the shortlist orders its pairs by a full key.
        sort_by(std::span(room).first(count), &Candidate::gap_squared);
        visit(std::span<const Candidate>(room).first(count));
    }
}

void compare_batches(const Structure& structure, std::span<const Candidate> held, std::span<const Candidate> others,
                     Shortlist& list) {
    const auto in_range = [&](const Candidate& candidate) { return list.could_take(candidate.gap_squared); };
    for (auto mine = held.begin(); mine != held.end() && in_range(*mine); ++mine) {
        for (auto other = others.begin(); other != others.end() && in_range(*other); ++other) {
            if (list.could_take(gap_squared(mine->bounds, other->bounds))) {
                compare_parts(structure, *mine->part, *other->part, list);
            }
        }
    }
}

}  // namespace

std::size_t nearest_pairs(const Structure& structure, std::span<const Placed> held, std::span<const Placed> others,
                          float reach, const PointPair& after, std::span<PointPair> out) {
    if (held.empty() || others.empty()) {
        return 0;
    }
    Shortlist list(out, reach, after);
    const Box all_held = bounds_of(held);
    for_batches(held, bounds_of(others), list, [&](std::span<const Candidate> mine) {
        for_batches(others, all_held, list,
                    [&](std::span<const Candidate> theirs) { compare_batches(structure, mine, theirs, list); });
    });
    return list.size();
}

}  // namespace spinneret
