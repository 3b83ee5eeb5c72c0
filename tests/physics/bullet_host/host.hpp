// A game with a Bullet world of its own: filter groups, a tick callback, ghosts and constraints.
#pragma once

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <gtest/gtest.h>

#include <deque>
#include <functional>
#include <map>

#include "physics/bullet/world.hpp"
#include "spinneret/bullet.hpp"
#include "spinneret/mechanics.hpp"

namespace spinneret::test {

using bullet::from_bullet;
using bullet::to_bullet;

class BulletHost : public testing::Test {
protected:
    static constexpr float tick = 1.0f / 60;
    using Change = std::function<void(btRigidBody&)>;
    enum Group { scenery = 1, moving = 2, debris = 4, fence = 8, hero = 16 };

    BulletHost() {
        world.setGravity({0, -9.81f, 0});
        world.getPairCache()->setInternalGhostPairCallback(&ghost_pairs);
        world.setInternalTickCallback(
            [](btDynamicsWorld* own, btScalar /*seconds*/) { ++*static_cast<int*>(own->getWorldUserInfo()); },
            &pre_ticks, true);
        floor = add({200, 1, 200}, {0, -0.5f, 0}, 0);
        std::vector<SnapPoint> points;
        for (const Vec3 axis : unit_axes) {
            points.insert(points.end(), {{axis / 2, axis}, {-axis / 2, -axis}});
        }
        cube = mechanics->add_weaveable_type({.snap_points = points});
    }
    ~BulletHost() override {
        for (const auto& joint : joints) {
            world.removeConstraint(joint.get());
        }
    }

    [[nodiscard]] btRigidBody& body(PartId part) const { return *owned.at(part); }
    /// As the host's own code reads them.
    [[nodiscard]] Vec3 at(PartId part) const { return from_bullet(body(part).getCenterOfMassPosition()); }
    [[nodiscard]] Vec3 velocity(PartId part) const { return from_bullet(body(part).getLinearVelocity()); }

    /// Static for a mass of 0. Debris meets only scenery, and fences only the hero.
    PartId add(Vec3 size, Vec3 position, float mass, const Change& change = {}, Group group = moving) {
        btBoxShape& shape = shapes.emplace_back(to_bullet(size / 2));
        btVector3 inertia;
        shape.calculateLocalInertia(mass, inertia);
        auto made = std::make_unique<btRigidBody>(mass, nullptr, &shape, inertia);
        made->setCenterOfMassTransform(to_bullet(Pose{position}));
        made->setFriction(0.7f);
        world.addRigidBody(made.get(), group == moving && mass == 0 ? scenery : group,
                           group == debris  ? scenery
                           : group == fence ? hero
                                            : -1);
        change ? change(*made) : void();
        const PartId part = physics.add(*made);
        owned[part] = std::move(made);
        return part;
    }
    void use_two_friction_directions() { world.getSolverInfo().m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS; }
    PartId ball(Vec3 position, float radius, float mass) {
        return add(Vec3{2, 2, 2} * radius, position, mass,
                   [&](btRigidBody& own) { own.setCollisionShape(&spheres.emplace_back(radius)); });
    }
    PartId crate(Vec3 position, float mass = 20, const Change& change = {}) {
        const PartId part = add({1, 1, 1}, position, mass, change);
        EXPECT_EQ(mechanics->add_weaveable(part, cube), Status::ok);
        return part;
    }
    static void weightless(btRigidBody& own) { own.setGravity({0, 0, 0}); }
    void destroy(PartId part) {
        world.removeRigidBody(&body(part));
        owned.erase(part);
    }
    template <class Joint, class... Arguments>
    Joint& joint(Arguments&&... arguments) {
        joints.push_back(std::make_unique<Joint>(std::forward<Arguments>(arguments)...));
        world.addConstraint(joints.back().get(), true);
        return static_cast<Joint&>(*joints.back());
    }

    /// In a chain.
    void link(const std::vector<PartId>& parts) {
        for (std::size_t i = 1; i < parts.size(); ++i) {
            const Link pair{parts[i - 1], parts[i]};
            ASSERT_EQ(mechanics->link({&pair, 1}), Status::ok);
        }
    }
    [[nodiscard]] bool combined(PartId a, PartId b) const { return mechanics->cluster(a) == mechanics->cluster(b); }

    /// `script` runs where a game's scripts do: after `before_physics`.
    void wait(int ticks, const std::function<void()>& script = {}) {
        for (int i = 0; i < ticks; ++i) {
            mechanics->before_physics({});
            script ? script() : void();
            world.stepSimulation(tick, 0);
            world.updateAabbs();
            const std::span<const Event> now = mechanics->after_physics();
            events.insert(events.end(), now.begin(), now.end());
        }
    }
    [[nodiscard]] auto count(EventType type) const { return std::ranges::count(events, type, &Event::type); }

    std::deque<btBoxShape> shapes;
    std::deque<btSphereShape> spheres;
    std::map<PartId, std::unique_ptr<btRigidBody>> owned;
    std::vector<std::unique_ptr<btTypedConstraint>> joints;
    btGhostPairCallback ghost_pairs;
    btGhostObject ghost;
    bullet::Engine engine;
    btDiscreteDynamicsWorld world{&engine.dispatcher, &engine.broadphase, &engine.solver, &engine.configuration};
    BulletPhysics physics{world};
    std::unique_ptr<Mechanics> mechanics =
        Mechanics::create({.queries = &physics, .bodies = &physics, .links = &physics});
    int pre_ticks = 0;
    PartId floor;
    WeaveableType cube;
    std::vector<Event> events;
};

}  // namespace spinneret::test
