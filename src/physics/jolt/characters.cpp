// Characters on Jolt's CharacterVirtual. Each has a kinematic capsule, or limbs, for everything else to hit.
#include "physics/jolt/simulation.hpp"

#include "base/geometry.hpp"

namespace spinneret {
namespace {

constexpr float steepest_floor = 50 * radians_per_degree;
/// Enough to nudge a crate, N.
constexpr float push_strength = 200;

}  // namespace

/// What stops a character. Others come right up to the limbs of one that has them, inside its capsule, so it does not
/// give way to their capsules: its limbs push them.
class JoltSimulation::Obstacles final : public JPH::BodyFilter {
public:
    Obstacles(const JoltSimulation& world, const CharacterRecord& character, std::span<const PartId> ignored)
        : physics_(world.physics_), records_(world.records_), character_(character), ignored_(ignored) {}

    [[nodiscard]] bool ShouldCollide(const JPH::BodyID& body) const override {
        const PartId part = own_part(body);
        const bool capsule =
            body.GetIndex() < records_.size() && records_[body.GetIndex()].kind == BodyRecord::Kind::capsule;
        const std::uint32_t limbs = character_.def.limbs;
        return part.value - character_.part.value >= std::max(limbs, 1U) && !(capsule && limbs > 0) &&
               std::ranges::none_of(ignored_, [&](PartId ignored) { return physics_.body_id(ignored) == body; });
    }

private:
    const JoltPhysics& physics_;
    const std::vector<BodyRecord>& records_;
    const CharacterRecord& character_;
    std::span<const PartId> ignored_;
};

JoltSimulation::Character JoltSimulation::make_character(const CharacterRecord& record) {
    JPH::CharacterVirtualSettings settings;
    settings.mID = JPH::CharacterID(record.part.value);
    settings.mShape = make_character_shape(record.def.radius, record.def.height);
    settings.mMaxSlopeAngle = steepest_floor;
    settings.mMaxStrength = push_strength;
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -record.def.radius);
    settings.mEnhancedInternalEdgeRemoval = true;
    return {record,
            new JPH::CharacterVirtual(&settings, to_position(record.def.feet), JPH::Quat::sIdentity(), system_.get())};
}

JoltSimulation::Character* JoltSimulation::find_character(PartId part) {
    const auto found = std::ranges::find(characters_, part, [](const Character& c) { return c.record.part; });
    return found != characters_.end() ? &*found : nullptr;
}

void JoltSimulation::add_character(PartId part, const CharacterDef& def) {
    const auto after =
        std::ranges::upper_bound(characters_, part, {}, [](const Character& c) { return c.record.part; });
    characters_.insert(after, make_character({part, def}));
    if (def.limbs == 0) {
        create_body(part, record_of(def), {def.feet});
    }
}

void JoltSimulation::remove_character(PartId part) {
    if (const Character* character = find_character(part)) {
        if (character->record.def.limbs == 0) {
            destroy_body(part);
        }
        characters_.erase(characters_.begin() + (character - characters_.data()));
    }
}

/// Names the ground now, since by the next tick its compound may have been replaced. Also brings the capsule along.
void JoltSimulation::note_ground(Character& character) {
    const JPH::CharacterVirtual& mover = *character.mover;
    CharacterRecord& record = character.record;
    const bool standing = mover.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    record.ground = standing ? physics_.part_at(mover.GetGroundBodyID(), mover.GetGroundSubShapeID()) : PartId{};
    const Vec3 feet = from_jolt(mover.GetPosition());
    if (record.def.limbs == 0 && distance(feet, physics_.pose(record.part).value_or(Pose{}).position) > 1e-4f) {
        physics_.set_pose(record.part, {feet});
    }
}

void JoltSimulation::move_character(PartId part, const CharacterMove& move) {
    Character* character = find_character(part);
    if (character == nullptr) {
        return;
    }
    JPH::CharacterVirtual& mover = *character->mover;
    // Its weight comes as an impulse each tick, which a very light prop would shake under.
    const float under = physics_.body(character->record.ground).mass;
    mover.SetMass(under > 0 ? std::min(character->record.def.mass, 2 * under) : 0);
    JPH::CharacterVirtual::ExtendedUpdateSettings settings;
    settings.mWalkStairsStepUp = to_jolt(up * move.step_height);
    settings.mStickToFloorStepDown = to_jolt(-up * move.step_height);
    mover.SetLinearVelocity(to_jolt(move.velocity));
    mover.ExtendedUpdate(def_.tick_seconds, system_->GetGravity(), settings, {}, {},
                         Obstacles(*this, character->record, move.ignore), {}, scratch_);
    note_ground(*character);
}

void JoltSimulation::place_character(PartId part, Vec3 feet) {
    if (Character* character = find_character(part)) {
        character->mover->SetPosition(to_position(feet));
        character->mover->RefreshContacts({}, {}, Obstacles(*this, character->record, {}), {}, scratch_);
        note_ground(*character);
    }
}

CharacterPose JoltSimulation::character(PartId part) const {
    const Character* character = const_cast<JoltSimulation*>(this)->find_character(part);
    return character != nullptr ? CharacterPose{from_jolt(character->mover->GetPosition()), character->record.ground}
                                : CharacterPose{};
}

void JoltSimulation::restore_characters(SnapshotReader& in) {
    FlatRecorder recorder(in);
    std::uint32_t count = 0;
    in.value(count);
    for (std::size_t i = 0; i < count && !in.failed(); ++i) {
        CharacterRecord record;
        in.value(record);
        characters_.resize(std::max(characters_.size(), i + 1));
        Character& character = characters_[i];
        const CharacterDef& old = character.record.def;
        if (character.record.part != record.part || old.radius != record.def.radius ||
            old.height != record.def.height) {
            character = make_character(record);
        }
        character.record = record;
        character.mover->RestoreState(recorder);
    }
    characters_.resize(std::min<std::size_t>(characters_.size(), count));
}

}  // namespace spinneret
