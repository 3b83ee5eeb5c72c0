// The calls that only look at the mechanics.
#include "capi/handles.hpp"
#include "capi/joints.hpp"

using namespace spinneret;
using namespace spinneret::capi;

namespace {

static_assert(static_cast<int>(AbilityPhase::ending) == SPN_SLOT_ENDING);
static_assert(static_cast<int>(ClawPhase::mantling) == SPN_CLAW_MANTLING);
static_assert(static_cast<int>(ClawOutcome::pull) == SPN_OUTCOME_PULL);
static_assert(static_cast<int>(EventType::player_caught) == SPN_EVENT_PLAYER_CAUGHT);
static_assert(static_cast<int>(Reason::tangled) == SPN_REASON_TANGLED);
static_assert(1U << static_cast<unsigned>(DebugLayer::lines) == SPN_LAYER_LINES);

template <class Work>
SpnStatus look(const char* function, const SpnMechanics* mechanics, Work work) {
    return guarded(function, [&] {
        const Use handle(mechanics, "mechanics");
        work(handle->source->view());
    });
}

/// Writes `first` and all that `next` leads on to.
template <class Next>
void write_parts(PartId first, Next next, SpnPart* parts, uint32_t capacity, uint32_t* count) {
    std::size_t size = 0;
    for (PartId member = first; member; member = next(member)) {
        ++size;
    }
    for (SpnPart& place : room_for(size, parts, capacity, count)) {
        place = first.value;
        first = next(first);
    }
}

WebStatus web_at(const Mechanics& mechanics, uint32_t index) {
    check_index(index, mechanics.web_count());
    return mechanics.web_at(index);
}

void describe_hold(const HoldStatus& hold, SpnPlayerStatus& status) {
    status.held = hold.part.value;
    status.held_center = to_c(hold.center);
    status.held_goal = to_c(hold.goal);
    status.snapping = hold.snapping;
    status.anchored = hold.anchored;
    if (hold.ghost) {
        status.ghost_moving = hold.ghost->moving.value;
        status.ghost_staying = hold.ghost->staying.value;
        status.ghost_pose = to_c(hold.ghost->pose);
        status.ghost_from = to_c(hold.ghost->from);
        status.ghost_to = to_c(hold.ghost->to);
        status.ghost_joint = static_cast<uint32_t>(hold.ghost->joint);
        status.ghost_axis = to_c(hold.ghost->axis);
    }
}

SpnPlayerStatus describe_player(const PlayerStatus& player) {
    SpnPlayerStatus status{.body = player.body.value,
                           .controlling = player.controlling.value,
                           .heading = to_c(player.heading),
                           .target = player.target.value,
                           .target_refusal = static_cast<uint32_t>(player.target_refusal),
                           .ability = player.ability.value,
                           .slot = static_cast<uint32_t>(player.ability_phase),
                           .claw = static_cast<uint32_t>(player.claw),
                           .claw_head = to_c(player.claw_head),
                           .carrying = player.carrying.value,
                           .chest = to_c(player.chest),
                           .webbed = player.webbed.value,
                           .riding = player.riding.value,
                           .line = player.line.value,
                           .swinging = player.swinging};
    if (player.hold) {
        describe_hold(*player.hold, status);
    }
    if (player.takedown) {
        status.victim = player.takedown->victim.value;
        status.sync_limb = player.takedown->sync_limb.value;
        status.takedown_time = player.takedown->time;
        status.attacker_feet = to_c(player.takedown->attacker_feet);
        status.victim_feet = to_c(player.takedown->victim_feet);
        status.takedown_move = player.takedown->move;
        status.sync_time = player.takedown->sync_time;
        status.release_time = player.takedown->release_time;
        status.takedown_duration = player.takedown->duration;
    }
    return status;
}

/// Counts the lines, and writes those that fit.
class LineWriter final : public DebugDraw {
public:
    LineWriter(uint32_t layers, std::span<SpnDebugLine> room) : layers_(layers), room_(room) {}

