// Passes a player's control to a familiar, and back. Its whole state is the player's claim on the familiar.
#pragma once

#include "control/context.hpp"

namespace spinneret {

class Possession {
public:
    explicit Possession(Context& context) : context_(context) {}

    /// The familiar that the actor aims at, or null.
    [[nodiscard]] PartId aimed(const Actor& actor) const;
    [[nodiscard]] Reason refusal(const Actor& actor, PartId familiar) const;
    /// `refusal` must be `none`.
    void start(ActorId player, PartId familiar);
    /// Does nothing unless the player is possessing.
    void end(ActorId player, Reason reason);
    /// Null unless the actor is possessing.
    [[nodiscard]] PartId familiar_of(PartId actor) const { return context_.claimed(actor, Claim::possession); }

    void interrupt(const Involved& involved, Reason reason);
    [[nodiscard]] static bool is_valid() { return true; }
    void shift(Vec3 /*move*/) {}
    template <class Visit>
    void for_parts(Visit visit) const {
        for (const PartId body : context_.seats) {
            const PartId familiar = body ? familiar_of(body) : PartId{};
            visit(familiar ? familiar : body);
        }
    }
    template <class Archive>
    void archive(Archive& /*archive*/) {}

private:
    Context& context_;
};

}  // namespace spinneret
