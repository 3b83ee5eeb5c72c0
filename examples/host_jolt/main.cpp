// A game with its own Jolt world and character gains Weave, the claw and webs.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <array>
#include <cstdio>
#include <set>

#include "spinneret/jolt.hpp"
#include "spinneret/mechanics.hpp"

using namespace spinneret;

namespace {

constexpr float tick = 1.0f / 50;

/// What the game had before. Nothing in here knows of Spinneret.
struct Host {
    Host() {
        layers.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
        system.Init(1024, 0, 1024, 1024, layers, any_broad_phase_layer, any_layer);
        JPH::CharacterVirtualSettings settings;
        settings.mShape = settings.mInnerBodyShape = new JPH::CapsuleShape(0.6f, 0.3f);
        settings.mShapeOffset = {0, 0.9f, 0};
        hero = new JPH::CharacterVirtual(&settings, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), &system);
    }

    JPH::BodyID add_box(JPH::Vec3 half_size, JPH::RVec3 position, float mass) {
        JPH::BodyCreationSettings settings(new JPH::BoxShape(half_size), position, JPH::Quat::sIdentity(),
                                           mass > 0 ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, 0);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = mass;
        return system.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate);
    }

    JPH::BroadPhaseLayerInterfaceTable layers{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter any_broad_phase_layer;
    JPH::ObjectLayerPairFilter any_layer;
    JPH::PhysicsSystem system;
    JPH::TempAllocatorMalloc scratch;
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::Ref<JPH::CharacterVirtual> hero;
};

/// Stands in for a mouse: combine the crates, grapple the wall, and web it.
Intent input_at(int frame) {
    struct Step {
        int frame;
        Vec3 aim;
        Button button;
    };
    constexpr std::array<Step, 6> steps{{{5, {3, 0.5f, 0}, Button::weave},
                                         {20, {3, 0, 1.5f}, Button::lower},
                                         {60, {3, 0, 1.5f}, Button::combine},
                                         {100, {3, 0, 1.5f}, Button::weave},
                                         {120, {-7, 2, 0}, Button::ability},
                                         {220, {-7, 2, 1}, Button::web}}};
    Intent intent{.steering = Steering::pointer};
    for (const Step& step : steps) {
        intent.aim = frame >= step.frame ? step.aim : intent.aim;
        intent.buttons |= frame == step.frame ? static_cast<std::uint32_t>(step.button) : 0;
    }
    return intent;
}

// [tick]
std::span<const Event> play_tick(Host& host, JoltPhysics& physics, Mechanics& mechanics, const Intent& intent) {
    JPH::CharacterVirtual& hero = *host.hero;
    const PartId body = JoltPhysics::part(hero.GetInnerBodyID());
    const JPH::Vec3 at(hero.GetPosition());
    const Vec3 feet{at.GetX(), at.GetY(), at.GetZ()};
    const PartId ground = physics.part_at(hero.GetGroundBodyID(), hero.GetGroundSubShapeID());
    mechanics.set_character(body, {.feet = feet, .chest = feet + Vec3{0, 1.3f, 0}, .ground = ground});
    mechanics.before_physics({&intent, 1});

    // The game moves its own character, minding what the mechanics ask.
    const CharacterControl control = mechanics.control(body);
    Vec3 velocity = control.locked ? Vec3{} : stick_to_world(intent.move, intent.view_yaw) * 5;
    velocity.y = hero.IsSupported() ? 0 : hero.GetLinearVelocity().GetY();
    velocity = control.driven ? control.velocity : velocity;
    const JPH::Vec3 gravity = control.gravity_off ? JPH::Vec3::sZero() : host.system.GetGravity();
    hero.SetLinearVelocity(JPH::Vec3(velocity.x, velocity.y, velocity.z) + gravity * tick);
    hero.Update(tick, gravity, {}, {}, {}, {}, host.scratch);

    host.system.Update(tick, 1, &host.scratch, &host.jobs);
    return mechanics.after_physics();
}
// [tick]

}  // namespace

int main() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();
    Host host;
    host.add_box({20, 0.5f, 20}, {0, -0.5f, 0}, 0);
    host.add_box({0.5f, 4, 6}, {-7.5f, 4, 0}, 0);
    const std::array crates{host.add_box({0.5f, 0.5f, 0.5f}, {3, 0.5f, 0}, 20),
                            host.add_box({0.5f, 0.5f, 0.5f}, {3, 0.5f, 3}, 20)};

    // [setup]
    JoltPhysics physics(host.system);
    const auto mechanics =
        Mechanics::create({.queries = &physics, .bodies = &physics, .links = &physics, .tick_seconds = tick});
    mechanics->add_player(PlayerId{1}, JoltPhysics::part(host.hero->GetInnerBodyID()));
    mechanics->give_ability(PlayerId{1}, claw_ability);

    // `SnapPointJob` finds snap points from triangles; these two are authored.
    const std::array<SnapPoint, 2> points{{{{0, 0, 0.5f}, {0, 0, 1}}, {{0, 0, -0.5f}, {0, 0, -1}}}};
    const WeaveableType crate = mechanics->add_weaveable_type({.snap_points = points});
    for (const JPH::BodyID body : crates) {
        mechanics->add_weaveable(JoltPhysics::part(body), crate);
    }
    // [setup]

    std::set<EventType> seen;
    for (int frame = 0; frame < 300; ++frame) {
        for (const Event& event : play_tick(host, physics, *mechanics, input_at(frame))) {
            std::printf("%3d %s %s\n", frame, name(event.type).data(), describe(event.reason).data());
            seen.insert(event.type);
        }
    }
    const bool combined =
        mechanics->cluster(JoltPhysics::part(crates[0])) == mechanics->cluster(JoltPhysics::part(crates[1]));
    const bool pulled = host.hero->GetPosition().GetX() < -6;
    return combined && pulled && seen.contains(EventType::web_locked) ? 0 : 1;
}