    [[nodiscard]] bool wants(DebugLayer layer) const override { return (layers_ & bit_of(layer)) != 0; }
    void line(Vec3 from, Vec3 to, DebugLayer layer) override {
        if (count < room_.size()) {
            room_[count] = {to_c(from), to_c(to), bit_of(layer)};
        }
        ++count;
    }

    std::size_t count = 0;

private:
    static uint32_t bit_of(DebugLayer layer) { return 1U << static_cast<uint32_t>(layer); }

    uint32_t layers_;
    std::span<SpnDebugLine> room_;
};

}  // namespace

SpnStatus spn_mechanics_get_tuning(const SpnMechanics* mechanics, SpnTuning* tuning) {
    return look(__func__, mechanics, [&](const Mechanics& own) { open(tuning, "tuning").values = own.tuning(); });
}

SpnStatus spn_mechanics_tuning_of(const SpnMechanics* mechanics, SpnPart actor, SpnTuning* tuning) {
    return look(__func__, mechanics,
                [&](const Mechanics& own) { open(tuning, "tuning").values = own.tuning_of({actor}); });
}

SpnStatus spn_mechanics_user_data(const SpnMechanics* mechanics, SpnPart part, uint64_t* data) {
    return look(__func__, mechanics, [&](const Mechanics& own) { need(data, "data") = own.user_data({part}); });
}

SpnStatus spn_mechanics_control(const SpnMechanics* mechanics, SpnPart body, SpnCharacterControl* control) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        const CharacterControl asked = own.control({body});
        write_sized(control, "control",
                    {0, asked.player.value, asked.locked, asked.driven, asked.gravity_off, to_c(asked.velocity),
                     to_c(asked.facing), asked.carrying.value, asked.getting_up});
    });
}

SpnStatus spn_mechanics_event_count(const SpnMechanics* mechanics, uint32_t* count) {
    return guarded(__func__, [&] {
        need(count, "count") = static_cast<uint32_t>(open(mechanics, "mechanics").source->events.size());
    });
}

SpnStatus spn_mechanics_event(const SpnMechanics* mechanics, uint32_t index, SpnEvent* event) {
    return guarded(__func__, [&] {
        const std::span<const Event> events = open(mechanics, "mechanics").source->events;
        check_index(index, events.size());
        const Event& own = events[index];
        write_sized(event, "event",
                    {0, static_cast<uint32_t>(own.type), static_cast<uint32_t>(own.reason), own.player.value,
                     own.part.value, own.other.value, to_c(own.pose), own.value, own.part_data, own.other_data,
                     own.actor_data, own.actor.value});
    });
}

SpnStatus spn_mechanics_save(const SpnMechanics* mechanics, void* bytes, uint32_t capacity, uint32_t* count) {
    return look(__func__, mechanics, [&](const Mechanics& own) { save_snapshot(own, bytes, capacity, count); });
}

SpnStatus spn_mechanics_hash(const SpnMechanics* mechanics, uint64_t* hash) {
    return look(__func__, mechanics, [&](const Mechanics& own) { need(hash, "hash") = own.hash(); });
}

SpnStatus spn_mechanics_pick(const SpnMechanics* mechanics, SpnPlayer player, const SpnRay* pointer, SpnVec3* aim) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        const SpnRay& given = need(pointer, "pointer");
        // Engines often give a pointer's ray an infinite length.
        const Ray ray{checked(given.origin, "origin"), normalized(checked(given.direction, "direction")),
                      amount(std::min(given.length, 1e5f), "length")};
        if (ray.direction == Vec3{}) {
            refuse("direction", "is zero");
        }
        need(aim, "aim") = to_c(own.pick({player}, ray));
    });
}

SpnStatus spn_mechanics_player(const SpnMechanics* mechanics, SpnPlayer player, SpnPlayerStatus* status) {
    return look(__func__, mechanics,
                [&](const Mechanics& own) { write_sized(status, "status", describe_player(own.player({player}))); });
}

SpnStatus spn_mechanics_status_of(const SpnMechanics* mechanics, SpnPart actor, SpnPlayerStatus* status) {
    return look(__func__, mechanics,
                [&](const Mechanics& own) { write_sized(status, "status", describe_player(own.status_of({actor}))); });
}

