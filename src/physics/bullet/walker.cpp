#include "physics/bullet/walker.hpp"

namespace spinneret::bullet {
namespace {

/// The cosine of 50 degrees.
constexpr float steepest_floor = 0.6428f;
/// Enough to nudge a crate, N.
constexpr float push_strength = 200;
/// It keeps this far from walls, so that its kinematic body squeezes nothing, m.
constexpr float padding = 0.02f;
constexpr int most_slides = 5;

bool walkable(Vec3 normal) { return normal.y >= steepest_floor; }

}  // namespace

Walker::Walker(BulletPhysics::Impl& adapter, const CharacterDef& def, const Filter& filter, float seconds)
    : adapter_(adapter),
      def_(def),
      filter_(filter),
      seconds_(seconds),
      capsule_(def.radius + padding, std::max(def.height - 2 * def.radius, 0.0f)) {}

BulletPhysics::Impl::Probe Walker::at(Vec3 feet) const {
    const auto middle = static_cast<float>(capsule_.getHalfHeight() + capsule_.getRadius());
    return {capsule_, to_bullet(Pose{feet + up * middle}), filter_};
}

/// Out of whatever has moved into it.
Vec3 Walker::freed(Vec3 feet) const {
    for (int pass = 0; pass < most_slides; ++pass) {
        Gap deepest{-0.001f};
        adapter_.for_contacts(at(feet), 0, [&](PartId /*part*/, const Gap& gap) {
            deepest = gap.distance < deepest.distance ? gap : deepest;
        });
        if (deepest.normal == Vec3{}) {
            break;
        }
        // By a sweep, so that what presses on it cannot push it through a wall.
        feet = slide(feet, deepest.normal * -deepest.distance, false).feet;
    }
    return feet;
}

Walker::Slide Walker::slide(Vec3 feet, Vec3 move, bool walking) const {
    Slide result{feet};
    const Vec3 wanted = move;
    Vec3 previous;
    for (int pass = 0; pass < most_slides && length(move) > 1e-5f; ++pass) {
        const Hit hit = adapter_.cast(at(result.feet), move);
        const float share = hit ? std::min(hit.distance / length(move), 1.0f) : 1;
        result.feet += move * share;
        move = move * (1 - share);
        if (!hit) {
            break;
        }
        Vec3 normal = hit.normal;
        if (walkable(normal)) {
            // A floor takes the fall, so that nobody slips down a gentle slope.
            move.y = std::max(move.y, 0.0f);
        } else {
            result.wall = result.wall ? result.wall : hit;
            // A steep slope is a wall to all but a fall.
            const bool lifts = normal.y > 0 && without(move, normal).y > std::max(move.y, 0.0f);
            normal =
                lifts || (walking && move.y >= 0 && normal.y > -steepest_floor) ? normalized(level(normal)) : normal;
        }
        move -= normal * std::min(dot(move, normal), 0.0f);
        if (dot(move, previous) < -1e-6f) {
            const Vec3 crease = normalized(cross(previous, normal));
            move = crease * dot(move, crease);
        }
        move = dot(move, wanted) > 0 ? move : Vec3{};
        previous = normal;
    }
    return result;
}

/// Up, forward and down, onto a floor that is at most a step higher.
std::optional<CharacterPose> Walker::climb(Vec3 feet, Vec3 move, float step_height) const {
    const Hit ceiling = adapter_.cast(at(feet), up * step_height);
    const float rise = ceiling ? ceiling.distance : step_height;
    const Vec3 ahead = slide(feet + up * rise, move, true).feet;
    const Hit landing = adapter_.cast(at(ahead), up * -rise);
    if (!landing || landing.point.y > feet.y + step_height + 0.005f) {
        return std::nullopt;
    }
    // On an edge the capsule's own contact is steep, so look at what lies just past it.
    const Vec3 past = landing.point - normalized(level(landing.normal)) * 0.03f + up * 0.05f;
    const Hit top = adapter_.cast(Ray{past, -up, 0.1f}, filter_);
    if (!walkable(landing.normal) && !(top.distance > 0 && walkable(top.normal))) {
        return std::nullopt;
    }
    return CharacterPose{ahead - up * landing.distance, landing.part};
}

Hit Walker::ground(Vec3 feet) const {
    constexpr float furthest = 0.15f;
    Hit best;
    adapter_.for_contacts(at(feet), furthest, [&](PartId part, const Gap& gap) {
        // It moves before the step does, and so is ahead of a floor that rises.
        const btRigidBody& body = adapter_.find(part)->body();
        const btVector3 velocity = body.getVelocityInLocalPoint(to_bullet(gap.point) - body.getCenterOfMassPosition());
        const float near = padding + std::max(from_bullet(velocity).y, 0.0f) * seconds_;
        if (gap.distance <= near && walkable(gap.normal) && gap.normal.y > best.normal.y) {
            best = {part, gap.distance, gap.point, gap.normal};
        }
    });
    return best;
}

void Walker::push(const Hit& hit, Vec3 velocity) {
    btRigidBody& body = adapter_.find(hit.part)->body();
    const btVector3 arm = to_bullet(hit.point) - body.getCenterOfMassPosition();
    const btVector3 way = to_bullet(normalized(level(-hit.normal)));
    const btScalar closing = way.dot(to_bullet(velocity) - body.getVelocityInLocalPoint(arm));
    if (mass_of(body) > 0 && closing > 0) {
        const btScalar to_match = closing / body.computeImpulseDenominator(to_bullet(hit.point), way);
        body.applyImpulse(way * std::min<btScalar>(to_match, push_strength * seconds_), arm);
        body.activate();
    }
}

void Walker::weigh_on(const Hit& hit) {
    btRigidBody& body = adapter_.find(hit.part)->body();
    // Its weight comes as an impulse each tick, which a very light prop would shake under.
    if (const float mass = std::min(def_.mass, 2 * mass_of(body)); mass > 0) {
        body.applyImpulse(adapter_.world.getGravity() * (mass * seconds_),
                          to_bullet(hit.point) - body.getCenterOfMassPosition());
        body.activate();
    }
}

CharacterPose Walker::move(Vec3 feet, const CharacterMove& move) {
    const bool walking = move.step_height > 0;
    const Vec3 start = freed(feet);
    const Vec3 stride = move.velocity * seconds_;
    const Slide slid = slide(start, stride, walking);
    feet = slid.feet;
    if (slid.wall) {
        const std::optional<CharacterPose> climbed =
            walking ? climb(start, level(stride), move.step_height) : std::nullopt;
        if (climbed && dot(climbed->feet - feet, normalized(level(stride))) > 1e-3f) {
            return *climbed;
        }
        push(slid.wall, move.velocity);
    }
    if (walking && move.velocity.y <= 0.01f) {
        const Hit below = adapter_.cast(at(feet), up * -move.step_height);
        feet -= up * below.distance;
    }
    const Hit floor = ground(feet);
    if (floor) {
        weigh_on(floor);
    }
    return {feet, floor.part};
}

}  // namespace spinneret::bullet
