// Webs, and the strands of a takedown.
#pragma once

#include <map>

#include "render/sketch/subject.hpp"

namespace spinneret::app {

/// Keeps each web's threads, and for a moment those of one that has been torn away.
class ThreadedWebs {
public:
    void add(const Subject& subject, DrawList& list);
    void clear() { webs_.clear(); }

private:
    struct Shown {
        WebThreads threads;
        std::vector<Vec3> sheet;
        float age = 0, wear = 0;
        float time = 0;  ///< When it was last in the view, s.
    };
    std::map<WebId, Shown> webs_;
};

void add_strand(std::span<const Pose> joints, DrawList& list);

}  // namespace spinneret::app
