// The calls that make and change the mechanics.
#include "capi/handles.hpp"
#include "capi/joints.hpp"

using namespace spinneret;
using namespace spinneret::capi;

namespace {

class HostedMechanics final : public MechanicsSource, WeaveHooks, Filter {
public:
    explicit HostedMechanics(const SpnMechanicsDef& def) : def_(def), physics_(open(def.physics, "physics").source) {
        MechanicsDef own{.filter = def.accepts != nullptr ? static_cast<const Filter*>(this) : nullptr,
                         .hooks = this,
                         .tuning = tuning_of(def.tuning)};
        physics_->lend(own);
        own.tick_seconds = or_default(def.tick_seconds, own.tick_seconds);
        Limits& limits = own.limits;
        limits.players = or_default(def.max_players, limits.players);
        limits.characters = or_default(def.max_characters, limits.characters);
        limits.parts = or_default(def.max_parts, limits.parts);
        limits.links = or_default(def.max_links, limits.links);
        limits.pickups = or_default(def.max_pickups, limits.pickups);
        limits.webs = or_default(def.max_webs, limits.webs);
        limits.joints = or_default(def.max_joints, limits.joints);
        limits.lines = or_default(def.max_lines, limits.lines);
        std::vector<TakedownMove> moves;
        for (const SpnTakedownMove& move : array_of(def.takedowns, def.takedown_count, "takedowns")) {
            static_assert(static_cast<int>(TakedownFinish::pulled) == SPN_FINISH_PULLED);
            moves.push_back({move.least_rise, move.most_rise, move.room, static_cast<TakedownFinish>(move.finish),
                             move.sync_time, move.release_time, move.duration});
        }
        own.takedowns = moves;
        mechanics_ = Mechanics::create(own);
        if (!mechanics_) {
            fail(SPN_INVALID, Mechanics::problem_with(own));
        }
        intents.resize(limits.players);
    }

    [[nodiscard]] const Mechanics& view() const override { return *mechanics_; }
    Mechanics& edit() override { return *mechanics_; }
    [[nodiscard]] const Queries& queries() const override { return physics_->queries(); }

private:
    [[nodiscard]] bool allows(WeaveAction action, PlayerId player, PartId part, PartId other) const override {
        static_assert(static_cast<int>(WeaveAction::uncombine) == SPN_ACTION_UNCOMBINE);
        return def_.allows == nullptr ||
               def_.allows(def_.user, static_cast<uint32_t>(action), player.value, part.value, other.value) != 0;
    }

    [[nodiscard]] bool accepts_for(PartId part, const Asker& asker) const override {
        static_assert(static_cast<int>(Purpose::line) == SPN_PURPOSE_LINE);
        return def_.accepts(def_.user, part.value, asker.actor.value, static_cast<uint32_t>(asker.purpose)) != 0;
    }

    SpnMechanicsDef def_;
    std::shared_ptr<PhysicsSource> physics_;
    std::unique_ptr<Mechanics> mechanics_;
};

template <class Work>
SpnStatus change(const char* function, SpnMechanics* mechanics, Work work) {
    return guarded(function, [&] {
        const Use handle(mechanics, "mechanics");
        work(handle->source->edit());
    });
}

/// What the two statuses that depend on the call mean for it.
struct Causes {
    const char* unknown = "the physics has no such part";
    const char* invalid = "an argument is out of range";
};

void check(Status status, const Causes& causes = {}) {
    switch (status) {
        case Status::ok: return;
        case Status::full: fail(SPN_FULL, "there is no room: see the limits in SpnMechanicsDef");
        case Status::unknown: fail(SPN_UNKNOWN, causes.unknown);
        case Status::duplicate: fail(SPN_DUPLICATE, "it has been added already");
        case Status::refused: fail(SPN_REFUSED, describe(Reason::no_joints));
        default: fail(SPN_INVALID, causes.invalid);
    }
}

constexpr const char* no_player = "no such player has been added";
constexpr const char* no_weaveable = "a part is not a weaveable";

}  // namespace

