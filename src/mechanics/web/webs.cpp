#include "mechanics/web/webs.hpp"

#include "mechanics/web/restraint.hpp"
#include "mechanics/web/shot.hpp"
#include "mechanics/web/web_frame.hpp"

namespace spinneret {
namespace {

/// The first pull that is hard enough to tear the web, or null.
const Pull* straining(const Context& context, const Web& web, std::span<const Pull> pulls) {
    const float limit = tuning_of(context, web).tear_distance;
    const auto found = std::ranges::find_if(
        pulls, [&](const Pull& pull) { return pull.distance > limit && ties_down(context, web, pull.part); });
    return found != pulls.end() ? &*found : nullptr;
}

/// A blanket locks once its joints are still. This moves them on with their ground, so that riding on it counts as
/// still.
void carry_joints(const Context& context, const Web& web, Blanket& blanket) {
    const BodyState ground = context.motion_of(web.surface);
    if (context.leader(web.surface) != context.leader(web.target) || ground.mass == 0) {
        for (BlanketJoint& joint : blanket.joints()) {
            joint.pose.position = carried(ground, joint.pose.position, context.dt);
        }
    }
}

}  // namespace

bool Webs::accepts(PartId part) const {
    const Asking asking(context_, {}, Purpose::web);
    return (!is_player_or_familiar(context_, part) || web_on(part)) && context_.anything().accepts(part);
}

WebId Webs::web_on(PartId character) const {
    const Web* found = webs_.find_if(
        [&](const Web& web) { return web.prey >= Prey::standing_enemy && context_.leader(web.target) == character; });
    return found != nullptr ? found->id : WebId{};
}

bool Webs::holds(PartId enemy) const {
    return web_on(enemy) || std::ranges::any_of(webs_, [&](const Web& web) { return ties_down(context_, web, enemy); });
}

bool Webs::is_hittable(const Actor& shooter, PartId part) const {
    if (is_player_or_familiar(context_, part)) {
        const bool spared = is_player_or_familiar(context_, shooter.part) && !shooter.tuning.web.friendly_fire;
        // Nobody can be kept in webs for good: a second cannot join the first, or follow it at once.
        if (spared || web_on(part) || std::ranges::count(escapes_, part, &Escape::character) > 0) {
            return false;
        }
    }
    return !context_.is_own(shooter, part) && context_.anything().accepts(part);
}

Vec3 Webs::direction(const Actor& actor) const {
    return shot_direction(context_, actor, FilterBy([&](PartId id) { return is_hittable(actor, id); }));
}

Hit Webs::trace(const Actor& actor, const Ray& ray) const {
    return trace_shot(context_, actor, ray, FilterBy([&](PartId id) { return is_hittable(actor, id); }));
}

std::pair<float, Reason> Webs::lifetime(const Web& web) const {
    const std::pair worn_out(web.lifetime > 0 ? web.lifetime : tuning_of(context_, web).lifetime, Reason::expired);
    return web.prey != Prey::player
               ? worn_out
               : std::min(worn_out, {context_.tuning_of(web.target).web.escape_time - web.struggled, Reason::escaped});
}

void Webs::emit(EventType type, const Web& web, Reason reason, ActorId by) {
    context_.emit(
        by, {type, reason, {}, context_.name_of(web.target), web.surface, blankets_[web.blanket].frame, web.id.value});
}

void Webs::release(Web& web, Reason reason, ActorId by) {
    untie_if(context_, web, [](const Tie&) { return true; });
    emit(EventType::web_released, web, reason, by);
    if (web.prey == Prey::player) {
        escapes_.push({web.target});
    }
    webs_.erase(&web);
}

bool Webs::release(WebId id) {
    Web* found = webs_.find_if([&](const Web& web) { return web.id == id; });
    if (found != nullptr) {
        release(*found, Reason::let_go, found->shooter);
    }
    return found != nullptr;
}

bool Webs::struggle_in_web(PartId character) {
    Web* found = webs_.find_if([&](const Web& web) { return web.prey == Prey::player && web.target == character; });
    if (found != nullptr) {
        found->struggled += context_.tuning_of(character).web.escape_gain;
    }
    return found != nullptr;
}

template <class Why>
void Webs::release_if(std::optional<ActorId> by, Why why) {
    for (std::size_t i = 0; i < webs_.size();) {
        if (const Reason reason = why(webs_[i]); reason != Reason::none) {
            release(webs_[i], reason, by.value_or(webs_[i].shooter));
        } else {
            ++i;
        }
    }
}

void Webs::make_room(std::size_t wanted) {
    const std::size_t capacity =
        std::min(webs_.capacity(), static_cast<std::size_t>(context_.tunings.shared().web.capacity));
    while (webs_.size() + wanted > capacity) {
        release(webs_[0], Reason::over_capacity, webs_[0].shooter);
    }
}

bool Webs::shoot(const Actor& actor, Vec3 from, Vec3 direction) {
    const WebTuning& tuning = actor.tuning.web;
    const Ray ray{from, direction, tuning.range};
    const Hit hit = trace(actor, ray);
    if (hit) {
        attach(actor, from, hit, direction, tuning.knock_down ? std::optional(tuning.throw_speed) : std::nullopt);
    } else {
        context_.emit(actor,
                      {.type = EventType::web_missed, .reason = Reason::no_target, .pose = {along(ray, ray.length)}});
    }
    if (CharacterRecord* shooter = context_.character(actor.part)) {
        shooter->demands.facing = shooter->turning = normalized(level(direction));
    }
    return static_cast<bool>(hit);
}

Web Webs::new_web(ActorId shooter, Vec3 from, PartId target) {
    make_room(1);
    Web web{.id = {++last_id_.value}, .shooter = shooter, .target = target, .surface = target, .shot_from = from};
    while (std::ranges::count(webs_, web.blanket, &Web::blanket) > 0) {
        ++web.blanket;
    }
    return web;
}

void Webs::add(const Web& web, const Pose& frame) {
    blankets_[web.blanket] = make_blanket(frame, tuning_of(context_, web));
    emit(EventType::web_attached, *webs_.push(web), Reason::none, web.shooter);
    if (web.prey == Prey::player || web.prey == Prey::standing_enemy) {
        effects_.caught(context_.leader(web.target));
    }
}

void Webs::hoist(ActorId shooter, Vec3 from, PartId limb, const Hit& anchor, Vec3 pelvis) {
    const Asking asking(context_, shooter.part, Purpose::web);
    Web web = new_web(shooter, from, limb);
    const Vec3 chest = context_.pose(limb).position;
    // While it still stands, so that the web goes round it.
    const Pose frame = place_web(context_, web, {limb, 0, chest, up}, normalized(chest - from), false, webs_);
    if (context_.ragdolls != nullptr) {
        context_.ragdolls->knock_down(context_.leader(limb));
        start_hoist(context_, web, anchor, pelvis);
    }
    add(web, frame);
}

void Webs::attach(ActorId shooter, Vec3 from, const Hit& hit, Vec3 direction, std::optional<float> throw_speed) {
    const Asking asking(context_, shooter.part, Purpose::web);
    Web web = new_web(shooter, from, hit.part);
    const bool standing_enemy = context_.kind(hit.part) == PartKind::limb && !context_.dynamic(hit.part);
    if (standing_enemy && throw_speed && context_.ragdolls != nullptr) {
        context_.ragdolls->knock_down(context_.leader(hit.part));
    }
    // A host may take until its next frame to make the ragdoll.
    const bool thrown = standing_enemy && throw_speed && context_.dynamic(hit.part);
    const Pose frame = place_web(context_, web, hit, direction, thrown, webs_);
    if (thrown) {
        throw_ragdoll(context_, web, direction, *throw_speed);
    }
    add(web, frame);
}

void Webs::tear_holding(PartId part, PartId partner, ActorId by) {
    const auto ends_on_part = [&](TieId tie) {
        return tie && context_.assembly(context_.ties[tie].b.part) == context_.assembly(part);
    };
    release_if(by, [&](const Web& web) {
        const bool between = ties_down(context_, web, partner) &&
                             std::ranges::any_of(std::span(web.ties).first(web.tie_count), ends_on_part);
        return between || ties_down(context_, web, part) ? Reason::torn : Reason::none;
    });
}

void Webs::tear_at(PartId part, Vec3 point, ActorId by) {
    release_if(by, [&](const Web& web) {
        const WebTuning& tuning = tuning_of(context_, web);
        const float spacing = tuning.size / static_cast<float>(tuning.lattice - 1);
        const auto near = [&](const BlanketJoint& joint) { return distance(joint.pose.position, point) < spacing; };
        const bool caught = web.prey != Prey::surface && context_.leader(web.target) == context_.leader(part);
        const bool torn =
            caught || ties_down(context_, web, part) || std::ranges::any_of(blankets_[web.blanket].joints(), near);
        return torn ? Reason::torn : Reason::none;
    });
}

WebStatus Webs::status(std::size_t index) const {
    // It frays over this long before it expires, s.
    constexpr float fraying_time = 2.5f;
    const Web& web = webs_[index];
    const float whole = lifetime(web).first, left = std::max(whole - web.age.seconds(), 0.0f);
    const float pulled = web.strained.seconds() / std::max(tuning_of(context_, web).tear_time, 0.01f);
    const float worn = 1 - left / std::clamp(whole / 2, 0.01f, fraying_time);
    const bool hung = web.prey == Prey::hung_ragdoll;
    return {web.id,
            web.shooter.player,
            web.target,
            web.surface,
            static_cast<std::uint32_t>(ties_per_web - std::ranges::count(web.ties, TieId{})),
            left,
            &blankets_[web.blanket],
            web.shooter.part,
            std::clamp(std::max(worn, 0.7f * pulled), 0.0f, 1.0f),
            hung ? std::optional(context_.pose(web.surface) * web.backing.position) : std::nullopt};
}

void Webs::before_physics() {
    make_room(0);
    for (Escape& escape : escapes_) {
        escape.time.add(context_.dt);
    }
    escapes_.erase_if([&](const Escape& escape) {
        return escape.time.reached(context_.tuning_of(escape.character).web.grace_time, context_.dt);
    });
    for (Web& web : webs_) {
        const Asking asking(context_, web.shooter.part, Purpose::web);
        const auto on_the_same = [&](const Web& other) {
            return context_.leader(other.target) == context_.leader(web.target);
        };
        if (web.prey == Prey::player) {
            context_.character(web.target)->demands.locked = true;
        } else if (web.pressing > 0 && web.prey == Prey::hung_ragdoll) {
            hoist_ragdoll(context_, web);
        } else if (web.pressing > 0) {
            press_to_wall(context_, web, blankets_[web.blanket]);
        } else if (web.prey == Prey::ragdoll && web.tie_count == 0 && context_.dynamic(web.target)) {
            take_hold(context_, web, blankets_[web.blanket]);
        } else if (web.prey >= Prey::ragdoll && web.tie_count > 0 &&
                   is_struggling(context_, web, blankets_[web.blanket]) && webs_.find_if(on_the_same) == &web) {
            struggle(context_, web, blankets_[web.blanket]);
        }
    }
}

void Webs::update(Web& web) {
    const Asking asking(context_, web.shooter.part, Purpose::web);
    WebTuning tuning = tuning_of(context_, web);
    tuning.depth = std::max(tuning.depth, web.depth);
    Blanket& blanket = blankets_[web.blanket];
    const bool settling = blanket.locked == 0;
    if (settling && web.prey == Prey::standing_enemy && context_.dynamic(web.target)) {
        web.carrier = {};
        place_web(context_, web, {web.target}, {}, false, webs_);
    }
    if (settling && web.carrier) {
        blanket.frame = context_.pose(web.carrier) * web.frame;
    } else if (settling) {
        // It turns with a tumbling body, but not as sharply.
        const Pose ideal = frame_over_ragdoll(context_, web);
        const float share = context_.dt / (tuning.ease_time + context_.dt);
        blanket.frame = {ideal.position, lerp(blanket.frame.rotation, ideal.rotation, share)};
    }

    const bool wrapped = wraps_its_target(web);
    const FilterBy filter([&](PartId id) {
        return (wrapped ? context_.leader(id) == context_.leader(web.target) : !is_player_or_familiar(context_, id)) &&
               context_.anything().accepts(id);
    });
    if (settling) {
        carry_joints(context_, web, blanket);
    }
    update_blanket(blanket, context_.queries, filter, tuning, context_.dt);
    if (web.prey == Prey::prop && web.age.elapsed() == 0) {
        tie_prop(context_, web, blanket);
    }
    if (settling && blanket.locked != 0) {
        tie_what_lies_under(context_, web, blanket);
        emit(EventType::web_locked, web, Reason::none, web.shooter);
    }
    web.age.add(context_.dt);
}

void Webs::after_physics(std::span<const Pull> pulls) {
    const float dt = context_.dt;
    for (std::size_t i = 0; i < webs_.size();) {
        Web& web = webs_[i];
        const WebTuning& tuning = tuning_of(context_, web);
        const Pull* pull = web.tie_count > 0 ? straining(context_, web, pulls) : nullptr;
        web.strained.add_while(pull != nullptr, dt);
        if (const auto [seconds, ending] = lifetime(web); web.age.reached(seconds, dt)) {
            release(web, ending, web.shooter);
        } else if (pull != nullptr && web.strained.passed(tuning.tear_time, dt)) {
            release(web, Reason::torn, pull->actor);
        } else {
            update(web);
            ++i;
        }
    }
}

void Webs::interrupt(const Involved& involved, Reason reason) {
    release_if({}, [&](const Web& web) {
        const bool lost = involved(web.surface) && (web.prey == Prey::surface || !involved(web.target));
        return lost ? Reason::surface_lost : involved(web.target) ? reason : Reason::none;
    });
    for (Web& web : webs_) {
        if ((reason == Reason::removed || reason == Reason::disconnected) && involved(web.shooter.part) &&
            web.lifetime == 0) {
            web.lifetime = tuning_of(context_, web).lifetime;
        }
        untie_if(context_, web, [&](const Tie& tie) { return involved(tie.a.part) || involved(tie.b.part); });
    }
}

void Webs::shift(Vec3 move) {
    for (Web& web : webs_) {
        Blanket& blanket = blankets_[web.blanket];
        web.shot_from += move;
        web.backing.position += web.surface ? Vec3{} : move;
        blanket.frame.position += move;
        for (BlanketJoint& joint : blanket.joints()) {
            joint.pose.position += move;
        }
    }
}

void Webs::put_back(Web web, const Blanket& blanket, std::span<const Tie> ties) {
    web.shooter = context_.actor(web.shooter.part);
    web.blanket = static_cast<std::uint32_t>(webs_.size());
    for (const Tie& tie : ties) {
        web.ties[web.tie_count++] = context_.ties.add(tie);
    }
    last_id_ = std::max(last_id_, web.id);
    blankets_[web.blanket] = blanket;
    webs_.push(web);
}

bool Webs::fits(const Web& web) const {
    const bool on_an_enemy = web.prey >= Prey::standing_enemy && web.prey != Prey::player;
    const bool needs_an_enemy = on_an_enemy || !web.carrier || web.pressing > 0;
    return web.prey <= Prey::hung_ragdoll && (!needs_an_enemy || context_.kind(web.target) == PartKind::limb) &&
           (web.prey != Prey::player || is_player_or_familiar(context_, web.target));
}

bool Webs::is_valid() const {
    return std::ranges::all_of(webs_, [&](const Web& web) {
        return fits(web) && web.blanket < blankets_.size() && web.tie_count <= web.ties.size() &&
               web.shooter.player.value <= context_.seats.size() &&
               std::ranges::all_of(web.ties, [&](TieId tie) { return !tie || context_.ties.has(tie); });
    });
}

}  // namespace spinneret
