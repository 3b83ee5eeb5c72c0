// Runs the installed suite on the library's own worlds and on a borrowed Jolt world.
#include "physics/conformance/kit.hpp"

#include "physics/conformance/stage.hpp"

namespace spinneret::conformance {
namespace {

class OwnedStage final : public Stage {
public:
    explicit OwnedStage(Backend backend) : world_(backend({.max_parts = 256})) {}

    const Queries& queries() override { return world_->queries(); }
    Bodies& bodies() override { return world_->bodies(); }
    Links* links() override { return &world_->links(); }
    PartId add(const BodyDef& body) override {
        const Collider collider = collider_of(body);
        ++last_.value;
        world_->add_body(last_, {world_->add_shape({&collider, 1}), body.mass > 0 ? Mobility::dynamic : Mobility::fixed,
                                 body.pose, body.mass});
        return last_;
    }
    void remove(PartId part) override { world_->remove_body(part); }
    void step() override { world_->step(); }

private:
    std::unique_ptr<Simulation> world_;
    PartId last_;
};

}  // namespace

std::vector<Engine> engines() {
    std::vector<Engine> all;
    for (const test::Engine& engine : test::engines()) {
        all.push_back({engine.name, [backend = engine.backend] { return std::make_unique<OwnedStage>(backend); }});
    }
#ifdef SPINNERET_JOLT
    all.push_back({"borrowed_jolt", borrowed_jolt});
#endif
    return all;
}

}  // namespace spinneret::conformance
