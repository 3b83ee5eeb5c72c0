// Runs the conformance suite on a back end. Here that is the Bullet adapter: put yours in its place.
#include <btBulletDynamicsCommon.h>

#include <deque>

#include "conformance.hpp"
#include "spinneret/bullet.hpp"

namespace spinneret::conformance {
namespace {

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }

class BulletStage final : public Stage {
public:
    BulletStage() { world_.setGravity({0, -9.81f, 0}); }

    const Queries& queries() override { return physics_; }
    Bodies& bodies() override { return physics_; }
    Links* links() override { return &physics_; }

    PartId add(const BodyDef& def) override {
        btCollisionShape& shape = *shapes_.emplace_back(make_shape(def));
        btVector3 inertia(0, 0, 0);
        if (def.mass > 0) {
            shape.calculateLocalInertia(def.mass, inertia);
        }
        btRigidBody& body = bodies_.emplace_back(def.mass, nullptr, &shape, inertia);
        const auto [x, y, z, w] = def.pose.rotation;
        body.setCenterOfMassTransform(btTransform(btQuaternion(x, y, z, w), to_bullet(def.pose * def.offset)));
        body.setFriction(0.77f);  // Bullet multiplies the two sides'.
        world_.addRigidBody(&body);
        return physics_.add(body, {-def.offset});
    }

    void remove(PartId part) override {
        btRigidBody* body = physics_.rigid_body(part);
        physics_.remove(part);
        world_.removeRigidBody(body);
    }

    void step() override {
        world_.stepSimulation(1.0f / 60, 0);
        world_.updateAabbs();
    }

private:
    std::unique_ptr<btCollisionShape> make_shape(const BodyDef& def) {
        const std::vector<Vec3> corners = def.corners();
        switch (def.shape) {
            case BodyDef::Shape::sphere: return std::make_unique<btSphereShape>(def.half_size.x);
            case BodyDef::Shape::capsule: return std::make_unique<btCapsuleShape>(def.half_size.x, 0.002f);
            case BodyDef::Shape::hull: {
                auto hull = std::make_unique<btConvexHullShape>();
                hull->setMargin(0.001f);
                for (const Vec3 corner : corners) {
                    hull->addPoint(to_bullet(corner));
                }
                return hull;
            }
            case BodyDef::Shape::mesh: {
                btTriangleMesh& mesh = meshes_.emplace_back();
                const std::vector<std::uint32_t> index = BodyDef::triangles();
                for (std::size_t i = 0; i < index.size(); i += 3) {
                    mesh.addTriangle(to_bullet(corners[index[i]]), to_bullet(corners[index[i + 1]]),
                                     to_bullet(corners[index[i + 2]]));
                }
                return std::make_unique<btBvhTriangleMeshShape>(&mesh, true);
            }
            default: return std::make_unique<btBoxShape>(to_bullet(def.half_size));
        }
    }

    std::deque<btTriangleMesh> meshes_;
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::deque<btRigidBody> bodies_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
    BulletPhysics physics_{world_};
};

}  // namespace

std::vector<Engine> engines() {
    return {{"borrowed_bullet", [] { return std::make_unique<BulletStage>(); }}};
}

}  // namespace spinneret::conformance
