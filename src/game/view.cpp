#include "game/view.hpp"

#include "base/geometry.hpp"
#include "game/takedown_clip.hpp"

namespace spinneret {
namespace {

constexpr float camera_pitch = 40;
constexpr float nearest_camera = 12.5f;
/// The share of the way to the player that the camera's target goes in a tick, on the level and up or down.
constexpr Vec3 follow{0.15f, 0.06f, 0.15f};
/// Further than this, it cuts, m.
constexpr float longest_follow = 18;

Pose frame_of(const TakedownStatus& move) {
    const Vec3 toward = normalized(level(move.victim_feet - move.attacker_feet), unit_axes[2]);
    return {move.attacker_feet, rotation_from_axes(up, cross(up, toward))};
}

std::array<Pose, 2> hands_of(Poser& poser, const Rig& rig, const EntityStatus& status) {
    std::array<Pose, 24> room{};
    const std::span<Pose> limbs = std::span(room).first(rig.limbs.size());
    poser.pose_limbs(rig, status.animation, status.pose, limbs);
    const auto hand = [&](std::size_t limb) { return limbs[limb] * Pose{up * rig.limbs[limb].half_length}; };
    return {hand(rig.forearms[0]), hand(rig.forearms[1])};
}

void add_strands(const Game& game, const TakedownStatus& move, const std::array<Pose, 2>& hands, View& view) {
    const Pose victim = game.queries().pose(move.sync_limb).value_or(Pose{});
    for (std::size_t side = 0; side < hands.size(); ++side) {
        const AnimatedStrand strand =
            takedown_strand(game.mechanics().tuning().takedown, frame_of(move), side == 0 ? 1 : -1, move.time);
        std::vector<Pose> joints(strand.joints.size());
        if (strand.reach > 0 && StrandJob{strand.joints, hands[side], victim, strand.reach, joints}.run()) {
            view.strands.push_back(std::move(joints));
        }
    }
}

void capture_entities(const Game& game, View& view) {
    view.entities.resize(game.entity_count());
    for (std::size_t index = 0; index < view.entities.size(); ++index) {
        EntityView& entity = view.entities[index];
        const Entity& definition = game.definition(index);
        static_cast<EntityStatus&>(entity) = game.entity(index);
        entity.cluster = definition.role == Role::weaveable ? game.mechanics().cluster(entity.part) : PartId{};
        entity.limbs.resize(entity.exists && definition.role == Role::enemy ? definition.rig->limbs.size() : 0);
        for (std::uint32_t limb = 0; limb < entity.limbs.size(); ++limb) {
            entity.limbs[limb] = game.queries().pose({entity.part.value + limb}).value_or(Pose{});
        }
    }
}

}  // namespace

void Viewer::capture(const Game& game, const ViewOptions& options, View& view) {
    const Mechanics& mechanics = game.mechanics();
    view.tick = game.tick();
    view.events.assign(game.events().begin(), game.events().end());
    view.strands.clear();
    capture_entities(game, view);
    view.players.resize(game.players().size());
    for (std::uint32_t seat = 0; seat < view.players.size(); ++seat) {
        const PlayerId id{seat + 1};
        const std::size_t entity = game.players()[seat];
        const EntityView& body = view.entities[entity];
        const std::array<Pose, 2> hands = hands_of(poser_, *game.definition(entity).rig, body);
        PlayerView& player = view.players[seat];
        player = {mechanics.player(id),
                  entity,
                  false,
                  body.pose.position + up * mechanics.tuning().character.chest_height,
                  hands[1].position,
                  mechanics.landing(id)};
        player.locked = player.claw != ClawPhase::idle || player.takedown;
        if (player.ability == claw_ability && player.ability_phase == AbilityPhase::ready && !player.hold &&
            !player.locked && player.controlling == player.body) {
            player.preview = mechanics.claw_preview(id);
        }
        if (player.takedown) {
            add_strands(game, *player.takedown, hands, view);
        }
    }
    capture_webs(game, options, view);
    view.camera = camera(game, options, view);
}

void Viewer::capture_webs(const Game& game, const ViewOptions& options, View& view) {
    const Mechanics& mechanics = game.mechanics();
    view.webs.resize(mechanics.web_count());
    for (std::size_t index = 0; index < view.webs.size(); ++index) {
        const WebStatus status = mechanics.web_at(index);
        const Blanket& blanket = *status.blanket;
        WebView& web = view.webs[index];
        web.id = status.id;
        web.locked = blanket.locked != 0;
        web.age = blanket.age;
        web.time_left = status.time_left;
        web.side = blanket.side;
        web.joints.assign(blanket.joints().begin(), blanket.joints().end());
        Sheet& sheet = sheets_[web.id];
        if (options.sheets) {
            sheet.update(blanket, game.queries(), mechanics.web_filter(), mechanics.tuning().web);
        } else {
            sheet = {};
        }
        web.sheet_side = sheet.side();
        web.vertices.assign(sheet.vertices().begin(), sheet.vertices().end());
        web.normals.assign(sheet.normals().begin(), sheet.normals().end());
        web.uvs.assign(sheet.texture_coordinates().begin(), sheet.texture_coordinates().end());
        web.rays.clear();
        if (options.web_rays) {
            Blanket copy = blanket;
            project_blanket(copy, game.queries(), mechanics.web_filter(), mechanics.tuning().web, &web.rays);
        }
    }
    std::erase_if(sheets_,
                  [&](const auto& entry) { return std::ranges::count(view.webs, entry.first, &WebView::id) == 0; });
}

CameraPose Viewer::camera(const Game& game, const ViewOptions& options, const View& view) {
    const PlayerView* player = options.seat < view.players.size() ? &view.players[options.seat] : nullptr;
    Vec3 wanted = focus_.value_or(up);
    if (const std::optional<std::size_t> entity =
            player != nullptr ? game.entity_of(player->controlling) : std::nullopt) {
        wanted = view.entities[*entity].pose.position + up;
    }
    const bool in_takedown = player != nullptr && player->takedown;
    if (!focus_ || distance(*focus_, wanted) > longest_follow) {
        focus_ = wanted;
    } else if (!in_takedown) {
        const Vec3 gap = wanted - *focus_;
        *focus_ += {gap.x * follow.x, gap.y * follow.y, gap.z * follow.z};
    }
    const Vec3 back =
        rotation_about(up, options.camera_yaw) * (rotation_about(unit_axes[0], -camera_pitch) * unit_axes[2]);
    const CameraPose play{*focus_ + back * std::max(options.camera_distance, nearest_camera), *focus_};
    if (!in_takedown) {
        plan_.reset();
        return play;
    }

    const TakedownStatus& move = *player->takedown;
    const TakedownTuning& tuning = game.mechanics().tuning().takedown;
    const auto track = takedown_track(frame_of(move), length(level(move.victim_feet - move.attacker_feet)));
    play_ = plan_ ? play_ : play;
    const TakedownShot shot{track,
                            play_,
                            move.attacker_feet,
                            move.victim_feet,
                            tuning.sync_time,
                            tuning.release_time,
                            tuning.duration,
                            camera_field_of_view};
    if (!plan_) {
        const FilterBy scenery([&](PartId id) {
            const Role role = game.definition(game.entity_of(id).value_or(0)).role;
            return role != Role::player && role != Role::enemy && role != Role::familiar && id != player->carrying;
        });
        plan_ = plan_takedown_camera(shot, game.queries(), scenery);
    }
    return takedown_camera(shot, *plan_, move.time);
}

}  // namespace spinneret
