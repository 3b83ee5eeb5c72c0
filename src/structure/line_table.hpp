// Every line in the world, held or tied.
#pragma once

#include "base/timer.hpp"
#include "structure/route.hpp"

namespace spinneret {

/// Whether the joint is a line that can go slack and bend. One with a least length is a straight rod.
constexpr bool is_rope(const JointSettings& settings) {
    return settings.kind == JointKind::line && settings.least <= 0;
}

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

struct Line {
    enum class Course : std::uint32_t {
        unlaid,    ///< Its route will be found in the next tick.
        straight,  ///< It was made through something, or the back end has no bends.
        wrapping,
    };

    LineId id;
    ActorId actor;            ///< Who shot it, unless they have gone.
    Flag shot;                ///< An actor made it, and not the host.
    std::uint32_t joint = 0;  ///< Its slot among the joints, plus one; 0 while the actor holds its first end.
    Course course = Course::unlaid;
    float length = 0;
    float tension = 0;  ///< In the last tick, N.
    float stretch = 0;  ///< After the last tick, m.
    Timer overstretched;
    Flag pays_out;  ///< It grows by what it lacks when its route is next found.
    std::uint32_t over_count = 0;
    std::array<Vec3, LineDef::max_over> over{};  ///< What it was laid over, for when its ends are reset.
    Route route;
};

#pragma GCC diagnostic pop

class LineTable : public Table<Line> {
public:
    explicit LineTable(const Limits& limits) : Table(limits.lines + limits.players), shared_(limits.lines) {}

    /// Players have room of their own for the lines that they hold.
    [[nodiscard]] bool has_shared_room() const {
        return static_cast<std::size_t>(std::ranges::count_if(
                   *this, [](const Line& line) { return line.joint != 0 || !line.actor.player; })) < shared_;
    }
    /// There must be room.
    Line& add(ActorId actor) {
        ++last_id_.value;
        return *push({.id = last_id_, .actor = actor, .shot = static_cast<bool>(actor.part), .route = {.count = 2}});
    }
    [[nodiscard]] const Line* find(LineId id) const {
        const Line* found = std::ranges::lower_bound(*this, id, {}, &Line::id);
        return found != end() && found->id == id ? found : nullptr;
    }
    [[nodiscard]] Line* find(LineId id) { return const_cast<Line*>(std::as_const(*this).find(id)); }

    /// Only the bends that are in use.
    template <class Archive>
    void archive(Archive& archive) {
        if constexpr (std::is_same_v<Archive, CapacityCounter>) {
            Table::archive(archive);
        }
        auto count = static_cast<std::uint32_t>(size());
        archive.value(last_id_);
        archive.value(count);
        archive.require(count <= capacity());
        resize(count);
        for (Line& line : *this) {
            Route& route = line.route;
            archive.bytes(&line, offsetof(Line, route) + offsetof(Route, storage));
            archive.require(route.count >= 2 && route.count <= route.storage.size() &&
                            line.over_count <= line.over.size());
            route.count = std::clamp<std::uint32_t>(route.count, 2, Route::max_bends + 2);
            archive.values(route.nodes());
        }
    }

private:
    std::size_t shared_;
    LineId last_id_;
};

}  // namespace spinneret
