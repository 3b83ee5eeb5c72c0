// Pieces of scenes with joints.
#pragma once

#include "support/play.hpp"

namespace spinneret::test {

/// One link and a comma. `more` holds further keys, each with a comma before it.
inline std::string joint(const std::string& kind, const std::string& a, const std::string& b, Vec3 at,
                         const std::string& more = "") {
    return R"({"parts": [")" + a + R"(", ")" + b + R"("], "joint": ")" + kind + R"(", "at": )" + json(at) + more + "},";
}

inline std::string about(Vec3 axis) { return R"(, "axis": )" + json(axis); }
inline std::string links(const std::string& list) { return R"(, "links": [)" + list + "]"; }

inline std::string motor(float speed, float force, bool on) {
    return R"(, "motor": {"speed": )" + std::to_string(speed) + R"(, "force": )" + std::to_string(force) +
           R"(, "on": )" + (on ? "true}" : "false}");
}

/// A "chassis" on "wheel0" to "wheel3", which drives along +X.
struct Cart {
    static constexpr float radius = 0.35f;
    static constexpr std::array<Vec3, 4> hubs{
        {{-0.7f, 0, -0.65f}, {-0.7f, 0, 0.65f}, {0.7f, 0, -0.65f}, {0.7f, 0, 0.65f}}};

    std::string parts, axles;

    /// `more` holds further keys of the axles.
    explicit Cart(Vec3 ground, const std::string& more = "", float mass = 40) {
        const Vec3 middle = ground + up * radius;
        parts = prop("chassis", {2, 0.2f, 1}, middle, mass);
        for (std::size_t i = 0; i < hubs.size(); ++i) {
            const std::string name = "wheel" + std::to_string(i);
            parts += marker("weaveable", name, middle + hubs[i],
                            R"(, "cylinder": [0.35, 0.2], "mass": 4)" + turn({1, 0, 0}, 90));
            axles += joint("hinge", "chassis", name, middle + hubs[i], about({0, 0, -1}) + more);
        }
    }
};

/// How far its two sides are apart, in a way that the joint does not allow.
inline float gap_of(const JointDef& link) {
    const Vec3 gap = link.to - link.at;
    return link.settings.kind == JointKind::line     ? length(gap) - link.settings.most
           : link.settings.kind == JointKind::slider ? length(without(gap, link.axis))
                                                     : length(gap);
}

inline float widest_gap(const Mechanics& mechanics) {
    float widest = 0;
    for (std::size_t i = 0; i < mechanics.link_count(); ++i) {
        widest = std::max(widest, gap_of(mechanics.link_status(i).joint));
    }
    return widest;
}

/// Keeps the `widest_gap` of all ticks from now on.
class GapWatch {
public:
    explicit GapWatch(Play& play) {
        play.after_each_tick = [this, &play] { widest = std::max(widest, widest_gap(play.mechanics())); };
    }

    float widest = 0;
};

inline BodyState motion(const Play& play, const std::string& name) { return play.game.bodies().body(play.part(name)); }

inline bool are_joined(const Play& play, const std::string& a, const std::string& b) {
    return play.mechanics().contraption(play.part(a)) == play.mechanics().contraption(play.part(b));
}

}  // namespace spinneret::test
