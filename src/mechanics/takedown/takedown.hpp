// The paired move's states: start, sync, release, end. The attacker must be a character.
#pragma once

#include "base/timer.hpp"
#include "control/actions.hpp"
#include "mechanics/takedown/moves.hpp"

namespace spinneret {

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
struct Takedown {
    ActorId actor;
    PartId victim;
    Timer time;  ///< Since the first tick that it was played in.
    Flag begun, synced, released;
    Vec3 attacker_feet, victim_feet;
    std::uint32_t kind = 0;  ///< Which of the host's moves it is.

    [[nodiscard]] bool active() const { return static_cast<bool>(victim); }
};
#pragma GCC diagnostic pop

/// What a takedown does to other mechanics.
class TakedownEffects {
public:
    virtual ~TakedownEffects() = default;
    /// The move has reached its release: web the victim by this limb, and throw it along the level unit `direction`.
    virtual void throw_victim(PartId limb, Vec3 direction, const Actor& attacker) = 0;
    /// The same for a move that leaves it hanging.
    virtual void hoist_victim(PartId limb, const Hang& hang, const Actor& attacker) = 0;
};

class Takedowns {
public:
    Takedowns(Context& context, TakedownEffects& effects, const Limits& limits, std::span<const TakedownMove> kinds)
        : context_(context), effects_(effects), kinds_(kinds.begin(), kinds.end()), moves_(limits) {
        kinds_.resize(std::max<std::size_t>(kinds_.size(), 1));
    }

    /// The standing enemy that the actor aims at, and why it could not be taken down.
    [[nodiscard]] Verdict aimed(const Actor& actor) const;
    /// The actor must not be in a takedown.
    Reason start(const Actor& actor, PartId victim);
    [[nodiscard]] std::optional<TakedownStatus> status(PartId actor) const;

    void before_physics();

    void interrupt(const Involved& involved, Reason reason);
    [[nodiscard]] bool is_valid() const;
    void shift(Vec3 move) {
        for (Takedown& takedown : moves_) {
            takedown.attacker_feet += move;
            takedown.victim_feet += move;
        }
    }
    template <class Visit>
    void for_parts(Visit visit) const {
        for (const Takedown& move : moves_) {
            visit(move.victim);
        }
    }
    template <class Archive>
    void archive(Archive& archive) {
        moves_.archive(archive);
    }

private:
    Reason play(const Actor& actor, Takedown& move);
    void finish(const Actor& actor, const Takedown& move, Vec3 toward);
    void end(Takedown& move, Reason reason);

    Context& context_;
    TakedownEffects& effects_;
    std::vector<TakedownMove> kinds_;
    Actions<Takedown> moves_;
};

}  // namespace spinneret
