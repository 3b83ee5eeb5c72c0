#include "physics/jolt/simulation.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/RegisterTypes.h>

#include <stdexcept>
#include <utility>

namespace spinneret {
namespace {

constexpr float heavy = 100;  ///< kg.

/// Crates that are packed on all sides have 13 contacts each. The rest is for things that are added later.
JPH::uint most_contacts(const SimulationDef& def) { return std::max(32768U, 16 * def.dynamic_bodies + 8192); }

/// Jolt takes a little under 1 KB of it for each contact that there is room for.
std::size_t scratch_bytes(const SimulationDef& def) { return (16U << 20U) + 1024 * most_contacts(def); }

class Layers final : public JPH::BroadPhaseLayerInterface,
                     public JPH::ObjectVsBroadPhaseLayerFilter,
                     public JPH::ObjectLayerPairFilter {
public:
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(layer));
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    [[nodiscard]] const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer layer) const override {
        return layer.GetValue() == moving_layer ? "moving" : "still";
    }
#endif
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer a, JPH::BroadPhaseLayer b) const override {
        return ShouldCollide(a, b.GetValue());
    }
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
        return a == moving_layer || b == moving_layer;
    }
};

bool set_up_globals() {
    if (!JPH::VerifyJoltVersionID()) {
        throw std::runtime_error("Jolt was built with other settings than its headers are used with here");
    }
    if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    return true;
}

std::uint32_t most_clusters(const SimulationDef& def) { return def.max_parts / 2; }

std::unique_ptr<JPH::PhysicsSystem> make_system(const SimulationDef& def) {
    static const Layers layers;
    auto system = std::make_unique<JPH::PhysicsSystem>();
    system->Init(def.max_parts + most_clusters(def), 0, 2 * most_contacts(def), most_contacts(def), layers, layers,
                 layers);
    system->SetGravity(to_jolt(up * -Environment{}.gravity));
    JPH::PhysicsSettings settings;
    // By default things rest up to 2 cm deep in each other, which is all that a snap may overlap.
    settings.mPenetrationSlop = 0.004f;
    system->SetPhysicsSettings(settings);
    return system;
}

std::unique_ptr<JPH::JobSystem> make_jobs(int threads) {
    if (threads <= 1) {
        return std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
    }
    return std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads - 1);
}

JPH::EMotionType motion_type(Mobility mobility) {
    return mobility == Mobility::fixed       ? JPH::EMotionType::Static
           : mobility == Mobility::kinematic ? JPH::EMotionType::Kinematic
                                             : JPH::EMotionType::Dynamic;
}

bool is_ball(const JPH::Shape& shape) { return shape.GetSubType() == JPH::EShapeSubType::Sphere; }

/// Constraints are saved one by one, since Jolt's order of them depends on history.
constexpr JPH::EStateRecorderState all_but_constraints =
    JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Bodies | JPH::EStateRecorderState::Contacts;

}  // namespace

Backend jolt_backend() {
    return [](const SimulationDef& def) -> std::unique_ptr<Simulation> {
        [[maybe_unused]] static const bool ready = set_up_globals();
        return std::make_unique<JoltSimulation>(def);
    };
}

JoltSimulation::JoltSimulation(const SimulationDef& def)
    : def_(def),
      system_(make_system(def)),
      physics_(*system_, {most_clusters(def), def.max_parts}),
      adapter_(*physics_.impl_),
      scratch_(scratch_bytes(def)),
      jobs_(make_jobs(def.threads)),
      ballast_(def.max_parts),
      guard_(adapter_, records_),
      ordered_(*system_) {
    adapter_.borrowed = false;
    own_masses_.reserve(256);
}

JoltSimulation::~JoltSimulation() = default;

ShapeId JoltSimulation::add_shape(std::span<const Collider> colliders) {
    const JPH::RefConst<JPH::Shape> shape = make_shape(colliders);
    if (shape == nullptr) {
        return {};
    }
    shapes_.push_back(shape);
    return {static_cast<std::uint32_t>(shapes_.size())};
}

BodyRecord JoltSimulation::record(PartId part) const {
    return part && part.value <= records_.size() ? records_[part.value - 1] : BodyRecord{};
}

void JoltSimulation::make_limb_shapes(std::span<const LimbDef> limbs) { ragdolls_.emplace_back(limbs); }

