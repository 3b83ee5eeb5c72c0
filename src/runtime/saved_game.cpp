// Takes a saved game from the mechanics, checks one against them, and puts one in.
#include "runtime/saved_game.hpp"

#include <map>

#include "runtime/interrupt.hpp"
#include "structure/clusters.hpp"
#include "structure/joints.hpp"
#include "structure/lines.hpp"

namespace spinneret {
namespace {

bool has_home(PartKind kind) { return kind == PartKind::weaveable || kind == PartKind::collectible; }

SavedGame::SavedWeb take_web(const Runtime& runtime, std::size_t index) {
    SavedGame::SavedWeb saved{runtime.webs.at(index), *runtime.webs.status(index).blanket};
    for (const TieId tie : saved.web.ties) {
        if (tie) {
            saved.ties.push_back(runtime.context.ties[tie]);
        }
    }
    // A joint may lie on something that has gone since the last tick.
    const auto forget_gone = [&](PartId& part) { part = runtime.context.queries.pose(part) ? part : PartId{}; };
    forget_gone(saved.blanket.carrier);
    for (BlanketJoint& joint : saved.blanket.joints()) {
        if (joint.part && !runtime.context.queries.pose(joint.part)) {
            joint.part = {};
            joint.place = inverse(saved.blanket.frame) * joint.pose;
        }
    }
    return saved;
}

SavedGame::SavedLine take_line(const Runtime& runtime, const SavedGame& game, const Line& line) {
    const Context& context = runtime.context;
    SavedGame::SavedLine saved{line,
                               {},
                               {line.over.begin(), line.over.begin() + line.over_count},
                               {line.route.nodes().begin(), line.route.nodes().end()}};
    if (line.joint == 0) {
        saved.grip = *runtime.lines.grip_of(line.actor.part);
    } else {
        saved.line.joint = 1 + static_cast<std::uint32_t>(std::ranges::find(game.joints, line.id, &JointRecord::line) -
                                                          game.joints.begin());
    }
    for (RouteNode& bend : std::span(saved.nodes).subspan(1, saved.nodes.size() - 2)) {
        bend = context.queries.pose(bend.part) ? bend : RouteNode{.at = bend.at};
    }
    return saved;
}

SavedGame take(const Runtime& runtime) {
    const Context& context = runtime.context;
    SavedGame game{.links = {context.links.begin(), context.links.end()}};
    for (LinkRecord& link : game.links) {
        if (link.joint != 0) {
            game.joints.push_back(context.joints[link.joint - 1]);
            link.joint = static_cast<std::uint32_t>(game.joints.size());
        }
    }
    game.thrusting.assign(runtime.power.thrusting().begin(), runtime.power.thrusting().end());
    for (const PartRecord& part : context.parts) {
        if (has_home(part.kind) && context.queries.pose(part.id)) {
            game.homes.push_back({part.id, part.home});
        }
        if (part.kind == PartKind::weaveable && part.leader == part.id && part.next) {
            SavedGame::Cluster& cluster = game.clusters.emplace_back();
            cluster.frame = context.pose(part.id) * inverse(part.local);
            context.for_members(part.id, [&](const PartRecord& member) {
                cluster.members.push_back({member.id, member.local});
            });
        }
    }
    for (std::uint32_t seat = 0; seat < context.seats.size(); ++seat) {
        if (const PartId body = context.seats[seat]) {
            const Slot& slot = runtime.abilities.slot({seat + 1});
            game.seats.push_back({body, slot.phase == AbilityPhase::ending ? AbilityId{} : slot.ability});
        }
    }
    for (const PickupRecord& pickup : runtime.abilities.pickups()) {
        if (pickup.taken) {
            game.pickups.push_back({pickup.id, pickup.absence.seconds()});
        }
    }
    for (std::size_t index = 0; index < runtime.webs.count(); ++index) {
        game.webs.push_back(take_web(runtime, index));
    }
    for (const Line& line : context.lines) {
        game.lines.push_back(take_line(runtime, game, line));
    }
    return game;
}

class Checker {
public:
    Checker(const Runtime& runtime, const PartNames& names, SaveFile& file)
        : runtime_(runtime), context_(runtime.context), names_(names), file_(file) {}