SpnStatus spn_mechanics_preview(const SpnMechanics* mechanics, SpnPlayer player, uint32_t button, SpnPreview* preview) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        const Preview outcome = own.preview({player}, static_cast<Button>(button));
        write_sized(preview, "preview",
                    {0, static_cast<uint32_t>(outcome.refusal), outcome.part.value, to_c(outcome.point)});
    });
}

SpnStatus spn_mechanics_nearest_pair(const SpnMechanics* mechanics, SpnPart actor, float reach, SpnGhost* pair) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        const Ghost found = own.nearest_pair({actor}, amount(reach, "reach")).value_or(Ghost{});
        need(pair, "pair") = {found.moving.value, found.staying.value, to_c(found.pose), to_c(found.from),
                              to_c(found.to)};
    });
}

SpnStatus spn_mechanics_debug_lines(const SpnMechanics* mechanics, uint32_t layers, SpnDebugLine* lines,
                                    uint32_t capacity, uint32_t* count) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        LineWriter counter(layers, {});
        own.draw(counter);
        LineWriter writer(layers, room_for(counter.count, lines, capacity, count));
        own.draw(writer);
    });
}

SpnStatus spn_mechanics_landing(const SpnMechanics* mechanics, SpnPlayer player, SpnHit* hit) {
    return look(__func__, mechanics, [&](const Mechanics& own) { need(hit, "hit") = to_c(own.landing({player})); });
}

SpnStatus spn_mechanics_claw_preview(const SpnMechanics* mechanics, SpnPlayer player, SpnClawPreview* preview) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        const ClawPreview cast = own.claw_preview({player});
        write_sized(preview, "preview", {0, static_cast<uint32_t>(cast.outcome), cast.part.value, to_c(cast.point)});
    });
}

SpnStatus spn_mechanics_cluster(const SpnMechanics* mechanics, SpnPart part, SpnPart* parts, uint32_t capacity,
                                uint32_t* count) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        write_parts(
            own.cluster({part}), [&](PartId id) { return own.next_in_cluster(id); }, parts, capacity, count);
    });
}

SpnStatus spn_mechanics_contraption(const SpnMechanics* mechanics, SpnPart part, SpnPart* parts, uint32_t capacity,
                                    uint32_t* count) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        write_parts(
            own.contraption({part}), [&](PartId id) { return own.next_in_contraption(id); }, parts, capacity, count);
    });
}

SpnStatus spn_mechanics_is_powered(const SpnMechanics* mechanics, SpnPart part, SpnBool* powered) {
    return look(__func__, mechanics, [&](const Mechanics& own) { need(powered, "powered") = own.is_powered({part}); });
}

SpnStatus spn_mechanics_link_status(const SpnMechanics* mechanics, uint32_t index, SpnLinkStatus* status) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        check_index(index, own.link_count());
        const LinkStatus link = own.link_status(index);
        write_sized(
            status, "status",
            {0, link.parts.a.value, link.parts.b.value, to_c(link.joint), link.strain, link.running, link.frozen});
    });
}

SpnStatus spn_mechanics_blueprint_joints(const SpnMechanics* mechanics, SpnPart part, SpnJointDef* joints,
                                         uint32_t capacity, uint32_t* count) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        const Blueprint blueprint = own.blueprint({part});
        std::ranges::transform(blueprint.joints, room_for(blueprint.joints.size(), joints, capacity, count).begin(),
                               [](const JointDef& joint) { return to_c(joint); });
    });
}

SpnStatus spn_mechanics_links(const SpnMechanics* mechanics, SpnLink* links, uint32_t capacity, uint32_t* count) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        const std::span<SpnLink> room = room_for(own.link_count(), links, capacity, count);
        for (std::size_t i = 0; i < room.size(); ++i) {
            room[i] = {own.link_at(i).a.value, own.link_at(i).b.value};
        }
    });
}

