// The pull between a character and the far side of its line.
//
// The line pulls along where it is now, by as much as puts the character at its length after the tick. That is the
// SHAKE method, under which a pendulum neither gains nor loses energy.
#include "mechanics/line/far_side.hpp"
#include "mechanics/line/grip.hpp"
#include "structure/lines.hpp"

namespace spinneret {
namespace {

constexpr float fastest = 60;  ///< m/s.
/// The reel winds no further, m.
constexpr float shortest = 0.5f;
/// How fast the reel speeds up for someone who stands, so that a loose load does not jerk them off their feet, m/s^2.
constexpr float gentle_start = 15;
/// How fast a stretch is taken up, m/s.
constexpr float taking_up = 15;
/// How fast a light thing that holds against the pull is damped, 1/s.
constexpr float ringing = 15;
/// A character does not count as moving a lighter thing that it stands on, kg.
constexpr float lightest_ground = 20;

/// Some hosts name a wall that a swing brushes as its ground.
bool has_landed(const Context& context, const CharacterState& body) {
    const auto ground = context.only([&](PartId id) { return id == body.ground; });
    const Ray down{body.feet + up * (body.radius + 0.1f), -up, 0.3f};
    return context.queries.cast_sphere(down, 0.9f * body.radius, ground).normal.y > 0.5f;
}

/// How the holder moves for any pull.
class Holder {
public:
    Holder(const Context& context, const Actor& actor, const Grip& grip, Vec3 toward)
        : toward_(toward), mass_(actor.tuning.character.mass), weight_(mass_ * actor.tuning.line.gravity * context.dt) {
        const CharacterRecord& character = *context.character(actor.part);
        const LineTuning& tuning = actor.tuning.line;
        const Vec3 velocity = velocity_of(context, character, grip), ground = context.ground_velocity(character.state);
        const Vec3 wish = character.demands.locked ? Vec3{} : grip.wish;
        stands = character.state.ground &&
                 (!grip.hanging || (velocity.y <= ground.y + 0.5f && has_landed(context, character.state)));
        if (!stands) {
            const Vec3 steering = grip.hanging ? without(wish, toward) * tuning.steer_acceleration : Vec3{};
            free_ = capped(velocity + (steering - up * tuning.gravity) * context.dt, fastest);
            return;
        }
        // The host may let it run faster than it walks, and only the host knows where one that no player steers is
        // going.
        const Vec3 own = level(velocity - ground);
        const float pace = std::max(actor.tuning.character.walk_speed, grip.driven ? 0 : length(own));
        const Vec3 walk = actor.player || wish != Vec3{} || grip.driven ? wish * pace : own;
        ahead_ = normalized(level(toward));
        free_ = ground + walk;
        lag_ = grip.driven ? dot(own - walk, ahead_) : 0;
        grip_ = tuning.grip * context.dt;
        const float under =
            context.is_character(character.state.ground) ? 0 : context.loose_mass(character.state.ground);
        ground_inverse_mass = under >= lightest_ground ? 1 / under : 0;
    }

    /// As the host would move it.
    [[nodiscard]] Vec3 unheld() const { return free_; }

    [[nodiscard]] Vec3 velocity(float impulse) const {
        if (!stands) {
            return free_ + toward_ * (impulse / mass_);
        }
        const float off_pace = lag_ * mass_ + impulse * dot(toward_, ahead_);
        const float sliding = off_pace - std::clamp(off_pace, -feet(impulse), feet(impulse));
        return free_ + ground_push(impulse) + ahead_ * (sliding / mass_) +
               up * (std::max(impulse * toward_.y - weight_, 0.0f) / mass_);
    }

    /// The velocity that its feet give to a cart or a raft.
    [[nodiscard]] Vec3 ground_push(float impulse) const {
        return ahead_ * (std::min(impulse * dot(toward_, ahead_), feet(impulse)) * ground_inverse_mass);
    }

    bool stands = false;
    float ground_inverse_mass = 0;

private:
    /// The most that its feet can hold, which is less as the line lifts it.
    [[nodiscard]] float feet(float impulse) const {
        return grip_ * std::clamp(1 - impulse * toward_.y / std::max(weight_, 1e-9f), 0.0f, 1.0f);
    }