    void check(const SavedGame& game) {
        file_.require(game.links.size() <= context_.links.capacity() && game.webs.size() <= runtime_.limits.webs,
                      "it has more links or webs than the limits allow");
        file_.require(game.links.empty() || context_.joiner != nullptr, "it has links, and the physics has no Links");
        for (const SavedGame::Home& home : game.homes) {
            expect(has_home(context_.kind(home.part)), home.part, "is no weaveable or collectible");
        }
        for (const SavedGame::Seat& seat : game.seats) {
            expect(context_.kind(seat.body) == PartKind::player, seat.body, "is no player");
        }
        for (const SavedGame::TakenPickup& taken : game.pickups) {
            expect(runtime_.abilities.pickup(taken.pickup) != nullptr, taken.pickup, "is no pickup");
        }
        check_clusters(game);
        check_joints(game);
        check_lines(game);
        for (const SavedGame::SavedWeb& saved : game.webs) {
            file_.require(saved.ties.size() <= ties_per_web);
            expect(runtime_.webs.fits(saved.web), saved.web.target, "is not what its web was shot at");
            expect_body(saved.web.target);
            for (const Tie& tie : saved.ties) {
                expect_body(tie.a.part);
                expect_body(tie.b.part);
            }
        }
    }

private:
    void expect(bool holds, PartId part, std::string_view otherwise) {
        if (!holds) {
            file_.require(false, "\"" + (part ? names_.name(part) : "") + "\" " + std::string(otherwise));
        }
    }
    void expect_body(PartId part) { expect(context_.queries.pose(part).has_value(), part, "has no body"); }

    void check_joints(const SavedGame& game) {
        file_.require(game.joints.empty() || context_.has_joints(), "it has joints, and the physics has none");
        file_.require(game.joints.size() <= context_.joints.capacity(), "it has more joints than the limits allow");
        std::uint32_t count = 0;
        for (const LinkRecord& link : game.links) {
            if (link.joint == 0) {
                continue;
            }
            const PartJoint joint = ++count <= game.joints.size() ? game.joints[count - 1].joint : PartJoint{};
            const PartId own = context_.weaveable_end(joint.a, joint.b);
            file_.require(link.joint == count && joint.b && is_valid(joint.settings) &&
                          std::minmax(joint.a, joint.b) == std::minmax(link.a, link.b));
            const bool rope = is_rope(joint.settings);
            expect(rope || context_.kind(own) == PartKind::weaveable, own, "is no weaveable");
            for (const PartId end : {joint.a, joint.b}) {
                expect((rope || context_.kind(end) <= PartKind::weaveable) && (!end || context_.queries.pose(end)), end,
                       "cannot have a joint");
            }
        }
        for (const PartId part : game.thrusting) {
            expect(context_.kind(part) == PartKind::weaveable, part, "is no weaveable");
        }
    }

    void check_lines(const SavedGame& game) {
        auto shared = static_cast<std::size_t>(std::ranges::count_if(
            game.joints, [](const JointRecord& record) { return is_rope(record.joint.settings); }));
        std::map<std::pair<std::uint32_t, PartId>, int> uses;
        for (const SavedGame::SavedLine& saved : game.lines) {
            const Line& line = saved.line;
            const PartId a = saved.nodes.front().part, b = saved.nodes.back().part;
            file_.require(++uses[{line.joint, line.joint == 0 ? line.actor.part : PartId{}}] == 1);
            if (line.joint == 0) {
                expect(context_.character(line.actor.part) != nullptr, line.actor.part, "cannot hold a line");
                expect_body(b);
                file_.require(!a && line.course == Line::Course::wrapping);
                shared += context_.kind(line.actor.part) == PartKind::player ? 0 : 1;
            } else {
                const PartJoint joint =
                    line.joint <= game.joints.size() ? game.joints[line.joint - 1].joint : PartJoint{};
                file_.require(is_rope(joint.settings) && joint.a == a && joint.b == b);
            }
        }
        file_.require(shared <= runtime_.limits.lines, "it has more lines than the limits allow");
    }

    [[nodiscard]] bool is_rigid(const SavedGame& game, const LinkRecord& link) const {
        return link.joint == 0 || link.joint > game.joints.size() ||
               (game.joints[link.joint - 1].joint.settings.kind == JointKind::weld &&
                context_.kind(link.a) == context_.kind(link.b));
    }

    void check_clusters(const SavedGame& game) {
        std::map<PartId, const SavedGame::Cluster*> cluster_of;
        for (const SavedGame::Cluster& cluster : game.clusters) {
            for (const Member& member : cluster.members) {
                expect(context_.kind(member.part) == PartKind::weaveable, member.part, "is no weaveable");
                expect_body(member.part);
                expect(context_.joiner != nullptr && context_.joiner->can_join(member.part), member.part,
                       "cannot be combined");
                expect(cluster_of.emplace(member.part, &cluster).second, member.part, "is in two clusters");
            }
        }
        for (const LinkRecord& link : game.links) {
            const bool is_line = link.joint != 0 && link.joint <= game.joints.size() &&
                                 is_rope(game.joints[link.joint - 1].joint.settings);
            file_.require(
                (link.a != link.b || is_line) &&
                (!is_rigid(game, link) || (cluster_of[link.a] != nullptr && cluster_of[link.a] == cluster_of[link.b])));
            for (const auto& [part, point] : {std::pair(link.a, link.point_a), std::pair(link.b, link.point_b)}) {
                expect(point == no_point || context_.has_point(part, point), part, "has fewer snap points than it had");
            }
        }
    }

