// The conformance suite's stage, on a world that JavaScript keeps. It is only in the tests' WebAssembly.
#include "conformance.hpp"

#include <gtest/gtest.h>

#include "capi/handles.hpp"
#include "imports.hpp"

extern "C" {
/// Makes an empty world, in place of the last.
SPN_IMPORT(stage_create) SpnPhysics* stage_create();
/// `sizes` are half the size and the offset.
SPN_IMPORT(stage_add) SpnPart stage_add(int shape, const SpnVec3* sizes, const SpnPose* pose, float mass);
SPN_IMPORT(stage_remove) void stage_remove(SpnPart part);
SPN_IMPORT(stage_step) void stage_step();

/// Returns how many tests passed, or -1 if any failed or was skipped.
SPN_API int spn_js_run_conformance() {
    testing::InitGoogleTest();
    const testing::UnitTest& suite = *testing::UnitTest::GetInstance();
    return RUN_ALL_TESTS() == 0 && suite.skipped_test_count() == 0 ? suite.successful_test_count() : -1;
}
}

namespace spinneret::conformance {
namespace {

class ImportedStage final : public Stage {
public:
    ImportedStage() { stage_create()->source->lend(lent_); }

    [[nodiscard]] const Queries& queries() override { return *lent_.queries; }
    [[nodiscard]] Bodies& bodies() override { return *lent_.bodies; }
    [[nodiscard]] Links* links() override { return lent_.links; }
    void remove(PartId part) override { stage_remove(part.value); }
    void step() override { stage_step(); }

    PartId add(const BodyDef& body) override {
        const std::array sizes{capi::to_c(body.half_size), capi::to_c(body.offset)};
        const SpnPose pose = capi::to_c(body.pose);
        return {stage_add(static_cast<int>(body.shape), sizes.data(), &pose, body.mass)};
    }

private:
    MechanicsDef lent_;
};

}  // namespace

std::vector<Engine> engines() {
    return {{"Rapier", [] { return std::make_unique<ImportedStage>(); }}};
}

}  // namespace spinneret::conformance
