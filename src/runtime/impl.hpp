#pragma once

#include "mechanics/web/webs.hpp"
#include "registry/context.hpp"

namespace spinneret {

struct Mechanics::Impl {
    explicit Impl(const MechanicsDef& def)
        : context(def), web_filter(context), delivered(context.state.events.capacity()) {}

    Context context;
    WebFilter web_filter;
    Table<Event> delivered;  ///< What `after_physics` last returned.
    Profiler* profiler = nullptr;
};

}  // namespace spinneret