SpnStatus spn_mechanics_create(const SpnMechanicsDef* def, SpnMechanics** mechanics) {
    return create(__func__, mechanics,
                  [&](SpnMechanics& made) { made.source = std::make_shared<HostedMechanics>(read_sized(def, "def")); });
}

SpnStatus spn_mechanics_destroy(SpnMechanics* mechanics) { return destroy(__func__, mechanics); }

SpnStatus spn_mechanics_set_tuning(SpnMechanics* mechanics, const SpnTuning* tuning) {
    return change(__func__, mechanics, [&](Mechanics& own) { own.set_tuning(open(tuning, "tuning").values); });
}

SpnStatus spn_mechanics_tune(SpnMechanics* mechanics, SpnPart actor, const char* name, const double* value) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        if (Tuning trial; value != nullptr) {
            set_tunable(trial, name, *value);
        }
        check(own.tune({actor}, tunable_named(name), value != nullptr ? std::optional(*value) : std::nullopt),
              {.invalid = "the actor is 0, or the tunable is the same for all"});
    });
}

SpnStatus spn_mechanics_set_user_data(SpnMechanics* mechanics, SpnPart part, uint64_t data) {
    return change(__func__, mechanics, [&](Mechanics& own) { check(own.set_user_data({part}, data)); });
}

SpnStatus spn_mechanics_add_weaveable_type(SpnMechanics* mechanics, const SpnWeaveableDef* def, uint32_t* type) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        uint32_t& result = need(type, "type");
        const SpnWeaveableDef given = read_sized(def, "def");
        std::vector<SnapPoint> points;
        for (const SpnSnapPoint& point : array_of(given.snap_points, given.snap_point_count, "snap_points")) {
            points.push_back({checked(point.position, "a snap point"), checked(point.normal, "a snap point"),
                              checked(point.tangent, "a snap point"), point.kind});
        }
        const SnapMove move = given.move_to_origin != 0 ? SnapMove::move_to_origin : SnapMove::move_to_target;
        std::vector<JointSettings> joints;
        for (const SpnJointSettings& joint :
             array_of(given.joints, given.joints != nullptr ? given.snap_point_count : 0, "joints")) {
            joints.push_back(from_c(joint));
        }
        result =
            own.add_weaveable_type({points, move, given.fixed != 0, nullptr, joints, checked(given.thrust, "thrust")})
                .value;
        if (result == 0) {
            refuse("joints", "has one with reversed limits or a negative setting");
        }
    });
}

SpnStatus spn_mechanics_add_weaveable(SpnMechanics* mechanics, SpnPart part, uint32_t type) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        check(own.add_weaveable({part}, {type}), {.unknown = "the physics has no such part, or there is no such type"});
    });
}

SpnStatus spn_mechanics_add_collectible(SpnMechanics* mechanics, SpnPart part) {
    return change(__func__, mechanics, [&](Mechanics& own) { check(own.add_collectible({part})); });
}

SpnStatus spn_mechanics_add_pickup(SpnMechanics* mechanics, SpnPart part, const SpnPickupDef* def) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        const SpnPickupDef given = read_sized(def, "def");
        const AbilityId ability{or_default(given.ability, claw_ability.value)};
        check(own.add_pickup({part}, {checked(given.position, "position"), ability, given.respawn_seconds}),
              {.invalid = "the part is 0, or respawn_seconds is not from 0 to a million"});
    });
}

SpnStatus spn_mechanics_add_player(SpnMechanics* mechanics, SpnPlayer player, SpnPart body) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        check(own.add_player({player}, {body}), {.invalid = "players are numbered from 1"});
    });
}

SpnStatus spn_mechanics_add_familiar(SpnMechanics* mechanics, SpnPart body) {
    return change(__func__, mechanics, [&](Mechanics& own) { check(own.add_familiar({body})); });
}

