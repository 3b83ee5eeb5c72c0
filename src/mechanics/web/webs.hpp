// The life of webs, from the shot to letting go.
#pragma once

#include "mechanics/web/web.hpp"

namespace spinneret {

/// An actor is trying to move a part this far from where it is.
struct Pull {
    ActorId actor;
    PartId part;
    float distance = 0;
};

class Webs {
public:
    Webs(Context& context, const Limits& limits)
        : context_(context), filter_(context), webs_(limits.webs), blankets_(limits.webs) {}

    /// False, with an event, if it hits nothing.
    bool shoot(const Actor& actor, Vec3 from, Vec3 direction);
    /// Puts a web on what was hit by a shot from `from`. With a `throw_speed`, a standing enemy is knocked down and
    /// thrown along `direction`.
    void attach(ActorId shooter, Vec3 from, const Hit& hit, Vec3 direction, std::optional<float> throw_speed);
    /// Tears the webs that tie the part's cluster down.
    void tear_holding(PartId part, ActorId by);
    /// The same, and also any web that covers the point.
    void tear_at(PartId part, Vec3 point, ActorId by);

    [[nodiscard]] std::size_t count() const { return webs_.size(); }
    [[nodiscard]] WebStatus status(std::size_t index) const;
    [[nodiscard]] const Filter& filter() const { return filter_; }

    void before_physics();
    void after_physics(std::span<const Pull> pulls);

    void interrupt(const Involved& involved, Reason reason);
    template <class Visit>
    void for_parts(Visit visit) const {
        for (const Web& web : webs_) {
            visit(web.target);
            visit(web.surface != web.target ? web.surface : PartId{});
        }
    }
    template <class Archive>
    void archive(Archive& archive) {
        archive.value(last_id_);
        webs_.archive(archive);
        for (const Web& web : webs_) {
            Blanket& blanket = blankets_[web.blanket % blankets_.size()];
            archive.bytes(&blanket, offsetof(Blanket, storage));
            blanket.side = std::min(blanket.side, Blanket::max_side);
            archive.values(blanket.joints());
        }
    }

private:
    void emit(EventType type, const Web& web, Reason reason, ActorId by);
    void make_room(std::size_t wanted);
    void update(Web& web);
    void release(Web& web, Reason reason, ActorId by);
    /// Releases every web for which `why` gives a reason. Without `by`, each event names the web's shooter.
    template <class Why>
    void release_if(std::optional<ActorId> by, Why why);

    Context& context_;
    WebFilter filter_;
    Table<Web> webs_;  ///< Oldest first.
    std::vector<Blanket> blankets_;
    WebId last_id_;
};

}  // namespace spinneret
