// Enemies that have lain free and still for long enough get up, where there is room.
#pragma once

#include "base/timer.hpp"
#include "control/actions.hpp"
#include "control/context.hpp"

namespace spinneret {

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
struct Rise {
    enum class Phase : std::uint32_t { none, waiting, rising };
    ActorId actor;
    Phase phase = Phase::none;
    Timer time;  ///< In this phase.

    [[nodiscard]] bool active() const { return phase != Phase::none; }
};
#pragma GCC diagnostic pop

/// What getting up asks of other mechanics.
class RisingEffects {
public:
    virtual ~RisingEffects() = default;
    [[nodiscard]] virtual bool is_in_a_web(PartId enemy) const = 0;
};

class Rising {
public:
    Rising(Context& context, const RisingEffects& effects, const Limits& limits)
        : context_(context), effects_(effects), rises_(limits) {}

    /// As `CharacterControl::getting_up`.
    [[nodiscard]] float progress(PartId enemy) const;

    void before_physics();

    void interrupt(const Involved& involved, Reason reason);
    [[nodiscard]] bool is_valid() const {
        return rises_.all_valid(context_,
                                [&](const Rise& rise) { return context_.kind(rise.actor.part) == PartKind::limb; });
    }
    void shift(Vec3 /*move*/) {}
    template <class Visit>
    void for_parts(Visit /*visit*/) const {}
    template <class Archive>
    void archive(Archive& archive) {
        rises_.archive(archive);
    }

private:
    [[nodiscard]] bool is_free(PartId enemy) const;
    void wait(CharacterRecord& enemy, Rise& rise);
    void go_on(CharacterRecord& enemy, Rise& rise);

    Context& context_;
    const RisingEffects& effects_;
    Actions<Rise> rises_;
};

}  // namespace spinneret
