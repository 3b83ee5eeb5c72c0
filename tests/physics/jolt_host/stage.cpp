// The host's world, as a stage for the conformance suite.
#include "physics/jolt_host/host.hpp"

#include "physics/conformance/kit.hpp"
#include "physics/jolt/shapes.hpp"

namespace spinneret::conformance {
namespace {

class BorrowedJolt final : public Stage {
public:
    const Queries& queries() override { return host_.physics; }
    Bodies& bodies() override { return host_.physics; }
    Links* links() override { return &host_.physics; }
    PartId add(const BodyDef& body) override {
        const Collider collider = collider_of(body);
        return host_.add(body.half_size * 2, body.pose.position, body.mass, [&](JPH::BodyCreationSettings& settings) {
            settings.SetShape(make_shape({&collider, 1}));
            settings.mRotation = to_jolt(body.pose.rotation);
        });
    }
    void remove(PartId part) override {
        host_.destroy(part);
        host_.bodies().ActivateBodiesInAABox({JPH::Vec3::sZero(), 50}, {}, {});
    }
    void step() override { host_.step(); }

private:
    test::JoltWorld host_;
};

}  // namespace

std::unique_ptr<Stage> borrowed_jolt() { return std::make_unique<BorrowedJolt>(); }

}  // namespace spinneret::conformance