    Vec3 toward_, ahead_, free_;
    float mass_, weight_;
    float lag_ = 0, grip_ = 0;
};

/// The least impulse at which `excess`, which falls as the impulse grows, is no longer positive.
template <class Excess>
float least_impulse(float guess, Excess excess) {
    if (!(excess(0.0f) > 0)) {
        return 0;
    }
    float low = 0, high = guess;
    for (int doubling = 0; doubling < 24 && excess(high) > 0; ++doubling) {
        low = std::exchange(high, 2 * high);
    }
    for (int halving = 0; halving < 20; ++halving) {
        (excess((low + high) / 2) > 0 ? low : high) = (low + high) / 2;
    }
    return high;
}

void wind(Grip& grip, const LineTuning& tuning, float length, bool gently, float dt) {
    const float wanted = grip.reel * tuning.reel_speed;
    const float speed = gently ? std::min(wanted, std::max(grip.winding, 0.0f) + gentle_start * dt) : wanted;
    grip.winding =
        std::clamp(speed, std::min((length - tuning.range) / dt, 0.0f), std::max((length - shortest) / dt, 0.0f));
}

void learn_yield(Grip& grip, const FarSide& far, float dt) {
    // Friction and gravity explain a smaller shortfall, m/s^2.
    constexpr float telling = 30;
    const bool known = grip.expected > telling * dt;
    const float share = known ? (far.closing_now - grip.coasting) / grip.expected : grip.yield + dt;
    grip.yield = share < 0.5f ? std::max(share, 0.02f) : 1;
}

/// A guard on his feet holds nothing: he is pulled over once the line is stretched.
bool will_topple(const Context& context, PartId part) {
    return context.kind(part) == PartKind::limb && !context.dynamic(part) && context.ragdolls != nullptr;
}

}  // namespace

Vec3 velocity_of(const Context& context, const CharacterRecord& character, const Grip& grip) {
    if (!grip.driven) {
        // One that hangs and has not been driven has just been loaded.
        return grip.hanging ? grip.velocity : character.velocity;
    }
    const Vec3 miss = character.velocity - grip.asked;
    const float rounding = 0.01f + 2.5e-7f * length(character.state.feet) / context.last_dt;
    return length(miss) < rounding ? grip.velocity : capped(grip.velocity + miss, length(grip.velocity));
}

void haul(Context& context, Grip& grip, Line& line) {
    const float dt = context.dt;
    const Actor actor = context.actor(grip.actor.part);
    const LineTuning& tuning = actor.tuning.line;
    const Ray span = ray_between(line.route.storage[0].at, line.route.storage[1].at);
    const FarSide far(context, line);
    const Holder holder(context, actor, grip, span.direction);
    learn_yield(grip, far, dt);
    wind(grip, tuning, line.length, holder.stands && far.inverse_mass + holder.ground_inverse_mass > 0, dt);
    const bool toppling = will_topple(context, line.route.end(1).part);
    line.length -= (toppling ? grip.winding : std::min(grip.winding, 0.0f)) * dt;

    // Against a fixed anchor a stretch is taken up apart from the velocity, so that it adds no energy.
    const float stretch = stretch_of(context, line);
    const float taken = std::clamp(stretch, 0.0f, taking_up * dt);
    const float apart = far.inverse_mass > 0 && grip.yield == 1 ? 0 : taken;
    const float room = std::max(-stretch, 0.0f) - (taken - apart);
    const auto lengthening = [&](Vec3 velocity, float impulse) {
        const float aside =
            std::min(length(without(velocity - far.pivot_velocity, span.direction)) * dt, 0.7f * span.length);
        const float straight = dot(velocity, span.direction) + far.closing + impulse * far.inverse_mass * grip.yield;
        return span.length - std::sqrt(span.length * span.length - aside * aside) - straight * dt;
    };
    const auto impulse_for = [&](float allowed) {
        return toppling ? 0 : least_impulse(dt * tuning.reel_force + 1e-3f, [&](float impulse) {
            return lengthening(holder.velocity(impulse), impulse) - allowed;
        });
    };
    const float winding = std::max(grip.winding, 0.0f) * dt;
    const float holding = impulse_for(room);
    const float impulse =
        winding > 0 ? std::max(holding, std::min(impulse_for(room - winding), tuning.reel_force * dt)) : holding;

    line.tension = impulse / dt;
    // If what seemed wedged has come free, it must not be flung.
    const float given =
        grip.yield < 1 ? std::min(impulse, std::max(impulse * grip.yield, 600 * dt / far.inverse_mass)) : impulse;
    grip.expected = given * far.inverse_mass;
    grip.coasting = far.closing;
    if (impulse > 0) {
        // A light hook between two taut lines would ring like a string.
        far.pull(context, given, grip.yield < 1 ? ringing * dt / (1 + ringing * dt) : 0);
        holder.ground_inverse_mass > 0 ? add_velocity(context, actor.body->ground, holder.ground_push(impulse))
                                       : void();
    }

    const bool taut = !toppling && (impulse > 0 || apart > 0.001f || lengthening(holder.unheld(), 0) > room);
    grip.hanging = !holder.stands && (grip.hanging || taut);
    grip.driven = (taut || grip.hanging) && !(holder.stands && grip.jumping);
    grip.velocity = holder.velocity(impulse);
    // The ground may keep the far side from coming as it should in a jerk, so the holder does not count on all of that.
    const float doubt = std::max(0.8f * grip.expected * grip.yield * dt - 0.003f * line.length, 0.0f);
    grip.asked = grip.velocity + (toppling ? Vec3{} : span.direction * ((apart + doubt) / dt));
    Demands& demands = context.character(actor.part)->demands;
    if (holder.stands && grip.wish == Vec3{} && demands.facing == Vec3{}) {
        demands.facing = normalized(level(span.direction));
    }
    if (grip.driven) {
        demands.driven = true;
        demands.gravity_off = !holder.stands;
        demands.velocity = grip.asked;
    }
}

}  // namespace spinneret
