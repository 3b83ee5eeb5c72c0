// The life of webs, from attaching to letting go.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

/// What webs land on: they pass through players and familiars.
class WebFilter final : public Filter {
public:
    explicit WebFilter(const Context& context) : context_(context) {}
    [[nodiscard]] bool accepts(PartId part) const override {
        const PartKind kind = context_.kind(part);
        return kind != PartKind::player && kind != PartKind::familiar && context_.anything().accepts(part);
    }

private:
    const Context& context_;
};

/// Puts a web on what was hit. A standing enemy is knocked down and thrown along `direction` at `throw_speed`, unless
/// that is negative.
void attach_web(Context& context, const PlayerRecord& shooter, const Hit& hit, Vec3 direction, float throw_speed);

void webs_before_physics(Context& context);
void webs_after_physics(Context& context);

void release_web(Context& context, WebRecord& web, Reason reason, PlayerId by = {});

/// Releases every web for which `why` gives a reason.
template <class Why>
void release_webs(Context& context, PlayerId by, Why why) {
    for (std::size_t i = 0; i < context.state.webs.size();) {
        if (const Reason reason = why(context.state.webs[i]); reason != Reason::none) {
            release_web(context, context.state.webs[i], reason, by);
        } else {
            ++i;
        }
    }
}

/// Tears the webs that tie the part's cluster down.
void tear_webs_holding(Context& context, PartId part, PlayerId by);
/// The same, and also any web that covers the point.
void tear_webs_at(Context& context, PartId part, Vec3 point, PlayerId by);

}  // namespace spinneret
