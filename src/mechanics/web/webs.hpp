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

/// What a web does to other mechanics.
class WebEffects {
public:
    virtual ~WebEffects() = default;
    /// A character has been caught on its feet, and can do nothing but struggle.
    virtual void caught(PartId character) = 0;
};

/// As a filter, it accepts what webs land on: everything but players and familiars that are in no web.
class Webs final : public Filter {
public:
    Webs(Context& context, WebEffects& effects, const Limits& limits)
        : context_(context),
          effects_(effects),
          webs_(limits.webs),
          blankets_(limits.webs),
          escapes_(max_actors(limits)) {}

    [[nodiscard]] bool accepts(PartId part) const override;

    /// Where the actor's aim sends a shot.
    [[nodiscard]] Vec3 direction(const Actor& actor) const;
    /// What a shot would hit.
    [[nodiscard]] Hit trace(const Actor& actor, const Ray& ray) const;
    /// False, with an event, if it hits nothing.
    bool shoot(const Actor& actor, Vec3 from, Vec3 direction);
    /// Puts a web on what was hit by a shot from `from`. With a `throw_speed`, a standing enemy is knocked down and
    /// thrown along `direction`.
    void attach(ActorId shooter, Vec3 from, const Hit& hit, Vec3 direction, std::optional<float> throw_speed);
    /// Wraps a standing enemy up, lifts its pelvis to that place, and leaves it hanging from the anchor.
    void hoist(ActorId shooter, Vec3 from, PartId limb, const Hit& anchor, Vec3 pelvis);
    /// False if there is no such web.
    bool release(WebId id);
    /// False if the character is in no web.
    bool struggle_in_web(PartId character);
    /// Tears the webs that tie the part's assembly down, or the partner's to it.
    void tear_holding(PartId part, PartId partner, ActorId by);
    /// Tears those that tie the part down, and any that covers the point.
    void tear_at(PartId part, Vec3 point, ActorId by);

    [[nodiscard]] std::size_t count() const { return webs_.size(); }
    [[nodiscard]] const Web& at(std::size_t index) const { return webs_[index]; }
    [[nodiscard]] WebStatus status(std::size_t index) const;
    /// The web that a character is caught in, or null.
    [[nodiscard]] WebId web_on(PartId character) const;

    /// Whether the enemy is caught in a web, or tied down by one.
    [[nodiscard]] bool holds(PartId enemy) const;

    /// Whether its target is of the kind that it was shot at.
    [[nodiscard]] bool fits(const Web& web) const;
    /// Adds a web from a saved game, with no event. It must fit, and there must be room.
    void put_back(Web web, const Blanket& blanket, std::span<const Tie> ties);

    void before_physics();
    void after_physics(std::span<const Pull> pulls);

    void interrupt(const Involved& involved, Reason reason);
    void shift(Vec3 move);
    [[nodiscard]] bool is_valid() const;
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
        escapes_.archive(archive);
        webs_.archive(archive);
        for (const Web& web : webs_) {
            Blanket& blanket = blankets_[web.blanket % blankets_.size()];
            archive.bytes(&blanket, offsetof(Blanket, storage));
            archive.require(blanket.side >= 2 && blanket.side <= Blanket::max_side);
            blanket.side = std::min(blanket.side, Blanket::max_side);
            archive.values(blanket.joints());
        }
    }

private:
    /// Someone who has just got free, and cannot be hit again yet.
    struct Escape {
        PartId character;
        Timer time;
    };

    [[nodiscard]] bool is_hittable(const Actor& shooter, PartId part) const;
    /// Until it lets go by itself, and why it will.
    [[nodiscard]] std::pair<float, Reason> lifetime(const Web& web) const;
    void emit(EventType type, const Web& web, Reason reason, ActorId by);
    void make_room(std::size_t wanted);
    /// It is not in the table yet.
    [[nodiscard]] Web new_web(ActorId shooter, Vec3 from, PartId target);
    void add(const Web& web, const Pose& frame);
    void update(Web& web);
    void release(Web& web, Reason reason, ActorId by);
    /// Releases every web for which `why` gives a reason. Without `by`, each event names the web's shooter.
    template <class Why>
    void release_if(std::optional<ActorId> by, Why why);

    Context& context_;
    WebEffects& effects_;
    Table<Web> webs_;  ///< Oldest first.
    std::vector<Blanket> blankets_;
    Table<Escape> escapes_;
    WebId last_id_;
};

}  // namespace spinneret