void JoltSimulation::create_body(PartId part, const BodyRecord& record, const Pose& pose) {
    using Kind = BodyRecord::Kind;
    const RagdollLayout* ragdoll = record.kind == Kind::limb ? &ragdolls_[record.source - 1] : nullptr;
    const JPH::RefConst<JPH::Shape> shape = ragdoll != nullptr ? ragdoll->shapes[record.limb]
                                            : record.kind == Kind::shape
                                                ? shapes_[record.source - 1]
                                                : make_character_shape(record.radius, record.height);
    JPH::BodyCreationSettings settings(shape, to_position(pose.position), to_jolt(pose.rotation),
                                       motion_type(record.mobility),
                                       record.mobility == Mobility::fixed ? still_layer : moving_layer);
    settings.mFriction = record.friction;
    settings.mRestitution = record.restitution;
    settings.mGravityFactor = record.gravity_factor;
    settings.mCollisionGroup = make_group(record.filter);
    settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    if (record.mobility == Mobility::dynamic || ragdoll != nullptr) {
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = record.mass;
    } else {
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
    }
    // Merged into one, the contacts with the triangles of a rough mesh would leave out some peaks.
    settings.mUseManifoldReduction =
        record.kind != Kind::shape || record.mobility != Mobility::dynamic || shape->GetInnerRadius() >= thin_radius;
    // With the usual number of passes, a heavy prop presses a light one under it into the ground.
    if (record.mobility == Mobility::dynamic && record.mass > heavy) {
        settings.mNumVelocityStepsOverride = 40;
        settings.mNumPositionStepsOverride = 8;
    }
    settings.mLinearDamping = environment_.damping;
    if (ragdoll == nullptr && is_ball(*shape)) {
        settings.mAngularDamping = environment_.rolling_damping;
    }
    if (ragdoll != nullptr) {
        // Jolt has no rolling friction, and without this a limb would roll for ever.
        settings.mAngularDamping = 3;
        settings.mCollisionGroup = JPH::CollisionGroup(ragdoll->filter, part.value - record.limb, record.limb);
        // A thin capsule spins too easily about its own axis for its joint to hold it.
        settings.mInertiaMultiplier = 2;
    }
    records_.resize(std::max<std::size_t>(records_.size(), part.value));
    joints_.resize(records_.size());
    records_[part.value - 1] = record;
    adapter_.bodies().CreateBodyWithID(own_body(part), settings);
    adapter_.bodies().AddBody(own_body(part), record.mobility == Mobility::dynamic ? JPH::EActivation::Activate
                                                                                   : JPH::EActivation::DontActivate);
}

void JoltSimulation::destroy_body(PartId part) {
    remove_joint(part);
    adapter_.forget(part);
    adapter_.wake_near(*adapter_.find(own_body(part)));
    adapter_.bodies().RemoveBody(own_body(part));
    adapter_.bodies().DestroyBody(own_body(part));
    records_[part.value - 1] = {};
}

void JoltSimulation::set_limb_mobility(PartId part, Mobility mobility) {
    records_[part.value - 1].mobility = mobility;
    adapter_.bodies().SetMotionType(own_body(part), motion_type(mobility), JPH::EActivation::Activate);
}

void JoltSimulation::make_dynamic(PartId part) { set_limb_mobility(part, Mobility::dynamic); }

void JoltSimulation::add_joint(const Limb& limb) {
    const PartId part = limb.part(limb.index);
    JPH::Ref<JPH::TwoBodyConstraint>& joint = joints_[part.value - 1];
    if (joint != nullptr) {
        return;
    }
    joint = make_joint(limb.def(), limb.all[limb.def().parent].rest,
                       *adapter_.find(own_body(limb.part(limb.def().parent))), *adapter_.find(own_body(part)));
    // Unique, and highest at the pelvis, which the solver then settles last.
    joint->SetConstraintPriority(def_.max_parts - part.value);
    system_->AddConstraint(joint);
}

void JoltSimulation::remove_joint(PartId part) {
    if (JPH::Ref<JPH::TwoBodyConstraint>& joint = joints_[part.value - 1]; joint != nullptr) {
        system_->RemoveConstraint(joint);
        joint = nullptr;
    }
}

void JoltSimulation::move_kinematic(PartId part, const Pose& pose) {
    adapter_.bodies().MoveKinematic(own_body(part), to_position(pose.position), to_jolt(pose.rotation),
                                    def_.tick_seconds);
}

void JoltSimulation::finish_loading() { system_->OptimizeBroadPhase(); }

void JoltSimulation::set_environment(const Environment& environment) {
    if (std::exchange(environment_, environment) == environment) {
        return;
    }
    system_->SetGravity(to_jolt(up * -environment.gravity));
    JPH::BodyIDVector all;
    system_->GetBodies(all);
    for (const JPH::BodyID id : all) {
        JPH::Body& body = *adapter_.find(id);
        if (JPH::MotionProperties* motion = body.GetMotionPropertiesUnchecked()) {
            motion->SetLinearDamping(environment.damping);
            if (is_ball(*body.GetShape()) && record(own_part(id)).kind == BodyRecord::Kind::shape) {
                motion->SetAngularDamping(environment.rolling_damping);
            }
        }
    }
}

