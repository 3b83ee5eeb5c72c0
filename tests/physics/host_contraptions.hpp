// Contraptions in a borrowed world, for the fixture of either engine's host.
#pragma once

#include <gtest/gtest.h>

#include "spinneret/mechanics.hpp"

namespace spinneret::test {

template <class Host>
class HostContraptions : public Host {
protected:
    void join(PartId a, PartId b, const JointDef& joint) {
        ASSERT_EQ(this->mechanics->join({a, b}, joint).status, Status::ok);
    }

    /// A chassis of two combined crates, which drives along +X.
    PartId cart(const JointSettings& axle) {
        const PartId chassis = this->crate({-0.5f, 0.8f, 0});
        const PartId front = this->crate({0.5f, 0.8f, 0});
        this->link({chassis, front});
        for (const Vec3 hub : {Vec3{-1, 0.4f, -1}, Vec3{-1, 0.4f, 1}, Vec3{1, 0.4f, -1}, Vec3{1, 0.4f, 1}}) {
            wheels.push_back(this->ball(hub, 0.4f, 4));
            EXPECT_EQ(this->mechanics->add_weaveable(wheels.back(), this->cube), Status::ok);
            join(hub.x < 0 ? chassis : front, wheels.back(), {axle, hub, {0, 0, -1}});
        }
        return chassis;
    }

    [[nodiscard]] float widest_gap() const {
        float widest = 0;
        for (std::size_t i = 0; i < this->mechanics->link_count(); ++i) {
            const JointDef joint = this->mechanics->link_status(i).joint;
            widest = std::max(widest, distance(joint.at, joint.to));
        }
        return widest;
    }

    std::vector<PartId> wheels;
};

TYPED_TEST_SUITE_P(HostContraptions);

TYPED_TEST_P(HostContraptions, ACartCarriesATonneAtItsMotorsSpeed) {
    // Bullet's contacts have no settings of their own, so these are up to its host.
    if constexpr (requires { this->world.getSolverInfo(); }) {
        this->world.getSolverInfo().m_numIterations = 100;
        this->use_two_friction_directions();
    }
    const PartId chassis = this->cart({.kind = JointKind::hinge, .motor_speed = 180, .motor_force = 150});
    const PartId load = this->add({1.6f, 0.4f, 0.9f}, {0, 1.5f, 0}, 1000);
    this->wait(120, [&] { EXPECT_LT(this->widest_gap(), 0.01f); });
    EXPECT_NEAR(this->at(load).y, 1.5f, 0.04f);
    ASSERT_EQ(this->mechanics->power({}, chassis, true).status, Status::ok);
    this->wait(240, [&] { EXPECT_LT(this->widest_gap(), 0.01f); });
    EXPECT_NEAR(this->velocity(chassis).x, 0.4f * 3.1416f, 0.08f);
    EXPECT_NEAR(this->at(load).x, this->at(chassis).x + 0.5f, 0.2f);
}

TYPED_TEST_P(HostContraptions, ALightChainHoldsHalfATonne) {
    PartId last = this->add({1, 1, 1}, {0, 15, 0}, 0);
    for (int i = 1; i <= 10; ++i) {
        const PartId next = this->crate({0, 15.0f - i, 0}, i < 10 ? 2 : 500);
        this->join(last, next, {{.kind = JointKind::ball}, {0, 15.5f - i, 0}});
        last = next;
    }
    this->physics.set_velocity(last, {3, 0, 0}, {});
    this->wait(240, [&] { EXPECT_LT(distance(this->at(last), {0, 14.5f, 0}), 9.5f * 1.005f); });
    EXPECT_GT(length(this->velocity(last)) + std::abs(this->at(last).x), 1.5f);
}

TYPED_TEST_P(HostContraptions, EitherEndCanBeDestroyedWithoutAWord) {
    const PartId chassis = this->cart({.kind = JointKind::hinge, .motor_speed = 90, .motor_force = 50, .motor_on = 1});
    const PartId post = this->add({1, 1, 1}, {9, 5, 0}, 0), sign = this->crate({9, 4, 0});
    this->join(post, sign, {{.kind = JointKind::ball}, {9, 4.5f, 0}});
    this->wait(30);
    this->destroy(this->wheels[3]);
    this->wait(30);
    EXPECT_EQ(this->mechanics->link_count(), 5U);
    this->wait(1, [&] {
        this->destroy(chassis);
        this->destroy(post);
    });
    this->wait(90);
    EXPECT_EQ(this->mechanics->link_count(), 1U);
    EXPECT_EQ(this->count(EventType::weave_uncombined), 5);
    EXPECT_NEAR(this->at(sign).y, 0.5f, 0.03f);
}

TYPED_TEST_P(HostContraptions, ABodyThatWasNeverAddedWeighsOnAWeld) {
    const PartId wall = this->add({1, 6, 1}, {0, 3, 0}, 0), shelf = this->crate({1, 3, 0});
    this->join(wall, shelf, {{.strength = 1000}, {0.5f, 3, 0}});
    this->add({0.8f, 0.2f, 0.8f}, {1, 3.6f, 0}, 30);
    this->wait(60);
    ASSERT_EQ(this->mechanics->link_count(), 1U);
    EXPECT_NEAR(this->mechanics->link_status(0).strain, 50 * 9.81f / 1000, 0.03f);
    this->add({0.8f, 0.2f, 0.8f}, {1, 3.8f, 0}, 80);
    this->wait(90);
    EXPECT_EQ(this->count(EventType::link_broken), 1);
    EXPECT_LT(this->at(shelf).y, 1);
}

REGISTER_TYPED_TEST_SUITE_P(HostContraptions, ACartCarriesATonneAtItsMotorsSpeed, ALightChainHoldsHalfATonne,
                            EitherEndCanBeDestroyedWithoutAWord, ABodyThatWasNeverAddedWeighsOnAWeld);

}  // namespace spinneret::test