SpnStatus spn_mechanics_add_enemy(SpnMechanics* mechanics, const SpnPart* limbs, uint32_t count, uint32_t chest) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        std::vector<PartId> parts;
        for (const SpnPart limb : array_of(limbs, count, "limbs")) {
            parts.push_back({limb});
        }
        check(own.add_enemy({parts, chest}), {.invalid = "an enemy has 1 to 64 limbs, and chest is the index of one"});
    });
}

SpnStatus spn_mechanics_set_surface(SpnMechanics* mechanics, SpnPart part, uint32_t flags) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        if (flags > (SPN_SURFACE_NO_WEAVE | SPN_SURFACE_NO_CLAW)) {
            fail(SPN_NOT_IN_THIS_BUILD, "flags has a bit that this library does not know");
        }
        check(own.set_surface({part}, {(flags & SPN_SURFACE_NO_WEAVE) != 0, (flags & SPN_SURFACE_NO_CLAW) != 0}));
    });
}

SpnStatus spn_mechanics_remove(SpnMechanics* mechanics, SpnPart part) {
    return change(__func__, mechanics, [&](Mechanics& own) { own.remove({part}); });
}

SpnStatus spn_mechanics_remove_player(SpnMechanics* mechanics, SpnPlayer player) {
    return change(__func__, mechanics, [&](Mechanics& own) { own.remove_player({player}); });
}

SpnStatus spn_mechanics_teleported(SpnMechanics* mechanics, SpnPart part) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        if (part != 0) {
            own.teleported({part});
        }
    });
}

SpnStatus spn_mechanics_reset(SpnMechanics* mechanics, SpnPart part) {
    return change(__func__, mechanics,
                  [&](Mechanics& own) { check(own.reset({part}), {.unknown = "no such part has been added"}); });
}

SpnStatus spn_mechanics_set_reset_pose(SpnMechanics* mechanics, SpnPart part, const SpnPose* pose) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        check(own.set_reset_pose({part}, checked(need(pose, "pose"), "pose")),
              {.unknown = "the part is no weaveable or collectible"});
    });
}

SpnStatus spn_mechanics_shift_origin(SpnMechanics* mechanics, const SpnVec3* move) {
    return change(__func__, mechanics,
                  [&](Mechanics& own) { check(own.shift_origin(checked(need(move, "move"), "move"))); });
}

SpnStatus spn_mechanics_link(SpnMechanics* mechanics, const SpnLink* links, uint32_t count) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        std::vector<Link> pairs;
        for (const SpnLink& link : array_of(links, count, "links")) {
            pairs.push_back({{link.a}, {link.b}});
        }
        check(own.link(pairs), {no_weaveable, "a part is linked to itself, or the physics has no link callbacks"});
    });
}

namespace {

SpnStatus build(const char* function, SpnMechanics* mechanics, const SpnMember* members, uint32_t member_count,
                const SpnLink* links, const SpnJointDef* joints, uint32_t link_count, const SpnPose* frame) {
    return change(function, mechanics, [&](Mechanics& own) {
        Blueprint blueprint;
        std::vector<PartId> parts;
        for (const SpnMember& member : array_of(members, member_count, "members")) {
            blueprint.parts.push_back({{}, checked(member.local, "a member")});
            parts.push_back({member.part});
        }
        for (const SpnLink& link : array_of(links, link_count, "links")) {
            blueprint.links.push_back({link.a, link.b});
        }
        for (const SpnJointDef& joint : array_of(joints, joints != nullptr ? link_count : 0, "joints")) {
            blueprint.joints.push_back(joint_from(joint));
        }
        check(own.build(blueprint, parts, checked(need(frame, "frame"), "frame")),
              {no_weaveable,
               "the parts must be different and uncombined, and each link must join two of them with valid settings"});
    });
}

}  // namespace