void JoltSimulation::add_ballast() {
    float lightest = endless;
    for (const JoltAdapter::Cluster& cluster : adapter_.clusters()) {
        const JPH::Body* body = adapter_.find(cluster.body);
        lightest = body != nullptr && body->IsDynamic() ? std::min(lightest, mass_of(*body)) : lightest;
    }
    for (std::uint32_t index = 0; index < records_.size(); ++index) {
        const BodyRecord& record = records_[index];
        if (record.mobility == Mobility::dynamic && record.mass < lightest && !adapter_.is_member_at(index)) {
            lightest = record.mass;
        }
    }
    constexpr JPH::EBodyType rigid = JPH::EBodyType::RigidBody;
    for (const JPH::BodyID id : std::span(system_->GetActiveBodiesUnsafe(rigid), system_->GetNumActiveBodies(rigid))) {
        if (const JPH::Body& body = *adapter_.find(id); mass_of(body) * Ballast::least_share > lightest) {
            const JoltAdapter::Cluster* cluster = adapter_.cluster_of(id);
            ballast_.consider(physics_, physics_, cluster != nullptr ? cluster->members[0].part : own_part(id),
                              from_jolt(body.GetWorldSpaceBounds()), def_.tick_seconds);
        }
    }
    for (const auto& [part, mass] : ballast_.take(physics_)) {
        JPH::MotionProperties& motion = *adapter_.locate(part).body->GetMotionProperties();
        if (motion.GetInverseMass() > 1 / mass) {
            own_masses_.push_back({&motion, motion.GetInverseMass(), motion.GetInverseInertiaDiagonal()});
            motion.ScaleToMass(mass);
        }
    }
}

bool JoltSimulation::step() {
    adapter_.before_step();
    guard_.before_step();
    add_ballast();
    const JPH::EPhysicsUpdateError error = system_->Update(def_.tick_seconds, 1, &scratch_, jobs_.get());
    for (; !own_masses_.empty(); own_masses_.pop_back()) {
        const OwnMass& own = own_masses_.back();
        own.motion->SetInverseMass(own.inverse_mass);
        own.motion->SetInverseInertia(own.inverse_inertia, own.motion->GetInertiaRotation());
    }
    adapter_.joints.close_gaps();
    adapter_.joints.follow(guard_.after_step(), guard_);
    return error == JPH::EPhysicsUpdateError::None;
}

void JoltSimulation::save(SnapshotWriter& out) const {
    FlatRecorder recorder(out);
    const auto body_count = static_cast<std::uint32_t>(records_.size());
    out.value(body_count);
    out.values(std::span(records_));
    adapter_.save(out);
    system_->SaveState(recorder, all_but_constraints);
    for (const JPH::Ref<JPH::TwoBodyConstraint>& joint : joints_) {
        if (joint != nullptr) {
            joint->SaveState(recorder);
        }
    }
    const auto character_count = static_cast<std::uint32_t>(characters_.size());
    out.value(character_count);
    for (const Character& character : characters_) {
        out.value(character.record);
        character.mover->SaveState(recorder);
    }
}

bool JoltSimulation::restore_bodies(SnapshotReader& in) {
    std::uint32_t count = 0;
    in.value(count);
    if (count > def_.max_parts) {
        return false;
    }
    wanted_.resize(count);
    in.values(std::span(wanted_));
    wanted_.resize(std::max(wanted_.size(), records_.size()));
    records_.resize(wanted_.size());
    joints_.resize(wanted_.size());
    if (in.failed() || wanted_ == records_) {
        return !in.failed();
    }
    for (auto index = static_cast<std::uint32_t>(records_.size()); index-- > 0;) {
        BodyRecord alike = wanted_[index];
        alike.mobility = alike.kind == BodyRecord::Kind::limb ? records_[index].mobility : alike.mobility;
        if (wanted_[index] == records_[index] || records_[index].kind == BodyRecord::Kind::none) {
            continue;
        }
        remove_joint({index + 1});
        if (alike == records_[index]) {
            set_limb_mobility({index + 1}, wanted_[index].mobility);
        } else {
            destroy_body({index + 1});
        }
    }
    for (std::uint32_t index = 0; index < records_.size(); ++index) {
        if (wanted_[index] != records_[index]) {
            create_body({index + 1}, wanted_[index], {});
        }
        join_to_parent({index + 1});
    }
    return true;
}

bool JoltSimulation::restore(SnapshotReader& in) {
    FlatRecorder recorder(in);
    if (!restore_bodies(in) || !adapter_.restore(in) || !system_->RestoreState(recorder)) {
        return false;
    }
    for (const JPH::Ref<JPH::TwoBodyConstraint>& joint : joints_) {
        if (joint != nullptr) {
            joint->RestoreState(recorder);
        }
    }
    restore_characters(in);
    return !in.failed();
}

}  // namespace spinneret