SpnStatus spn_mechanics_blueprint(const SpnMechanics* mechanics, SpnPart part, SpnMember* members,
                                  uint32_t member_capacity, uint32_t* member_count, SpnLink* links,
                                  uint32_t link_capacity, uint32_t* link_count) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        const Blueprint blueprint = own.blueprint({part});
        need(link_count, "link_count") = static_cast<uint32_t>(blueprint.links.size());
        const auto member_room = room_for(blueprint.parts.size(), members, member_capacity, member_count);
        const auto link_room = room_for(blueprint.links.size(), links, link_capacity, link_count);
        std::ranges::transform(blueprint.parts, member_room.begin(), [](const Blueprint::Part& member) {
            return SpnMember{member.source.value, to_c(member.pose)};
        });
        std::ranges::transform(blueprint.links, link_room.begin(), [](Blueprint::Joint joint) {
            return SpnLink{joint.a, joint.b};
        });
    });
}

SpnStatus spn_mechanics_pickup_available(const SpnMechanics* mechanics, SpnPart part, SpnBool* available) {
    return look(__func__, mechanics,
                [&](const Mechanics& own) { need(available, "available") = own.pickup_available({part}); });
}

SpnStatus spn_mechanics_web_count(const SpnMechanics* mechanics, uint32_t* count) {
    return look(__func__, mechanics,
                [&](const Mechanics& own) { need(count, "count") = static_cast<uint32_t>(own.web_count()); });
}

SpnStatus spn_mechanics_web(const SpnMechanics* mechanics, uint32_t index, SpnWebStatus* status) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        const WebStatus web = web_at(own, index);
        write_sized(status, "status",
                    {0, web.id.value, web.shooter.value, web.target.value, web.surface.value, web.ties, web.time_left,
                     to_c(web.blanket->frame), web.blanket->side, web.blanket->locked, web.actor.value,
                     web.blanket->age, web.wear, web.hung_from.has_value(), to_c(web.hung_from.value_or(Vec3{}))});
    });
}

SpnStatus spn_mechanics_web_joints(const SpnMechanics* mechanics, uint32_t index, SpnPose* joints, uint32_t capacity,
                                   uint32_t* count) {
    return look(__func__, mechanics,
                [&](const Mechanics& own) { write_joints(*web_at(own, index).blanket, joints, capacity, count); });
}

SpnStatus spn_mechanics_web_sheet(const SpnMechanics* mechanics, uint32_t index, SpnSheet* sheet) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        const WebStatus web = web_at(own, index);
        fit_sheet(sheet, *web.blanket, mechanics->source->queries(), own.web_filter(), own.tuning_of(web.actor).web);
    });
}

SpnStatus spn_mechanics_web_sheet_on(const SpnMechanics* mechanics, uint32_t index, const SpnDrawnMesh* meshes,
                                     uint32_t count, SpnSheet* sheet) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        const WebStatus web = web_at(own, index);
        fit_sheet(sheet, *web.blanket, array_of(meshes, count, "meshes"), own.tuning_of(web.actor).web);
    });
}

SpnStatus spn_mechanics_line_count(const SpnMechanics* mechanics, uint32_t* count) {
    return look(__func__, mechanics,
                [&](const Mechanics& own) { need(count, "count") = static_cast<uint32_t>(own.line_count()); });
}

SpnStatus spn_mechanics_line(const SpnMechanics* mechanics, uint32_t index, SpnLineStatus* status) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        check_index(index, own.line_count());
        const LineStatus line = own.line_at(index);
        write_sized(status, "status",
                    {0, line.id.value, line.actor.value, line.held, line.parts.a.value, line.parts.b.value, line.length,
                     line.tension, line.strength});
    });
}

SpnStatus spn_mechanics_line_points(const SpnMechanics* mechanics, uint32_t index, SpnVec3* points, uint32_t capacity,
                                    uint32_t* count) {
    return look(__func__, mechanics, [&](const Mechanics& own) {
        check_index(index, own.line_count());
        const LineStatus line = own.line_at(index);
        std::ranges::transform(line.points(), room_for(line.point_count, points, capacity, count).begin(),
                               [](Vec3 point) { return to_c(point); });
    });
}
