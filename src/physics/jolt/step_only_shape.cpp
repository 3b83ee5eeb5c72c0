#include "physics/jolt/step_only_shape.hpp"

#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>

namespace spinneret {
namespace {

thread_local bool step_filter_asked = false;

template <class... Shapes>
bool is_in_step(const JPH::ShapeFilter& filter, const Shapes&... shapes) {
    step_filter_asked = false;
    return filter.ShouldCollide(shapes...) && step_filter_asked;
}

class StepOnlyShape final : public JPH::DecoratedShape {
public:
    explicit StepOnlyShape(const Shape& inner) : DecoratedShape(step_only_type, &inner) {}

    [[nodiscard]] JPH::AABox GetLocalBounds() const override { return mInnerShape->GetLocalBounds(); }
    using Shape::GetWorldSpaceBounds;
    [[nodiscard]] JPH::AABox GetWorldSpaceBounds(JPH::Mat44Arg at, JPH::Vec3Arg scale) const override {
        return mInnerShape->GetWorldSpaceBounds(at, scale);
    }
    [[nodiscard]] float GetInnerRadius() const override { return mInnerShape->GetInnerRadius(); }
    [[nodiscard]] JPH::MassProperties GetMassProperties() const override { return mInnerShape->GetMassProperties(); }
    [[nodiscard]] float GetVolume() const override { return mInnerShape->GetVolume(); }
    [[nodiscard]] Stats GetStats() const override { return {sizeof(*this), 0}; }
    [[nodiscard]] JPH::Vec3 GetSurfaceNormal(const JPH::SubShapeID& id, JPH::Vec3Arg point) const override {
        return mInnerShape->GetSurfaceNormal(id, point);
    }
    void CollectTransformedShapes(const JPH::AABox& box, JPH::Vec3Arg center, JPH::QuatArg rotation, JPH::Vec3Arg scale,
                                  const JPH::SubShapeIDCreator& id, JPH::TransformedShapeCollector& collector,
                                  const JPH::ShapeFilter& filter) const override {
        if (is_in_step(filter, this, id.GetID())) {
            mInnerShape->CollectTransformedShapes(box, center, rotation, scale, id, collector, filter);
        }
    }

    void GetSubmergedVolume(JPH::Mat44Arg at, JPH::Vec3Arg /*scale*/, const JPH::Plane& /*surface*/, float& total,
                            float& submerged,
                            JPH::Vec3& center JPH_IF_DEBUG_RENDERER(, JPH::RVec3Arg /*base*/)) const override {
        total = GetVolume();
        submerged = 0;
        center = at.GetTranslation();
    }
    bool CastRay(const JPH::RayCast& /*ray*/, const JPH::SubShapeIDCreator& /*id*/,
                 JPH::RayCastResult& /*hit*/) const override {
        return false;
    }
    void CastRay(const JPH::RayCast& /*ray*/, const JPH::RayCastSettings& /*settings*/,
                 const JPH::SubShapeIDCreator& /*id*/, JPH::CastRayCollector& /*collector*/,
                 const JPH::ShapeFilter& /*filter*/) const override {}
    void CollidePoint(JPH::Vec3Arg /*point*/, const JPH::SubShapeIDCreator& /*id*/,
                      JPH::CollidePointCollector& /*collector*/, const JPH::ShapeFilter& /*filter*/) const override {}
    void CollideSoftBodyVertices(JPH::Mat44Arg /*at*/, JPH::Vec3Arg /*scale*/,
                                 const JPH::CollideSoftBodyVertexIterator& /*vertices*/, JPH::uint /*count*/,
                                 int /*index*/) const override {}
    void GetTrianglesStart(GetTrianglesContext& /*context*/, const JPH::AABox& /*box*/, JPH::Vec3Arg /*center*/,
                           JPH::QuatArg /*rotation*/, JPH::Vec3Arg /*scale*/) const override {}
    int GetTrianglesNext(GetTrianglesContext& /*context*/, int /*most*/, JPH::Float3* /*vertices*/,
                         const JPH::PhysicsMaterial** /*materials*/) const override {
        return 0;
    }
#ifdef JPH_DEBUG_RENDERER
    void Draw(JPH::DebugRenderer* /*renderer*/, JPH::RMat44Arg /*at*/, JPH::Vec3Arg /*scale*/, JPH::ColorArg /*color*/,
              bool /*by_material*/, bool /*wireframe*/) const override {}
#endif
};

const JPH::Shape* unwrapped(const JPH::Shape* shape) {
    return shape->GetSubType() == step_only_type ? static_cast<const StepOnlyShape*>(shape)->GetInnerShape() : shape;
}

void collide(const JPH::Shape* a, const JPH::Shape* b, JPH::Vec3Arg scale_a, JPH::Vec3Arg scale_b, JPH::Mat44Arg at_a,
             JPH::Mat44Arg at_b, const JPH::SubShapeIDCreator& id_a, const JPH::SubShapeIDCreator& id_b,
             const JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& collector,
             const JPH::ShapeFilter& filter) {
    if (is_in_step(filter, a, id_a.GetID(), b, id_b.GetID())) {
        JPH::CollisionDispatch::sCollideShapeVsShape(unwrapped(a), unwrapped(b), scale_a, scale_b, at_a, at_b, id_a,
                                                     id_b, settings, collector, filter);
    }
}

void cast(const JPH::ShapeCast& moving, const JPH::ShapeCastSettings& settings, const JPH::Shape* other,
          JPH::Vec3Arg scale, const JPH::ShapeFilter& filter, JPH::Mat44Arg at, const JPH::SubShapeIDCreator& id,
          const JPH::SubShapeIDCreator& other_id, JPH::CastShapeCollector& collector) {
    if (is_in_step(filter, moving.mShape, id.GetID(), other, other_id.GetID())) {
        const JPH::ShapeCast inner(unwrapped(moving.mShape), moving.mScale, moving.mCenterOfMassStart,
                                   moving.mDirection, moving.mShapeWorldBounds);
        JPH::CollisionDispatch::sCastShapeVsShapeLocalSpace(inner, settings, unwrapped(other), scale, filter, at, id,
                                                            other_id, collector);
    }
}

bool register_type() {
    for (const JPH::EShapeSubType other : JPH::sAllSubShapeTypes) {
        JPH::CollisionDispatch::sRegisterCollideShape(step_only_type, other, collide);
        JPH::CollisionDispatch::sRegisterCollideShape(other, step_only_type, collide);
        JPH::CollisionDispatch::sRegisterCastShape(step_only_type, other, cast);
        JPH::CollisionDispatch::sRegisterCastShape(other, step_only_type, cast);
    }
    return true;
}

}  // namespace

JPH::RefConst<JPH::Shape> step_only(const JPH::Shape& shape) {
    [[maybe_unused]] static const bool registered = register_type();
    return new StepOnlyShape(shape);
}

void note_step_filter() { step_filter_asked = true; }

const JPH::Shape& solid_shape(const JPH::Body& body) { return *unwrapped(body.GetShape()); }

}  // namespace spinneret