    const Runtime& runtime_;
    const Context& context_;
    const PartNames& names_;
    SaveFile& file_;
};

void clear(Runtime& runtime) {
    Context& context = runtime.context;
    while (runtime.webs.count() > 0) {
        runtime.webs.release(runtime.webs.at(0).id);
    }
    while (!context.lines.empty()) {
        runtime.lines.end(context.lines[0].id, {}, Reason::reset);
    }
    while (!context.claims().empty()) {
        const Claim claim = context.claims()[0];
        runtime.stop(claim.actor.part, Reason::reset);
        context.claim(claim.actor, claim.kind, {});
    }
    for (const CharacterRecord& character : context.characters) {
        interrupt(runtime, character.body, Reason::reset, Involved::Scope::part);
    }
    while (!context.links.empty()) {
        dissolve(context, context.weaveable_end(context.links[0].a, context.links[0].b), Reason::reset);
    }
    for (const PickupRecord& pickup : runtime.abilities.pickups()) {
        runtime.abilities.put_back(pickup.id);
    }
}

/// The joints are in their slots already, in their order.
void put_line(Runtime& runtime, const SavedGame::SavedLine& saved) {
    Context& context = runtime.context;
    const bool held = saved.line.joint == 0;
    Line& line = held ? context.lines.add({}) : *context.lines.find(context.joints[saved.line.joint - 1].line);
    const LineId id = line.id;
    line = saved.line;
    line.id = id;
    line.actor = context.actor(line.actor.part);
    line.over_count = static_cast<std::uint32_t>(saved.over.size());
    line.route.count = static_cast<std::uint32_t>(saved.nodes.size());
    std::ranges::copy(saved.over, line.over.begin());
    std::ranges::copy(saved.nodes, line.route.storage.begin());
    held ? runtime.lines.put_back(
               {.actor = line.actor, .line = id, .hanging = saved.grip.hanging, .velocity = saved.grip.velocity})
         : send_bends(context, line);
}

/// False if the back end had no room for a cluster.
bool put_in(Runtime& runtime, const SavedGame& game) {
    Context& context = runtime.context;
    for (const SavedGame::Home& home : game.homes) {
        context.find(home.part)->home = home.pose;
    }
    for (const SavedGame::Seat& seat : game.seats) {
        runtime.abilities.give(context.character(seat.body)->player, seat.ability);
    }
    for (const SavedGame::TakenPickup& taken : game.pickups) {
        runtime.abilities.take_away(taken.pickup, taken.absence);
    }
    for (LinkRecord link : game.links) {
        if (link.joint != 0) {
            const LinkRecord made = add_joint(context, game.joints[link.joint - 1]);
            link.joint = made.joint;
            link.rigid = made.rigid;
        }
        context.links.push(link);
    }
    runtime.power.set_thrusting(game.thrusting);
    bool whole = true;
    for (const SavedGame::Cluster& cluster : game.clusters) {
        whole = assemble(context, cluster.members, cluster.frame) && whole;
    }
    find_contraptions(context);
    for (const SavedGame::SavedLine& saved : game.lines) {
        put_line(runtime, saved);
    }
    for (const SavedGame::SavedWeb& saved : game.webs) {
        runtime.webs.put_back(saved.web, saved.blanket, saved.ties);
    }
    return whole;
}

}  // namespace

std::string Mechanics::save_game(const PartNames& names, std::vector<std::byte>& bytes) const {
    SavedGame game = take(*impl_);
    SaveFile file(saved_game_tag, saved_game_version);
    transfer(file, game, names);
    if (file.problem().empty()) {
        bytes = file.finish();
    }
    return file.problem();
}

std::string Mechanics::load_game(const PartNames& names, std::span<const std::byte> bytes) {
    SavedGame game;
    SaveFile file(saved_game_tag, saved_game_version, bytes);
    transfer(file, game, names);
    if (file.problem().empty()) {
        Checker(*impl_, names, file).check(game);
    }
    if (!file.problem().empty()) {
        return file.problem();
    }
    clear(*impl_);
    return put_in(*impl_, game) ? "" : "the physics has no room for one of its clusters, whose parts stay apart";
}

}  // namespace spinneret
