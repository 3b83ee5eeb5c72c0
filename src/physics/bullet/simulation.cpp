#include "physics/bullet/simulation.hpp"

#include <utility>

#include "physics/bullet/walker.hpp"

namespace spinneret {

using namespace bullet;

namespace {

auto all_but_own(PartId first, const CharacterDef& def) {
    return FilterBy([=, count = std::max(def.limbs, 1U)](PartId part) { return part.value - first.value >= count; });
}

void set_mass(btRigidBody& body, btScalar mass, const btVector3& inertia) {
    body.setMassProps(mass, inertia);
    body.updateInertiaTensor();
}

}  // namespace

Backend bullet_backend() {
    return
        [](const SimulationDef& def) -> std::unique_ptr<Simulation> { return std::make_unique<BulletSimulation>(def); };
}

BulletSimulation::BulletSimulation(const SimulationDef& def)
    : def_(def),
      world_(std::make_unique<OwnedWorld>(up * -environment_.gravity)),
      physics_(*world_),
      adapter_(*physics_.impl_),
      ballast_(def.max_parts) {
    adapter_.borrowed = false;
}

BulletSimulation::~BulletSimulation() { clear(); }

void BulletSimulation::clear() {
    adapter_.clear();
    // Children first, so that no joint outlives either of its bodies.
    while (!bodies_.empty()) {
        destroy_body(bodies_.rbegin()->first);
    }
    characters_.clear();
}

ShapeId BulletSimulation::add_shape(std::span<const Collider> colliders) {
    Shape shape = make_shape(colliders);
    if (shape.whole == nullptr) {
        return {};
    }
    shapes_.push_back(std::move(shape));
    return {static_cast<std::uint32_t>(shapes_.size())};
}

BodyRecord BulletSimulation::record(PartId part) const {
    const auto found = bodies_.find(part);
    return found != bodies_.end() ? found->second.record : BodyRecord{};
}

void BulletSimulation::make_limb_shapes(std::span<const LimbDef> limbs) {
    std::deque<Shape>& shapes = limb_shapes_.emplace_back();
    for (const LimbDef& limb : limbs) {
        shapes.push_back(make_capsule(limb.radius, limb.half_length));
    }
}

const Shape& BulletSimulation::shape_of(const Body& body) const {
    switch (body.record.kind) {
        case BodyRecord::Kind::shape: return shapes_[body.record.source - 1];
        case BodyRecord::Kind::limb: return limb_shapes_[body.record.source - 1][body.record.limb];
        default: return body.capsule;
    }
}

void BulletSimulation::create_body(PartId part, const BodyRecord& record, const Pose& pose) {
    Body& body = bodies_[part];
    body.record = record;
    if (record.kind == BodyRecord::Kind::capsule) {
        body.capsule = make_capsule(record.radius, record.height / 2 - record.radius, up * (record.height / 2));
    }
    const Shape& shape = shape_of(body);
    btRigidBody::btRigidBodyConstructionInfo info(0, nullptr, shape.whole);
    info.m_startWorldTransform = to_bullet(pose) * shape.lump.frame;
    // Bullet multiplies the two frictions; this makes that their geometric mean.
    info.m_friction = std::sqrt(record.friction);
    info.m_restitution = record.restitution;
    info.m_linearSleepingThreshold = 0.05f;
    info.m_angularSleepingThreshold = record.kind == BodyRecord::Kind::limb ? 0.5f : 0.1f;
    body.rigid = std::make_unique<btRigidBody>(info);
    // With gyroscopic forces, a long cluster would not keep the spin that a hold gives it.
    body.rigid->setFlags(0);
    apply_damping(body);
    enter_world(body);
    adapter_.add(part, *body.rigid, shape.lump.frame.inverse());
}

void BulletSimulation::apply_damping(Body& body) const {
    // Bullet takes the share that is lost in a second.
    const auto share = [](float rate) { return 1 - std::exp(-rate); };
    // Without rolling friction, a limb would roll for ever.
    const bool is_ball = shape_of(body).whole->getShapeType() == SPHERE_SHAPE_PROXYTYPE;
    body.rigid->setDamping(share(environment_.damping), body.record.kind == BodyRecord::Kind::limb ? 0.95f
                                                        : is_ball ? share(environment_.rolling_damping)
                                                                  : 0.05f);
}

void BulletSimulation::set_environment(const Environment& environment) {
    if (std::exchange(environment_, environment) == environment) {
        return;
    }
    const btVector3 gravity = to_bullet(up * -environment.gravity);
    world_->setGravity(gravity);
    for (auto& [part, body] : bodies_) {
        apply_damping(body);
        body.rigid->setGravity(gravity * body.record.gravity_factor);
    }
    for (const auto& cluster : adapter_.clusters) {
        if (cluster) {
            btVector3 sum(0, 0, 0);
            float mass = 0;
            for (const BulletPhysics::Impl::Part* part : cluster->parts) {
                sum += part->own->getGravity() * record(part->id).mass;
                mass += record(part->id).mass;
            }
            cluster->body->setGravity(mass > 0 ? sum / mass : gravity);
            cluster->body->setDamping(cluster->parts[0]->own->getLinearDamping(), cluster->body->getAngularDamping());
        }
    }
}

void BulletSimulation::enter_world(Body& body) {
    const BodyRecord& record = body.record;
    btRigidBody& rigid = *body.rigid;
    if (record.mobility == Mobility::dynamic) {
        // A thin capsule spins too easily about its own axis for its joint to hold it.
        const Lump& lump = shape_of(body).lump;
        const float steadiness = record.kind == BodyRecord::Kind::limb ? 4 : 1;
        rigid.setCollisionFlags(0);
        set_mass(rigid, record.mass, lump.inertia * (steadiness * record.mass / lump.mass));
        rigid.forceActivationState(ACTIVE_TAG);
    } else if (record.mobility == Mobility::kinematic) {
        rigid.setCollisionFlags(rigid.getCollisionFlags() | btCollisionObject::CF_KINEMATIC_OBJECT);
    }
    world_->addRigidBody(&rigid);
    rigid.setGravity(world_->getGravity() * record.gravity_factor);
    if (record.filter.group != 0) {
        // Bullet has the lowest six bits for its own groups.
        constexpr unsigned own_groups = 6;
        btBroadphaseProxy& proxy = *rigid.getBroadphaseHandle();
        proxy.m_collisionFilterGroup = static_cast<int>(record.filter.group << own_groups);
        proxy.m_collisionFilterMask = static_cast<int>(record.filter.mask << own_groups | ((1U << own_groups) - 1));
        world_->refreshBroadphaseProxy(&rigid);
    }
}

void BulletSimulation::destroy_body(PartId part) {
    const Body& body = bodies_.at(part);
    adapter_.remove(part);
    if (body.joint != nullptr) {
        world_->removeConstraint(body.joint.get());
    }
    world_->removeRigidBody(body.rigid.get());
    bodies_.erase(part);
}

void BulletSimulation::make_dynamic(PartId part) {
    Body& body = bodies_.at(part);
    body.record.mobility = Mobility::dynamic;
    world_->removeRigidBody(body.rigid.get());
    enter_world(body);
}

void BulletSimulation::add_joint(const Limb& limb) {
    Body& body = bodies_.at(limb.part(limb.index));
    if (body.joint != nullptr) {
        return;
    }
    for (std::uint32_t i = 0; i < limb.index; ++i) {
        btRigidBody& earlier = *bodies_.at(limb.part(i)).rigid;
        if (limb.def().parent == static_cast<int>(i)) {
            body.joint = make_joint(limb.def(), limb.all[i].rest, earlier, *body.rigid);
            world_->addConstraint(body.joint.get(), true);
        } else if (!limbs_collide(limb.all, limb.index, i)) {
            body.rigid->setIgnoreCollisionCheck(&earlier, true);
            earlier.setIgnoreCollisionCheck(body.rigid.get(), true);
        }
    }
}

void BulletSimulation::move_kinematic(PartId part, const Pose& pose) {
    const BulletPhysics::Impl::Part* found = adapter_.find(part);
    if (found == nullptr || !found->own->isKinematicObject()) {
        return;
    }
    btRigidBody& body = *found->own;
    const Pose now = from_bullet(body.getWorldTransform());
    const Pose next = from_bullet(to_bullet(pose) * found->local.inverse());
    const Vec3 shift = next.position - now.position;
    const Vec3 turn = turn_between(now.rotation, next.rotation);
    // One that is awake keeps all that it touches awake.
    const bool moves = length(shift) > 1e-5f || length(turn) > 1e-5f;
    body.setLinearVelocity(to_bullet(moves ? shift / def_.tick_seconds : Vec3{}));
    body.setAngularVelocity(to_bullet(moves ? turn / def_.tick_seconds : Vec3{}));
    body.forceActivationState(moves ? ACTIVE_TAG : ISLAND_SLEEPING);
}

void BulletSimulation::add_character(PartId part, const CharacterDef& def) {
    characters_[part] = {def, {def.feet}};
    if (def.limbs == 0) {
        create_body(part, record_of(def), {def.feet});
    }
}

void BulletSimulation::remove_character(PartId part) {
    if (const auto removed = characters_.extract(part); removed && removed.mapped().def.limbs == 0) {
        remove_body(part);
    }
}

/// Brings the capsule along.
void BulletSimulation::stand(PartId part, const CharacterPose& pose) {
    Character& character = characters_.at(part);
    character.pose = pose;
    if (character.def.limbs == 0 && distance(pose.feet, physics_.pose(part).value_or(Pose{}).position) > 1e-4f) {
        physics_.set_pose(part, {pose.feet});
    }
}

void BulletSimulation::move_character(PartId part, const CharacterMove& move) {
    if (const auto found = characters_.find(part); found != characters_.end()) {
        const Character& character = found->second;
        const auto others = all_but_own(part, character.def);
        const auto is_ignored = [&](PartId id) {
            return std::ranges::any_of(
                move.ignore, [&](PartId ignored) { return physics_.rigid_body(ignored) == physics_.rigid_body(id); });
        };
        // Others come right up to the limbs of one that has them, inside its capsule, so it does not give way to
        // theirs.
        const FilterBy filter([&](PartId id) {
            const auto other = character.def.limbs > 0 ? characters_.find(id) : characters_.end();
            return others.accepts(id) && !is_ignored(id) && (other == characters_.end() || other->second.def.limbs > 0);
        });
        stand(part, Walker(adapter_, character.def, filter, def_.tick_seconds).move(character.pose.feet, move));
    }
}

void BulletSimulation::place_character(PartId part, Vec3 feet) {
    if (const auto found = characters_.find(part); found != characters_.end()) {
        const auto filter = all_but_own(part, found->second.def);
        stand(part, {feet, Walker(adapter_, found->second.def, filter, def_.tick_seconds).ground(feet).part});
    }
}

CharacterPose BulletSimulation::character(PartId part) const {
    const auto found = characters_.find(part);
    return found != characters_.end() ? found->second.pose : CharacterPose{};
}

void BulletSimulation::finish_loading() { world_->updateAabbs(); }

void BulletSimulation::advance() {
    float lightest = endless;
    for (const auto& [id, body] : bodies_) {
        lightest = body.record.mobility == Mobility::dynamic ? std::min(lightest, body.record.mass) : lightest;
    }
    for (const auto& [id, body] : bodies_) {
        const BulletPhysics::Impl::Part& part = *adapter_.find(id);
        const btRigidBody& mover = part.body();
        if (part.leads() && mover.isActive() && mass_of(mover) * Ballast::least_share > lightest) {
            ballast_.consider(physics_, physics_, id, bounds_of(*mover.getCollisionShape(), mover.getWorldTransform()),
                              def_.tick_seconds);
        }
    }
    std::vector<std::tuple<btRigidBody*, btScalar, btVector3>> own_masses;
    for (const auto& [part, mass] : ballast_.take(physics_)) {
        if (btRigidBody& body = *physics_.rigid_body(part); mass_of(body) < mass) {
            own_masses.emplace_back(&body, mass_of(body), body.getLocalInertia());
            set_mass(body, mass, body.getLocalInertia() * (mass / mass_of(body)));
        }
    }
    physics_.before_step();
    world_->advance(def_.tick_seconds);
    for (; !own_masses.empty(); own_masses.pop_back()) {
        const auto& [body, mass, inertia] = own_masses.back();
        set_mass(*body, mass, inertia);
    }
}

bool BulletSimulation::step() {
    moves_.clear();
    for (const auto& [id, body] : bodies_) {
        const BulletPhysics::Impl::Part& part = *adapter_.find(id);
        btRigidBody& mover = part.body();

        if (body.record.kind == BodyRecord::Kind::shape && part.leads() && !mover.isStaticOrKinematicObject()) {
            moves_.push_back({&mover, {from_bullet(mover.getWorldTransform())}});
        }
    }
    advance();
    std::vector<const void*> held;
    for (auto& [body, move] : moves_) {
        move.end = from_bullet(body->getWorldTransform());
        if (const std::optional<HeldBack> verdict = move.end != move.start ? judge(*body, move) : std::nullopt) {
            adapter_.place(*body, to_bullet(verdict->pose));
            body->setLinearVelocity(body->getLinearVelocity() * verdict->speed);
            body->setAngularVelocity(body->getAngularVelocity() * verdict->speed);
            held.push_back(body);
        }
    }
    adapter_.joint_solver.follow(held, *this);
    return true;
}

std::optional<Pose> BulletSimulation::hold_back(void* handle, const Pose& start, const Pose& end) {
    const std::optional<HeldBack> verdict = judge(*static_cast<const btRigidBody*>(handle), {start, end});
    return verdict ? std::optional(verdict->pose) : std::nullopt;
}

Pose BulletSimulation::start_of(const void* handle, const Pose& last) const {
    const auto found = std::ranges::find_if(moves_, [&](const auto& move) { return move.first == handle; });
    return found != moves_.end() ? found->second.start : last;
}

std::optional<HeldBack> BulletSimulation::judge(const btRigidBody& body, PropMove move) {
    const BulletPhysics::Impl::Part& first = *adapter_.part_of(&body);
    const auto measure = [&](const BulletPhysics::Impl::Part& part) {
        move.inner_radius = std::min(move.inner_radius, shape_of(bodies_.at(part.id)).inner_radius);
    };
    move.radius = move.inner_radius = body.getCollisionShape()->getAngularMotionDisc();
    measure(first);
    for (std::size_t i = 0; first.cluster != nullptr && i < first.cluster->parts.size(); ++i) {
        measure(*first.cluster->parts[i]);
    }
    const FilterBy terrain([&](PartId id) {
        const btRigidBody& other = adapter_.find(id)->body();
        return other.isStaticObject() && !other.isKinematicObject();
    });
    const auto contacts = [&](const Pose& pose, auto visit) {
        adapter_.for_contacts({*body.getCollisionShape(), to_bullet(pose), terrain, &body, &body}, 0,
                              [&](PartId id, const Gap& gap) {
                                  visit({id, -gap.distance, gap.normal});
                              });
    };
    std::vector<TerrainContact> work;
    return HoldBack(move, contacts, work).run();
}

}  // namespace spinneret
