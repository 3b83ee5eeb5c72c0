#include "game/view.hpp"

#include "base/geometry.hpp"
#include "game/takedown_clip.hpp"

namespace spinneret {
namespace {

std::array<Pose, 2> hands_of(Poser& poser, const Rig& rig, const EntityView& status) {
    std::array<Pose, 24> room{};
    const std::span<Pose> limbs = std::span(room).first(rig.limbs.size());
    poser.pose_limbs(rig, status.animation, status.pose, limbs, status.posture);
    const auto hand = [&](std::size_t limb) { return limbs[limb] * Pose{up * rig.limbs[limb].half_length}; };
    return {hand(rig.forearms[0]), hand(rig.forearms[1])};
}

/// Low and to the right in the picture, for a player whose figure is not drawn.
Vec3 hand_in_front_of(const CameraPose& camera) {
    const Vec3 ahead = normalized(camera.target - camera.position);
    const Vec3 right = normalized(cross(ahead, up), unit_axes[0]);
    return camera.position + ahead * 0.7f + right * 0.45f + cross(ahead, right) * 0.45f;
}

void add_strands(const Game& game, const PlayerStatus& player, const std::array<Pose, 2>& hands, View& view) {
    const TakedownStatus& move = *player.takedown;
    const Pose victim = game.queries().pose(move.sync_limb).value_or(Pose{});
    for (std::size_t side = 0; side < hands.size(); ++side) {
        const AnimatedStrand strand = takedown_strand(move, side == 0 ? 1 : -1);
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
        entity.contraption = entity.cluster ? game.mechanics().contraption(entity.part) : PartId{};
        entity.strain = 0;
        entity.thrusting = definition.thrust != Vec3{} && game.mechanics().is_powered(entity.part);
        entity.limbs.resize(entity.exists && definition.role == Role::enemy ? definition.rig->limbs.size() : 0);
        for (std::uint32_t limb = 0; limb < entity.limbs.size(); ++limb) {
            entity.limbs[limb] = game.queries().pose({entity.part.value + limb}).value_or(Pose{});
        }
    }
}

void capture_joints(const Game& game, View& view) {
    view.joints.clear();
    for (std::size_t index = 0; index < game.mechanics().link_count(); ++index) {
        const LinkStatus link = game.mechanics().link_status(index);
        const JointSettings& settings = link.joint.settings;
        if (settings == JointSettings{} || (settings.kind == JointKind::line && settings.least <= 0)) {
            continue;
        }
        const auto into = [&](PartId part) { return inverse(game.queries().pose(part).value_or(Pose{})); };
        view.joints.push_back({link, into(link.parts.a) * link.joint.at, into(link.parts.b) * link.joint.to,
                               into(link.parts.b).rotation * link.joint.axis});
        for (const PartId end : {link.parts.a, link.parts.b}) {
            if (const std::optional<std::size_t> entity = game.entity_of(end);
                entity && view.entities[*entity].cluster) {
                view.entities[*entity].strain = std::max(view.entities[*entity].strain, link.strain);
            }
        }
    }
}

std::optional<Vec3> anchor_of(const Mechanics& mechanics, PlayerId id, const PlayerStatus& player) {
    const Preview preview = mechanics.preview(id, player.line ? Button::fasten : Button::line);
    const bool worth_showing = player.line || preview.point.y > player.chest.y + 2;
    return preview.refusal == Reason::none && worth_showing ? std::optional(preview.point) : std::nullopt;
}

}  // namespace

void Viewer::capture(const Game& game, const ViewOptions& options, View& view) {
    const Mechanics& mechanics = game.mechanics();
    view.tick = game.tick();
    view.events.assign(game.events().begin(), game.events().end());
    view.strands.clear();
    capture_entities(game, view);
    capture_joints(game, view);
    capture_postures(game, view);
    view.players.resize(game.players().size());
    for (std::uint32_t seat = 0; seat < view.players.size(); ++seat) {
        const PlayerId id{seat + 1};
        const std::size_t entity = game.players()[seat];
        const EntityView& body = view.entities[entity];
        const std::array<Pose, 2> hands = hands_of(poser_, *game.definition(entity).rig, body);
        PlayerView& player = view.players[seat];
        player = {mechanics.player(id), entity};
        player.locked = mechanics.control(player.body).locked;
        player.hand = hands[1].position;
        player.landing = mechanics.landing(id);
        if (player.ability == claw_ability && mechanics.preview(id, Button::ability).refusal == Reason::none) {
            player.preview = mechanics.claw_preview(id);
        }
        if (seat == options.seat && player.hold && !player.hold->ghost && !player.hold->anchored) {
            player.nearest_pair = mechanics.nearest_pair(player.body, snap_hint_range);
        }
        if (seat == options.seat && player.body && !player.hold && !player.swinging) {
            player.anchor = anchor_of(mechanics, id, player);
        }
        if (player.takedown) {
            add_strands(game, player, hands, view);
        }
    }
    capture_webs(game, options, view);

    const PlayerId own{static_cast<std::uint32_t>(options.seat + 1)};
    view.camera = camera_.update(game, mechanics.player(own), options.camera);
    view.outcomes = {};
    view.obstacle.reset();
    for (const Event& event : view.events) {
        view.obstacle = event.player == own && !view.obstacle ? obstacle_of(game, event) : view.obstacle;
    }
    if (view.camera.near_player) {
        view.outcomes = {mechanics.preview(own, Button::web), mechanics.preview(own, Button::takedown),
                         mechanics.preview(own, Button::possess)};
    }
    if (view.camera.in_head && options.seat < view.players.size()) {
        view.players[options.seat].hand = hand_in_front_of(view.camera);
    }
    capture_lines(game, view);
}

void Viewer::capture_postures(const Game& game, View& view) {
    const Mechanics& mechanics = game.mechanics();
    view.lines.resize(mechanics.line_count());
    for (std::size_t index = 0; index < view.lines.size(); ++index) {
        static_cast<LineStatus&>(view.lines[index]) = mechanics.line_at(index);
    }
    for (std::size_t index = 0; index < view.entities.size(); ++index) {
        if (EntityView& entity = view.entities[index]; entity.exists && game.definition(index).rig) {
            const PlayerStatus status = mechanics.status_of(entity.part);
            const auto line = std::ranges::find(view.lines, status.line, &LineView::id);
            entity.posture =
                postures_[index].update(status, line != view.lines.end() ? &*line : nullptr, entity.pose.position);
        }
    }
}

void Viewer::capture_lines(const Game& game, View& view) {
    for (LineView& line : view.lines) {
        Vec3 first = line.storage[0];
        if (const auto player = std::ranges::find(view.players, line.actor, &PlayerView::body);
            line.held && player != view.players.end()) {
            first = player->hand;
        } else if (const std::optional<std::size_t> holder = line.held ? game.entity_of(line.actor) : std::nullopt) {
            first = hands_of(poser_, *game.definition(*holder).rig, view.entities[*holder])[1].position;
        }
        lines_.shape(game, first, line);
    }
    lines_.keep(view.lines);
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
        web.wear = status.wear;
        web.hanging.reset();
        if (const std::optional<std::size_t> enemy = game.entity_of(status.target); enemy && status.hung_from) {
            web.hanging = {*status.hung_from, view.entities[*enemy].pose.position};
        }
        web.side = blanket.side;
        web.joints.assign(blanket.joints().begin(), blanket.joints().end());
        static const Sheet none;
        const Sheet& sheet = options.sheets ? sheets_[web.id].update(game, view.entities, status, poser_) : none;

        web.sheet_side = sheet.side();
        web.vertices.assign(sheet.vertices().begin(), sheet.vertices().end());
        web.drawn_joints.assign(sheet.joints().begin(), sheet.joints().end());
        for (std::size_t i = web.drawn_joints.size(); i < web.joints.size(); ++i) {
            web.drawn_joints.push_back(web.joints[i].pose);
        }

        web.rays.clear();
        if (options.web_rays) {
            Blanket copy = blanket;
            project_blanket(copy, game.queries(), mechanics.web_filter(), mechanics.tuning_of(status.actor).web,
                            &web.rays);
        }
    }
    std::erase_if(sheets_,
                  [&](const auto& entry) { return std::ranges::count(view.webs, entry.first, &WebView::id) == 0; });
}

}  // namespace spinneret
