// What a saved game holds of the mechanics, and its format.
#pragma once

#include "base/save_file.hpp"
#include "runtime/runtime.hpp"

namespace spinneret {

struct SavedGame {
    struct Home {
        PartId part;
        Pose pose;
    };
    struct Cluster {
        Pose frame;
        std::vector<Member> members;
    };
    struct Seat {
        PartId body;
        AbilityId ability;
    };
    struct TakenPickup {
        PartId pickup;
        float absence = 0;  ///< s.
    };
    struct SavedWeb {
        Web web;  ///< Its own ties are null.
        Blanket blanket;
        std::vector<Tie> ties;
    };

    struct SavedLine {
        Line line;  ///< Its `joint` counts among `joints`.
        Grip grip;  ///< Of one that is held.
        std::vector<Vec3> over;
        std::vector<RouteNode> nodes;
    };

    std::vector<Home> homes;
    std::vector<Cluster> clusters;
    std::vector<LinkRecord> links;
    std::vector<Seat> seats;
    std::vector<TakenPickup> pickups;
    std::vector<SavedWeb> webs;
    std::vector<JointRecord> joints;  ///< One for each link that has one, in their order.
    std::vector<PartId> thrusting;
    std::vector<SavedLine> lines;  ///< Since version 2. A rope among `joints` that has none is laid afresh.
};

inline constexpr std::string_view saved_game_tag = "SPNM";
inline constexpr std::uint32_t saved_game_version = 2;

/// Reads or writes it, with each part by its name.
void transfer(SaveFile& file, SavedGame& game, const PartNames& names);

}  // namespace spinneret