SpnStatus spn_mechanics_build(SpnMechanics* mechanics, const SpnMember* members, uint32_t member_count,
                              const SpnLink* links, uint32_t link_count, const SpnPose* frame) {
    return build(__func__, mechanics, members, member_count, links, nullptr, link_count, frame);
}

SpnStatus spn_mechanics_build_jointed(SpnMechanics* mechanics, const SpnMember* members, uint32_t member_count,
                                      const SpnLink* links, const SpnJointDef* joints, uint32_t link_count,
                                      const SpnPose* frame) {
    return build(__func__, mechanics, members, member_count, links, joints, link_count, frame);
}

SpnStatus spn_mechanics_give_ability(SpnMechanics* mechanics, SpnPlayer player, SpnAbility ability) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        check(own.give_ability({player}, {ability}), {no_player, "the player's ability is in use"});
    });
}

SpnStatus spn_mechanics_end_ability(SpnMechanics* mechanics, SpnPlayer player, SpnBool spent) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        check(own.end_ability({player}, spent != 0),
              {no_player, "the player is not using one of the game's abilities"});
    });
}

SpnStatus spn_mechanics_set_character(SpnMechanics* mechanics, SpnPart body, const SpnCharacterState* state) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        const SpnCharacterState given = read_sized(state, "state");
        const CharacterTuning& usual = own.tuning_of({body}).character;
        const Vec3 feet = checked(given.feet, "feet");
        const Vec3 chest = or_default(checked(given.chest, "chest"), feet + Vec3{0, usual.chest_height, 0});
        check(own.set_character({body}, {feet,
                                         chest,
                                         or_default(given.radius, usual.radius),
                                         or_default(given.height, usual.height),
                                         {given.ground},
                                         checked(given.facing, "facing")}),
              {"no such character has been added", "radius and height must be positive, and under 1000 m together"});
    });
}

SpnStatus spn_mechanics_set_intent(SpnMechanics* mechanics, SpnPlayer player, const SpnIntent* intent) {
    static_assert(static_cast<int>(Steering::crosshair) == SPN_STEERING_CROSSHAIR);
    return guarded(__func__, [&] {
        std::vector<Intent>& intents = open(mechanics, "mechanics").source->intents;
        const SpnIntent given = read_sized(intent, "intent");
        if (player == 0 || player > intents.size()) {
            fail(SPN_UNKNOWN, "the seats are numbered from 1 to " + std::to_string(intents.size()));
        }
        intents[player - 1] = clamped(Intent{from_c(given.move), from_c(given.stick), from_c(given.aim),
                                             static_cast<Steering>(given.steering), given.view_yaw, given.buttons,
                                             from_c(given.eye), given.held, given.reel});
    });
}

SpnStatus spn_mechanics_before_physics(SpnMechanics* mechanics) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        own.before_physics(mechanics->source->intents);
        mechanics->source->forget_intents();
    });
}

SpnStatus spn_mechanics_before_physics_for(SpnMechanics* mechanics, float seconds) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        if (!(seconds >= 0 && seconds <= 0.1f)) {
            refuse("seconds", "must be from 0 to 0.1");
        }
        own.before_physics_for(seconds, mechanics->source->intents);
        mechanics->source->forget_intents();
    });
}

SpnStatus spn_mechanics_after_physics(SpnMechanics* mechanics) {
    return change(__func__, mechanics, [&](Mechanics& own) { mechanics->source->events = own.after_physics(); });
}

SpnStatus spn_mechanics_restore(SpnMechanics* mechanics, const void* bytes, uint32_t count) {
    return change(__func__, mechanics, [&](Mechanics& own) {
        check(own.restore(bytes_of(bytes, count)),
              {.invalid = "the snapshot is cut short or damaged, or is not of mechanics with these limits and types"});
        mechanics->source->events = {};
        mechanics->source->forget_intents();
    });
}
