// The fields of a saved game, in order. A change here needs a new version, and must still read the old ones.
#include "runtime/saved_game.hpp"

namespace spinneret {
namespace {

class Format {
public:
    Format(SaveFile& file, const PartNames& names) : file_(file), names_(names) {}

    void game(SavedGame& game) {
        file_.list(game.homes, [&](SavedGame::Home& home) { placed(home.part, home.pose); });
        file_.list(game.clusters, [&](SavedGame::Cluster& cluster) {
            file_(cluster.frame);
            file_.list(cluster.members, [&](Member& member) { placed(member.part, member.local); });
        });
        file_.list(game.links, [&](LinkRecord& link) {
            part(link.a);
            part(link.b);
            file_(link.point_a, link.point_b, link.undoable, link.joint);
            actor(link.maker);
        });
        file_.list(game.joints, [&](JointRecord& record) { joint(record); });
        file_.list(game.thrusting, [&](PartId& id) { part(id); });
        file_.list(game.seats, [&](SavedGame::Seat& seat) {
            part(seat.body);
            file_(seat.ability.value);
        });
        file_.list(game.pickups, [&](SavedGame::TakenPickup& taken) {
            part(taken.pickup);
            file_(taken.absence);
        });
        file_.list(game.webs, [&](SavedGame::SavedWeb& saved) {
            web(saved.web);
            blanket(saved.blanket);
            file_.list(saved.ties, [&](Tie& tie) {
                part(tie.a.part);
                part(tie.b.part);
                file_(tie.a.local, tie.b.local, tie.length);
            });
        });
        if (file_.version() >= 2) {
            file_.list(game.lines, [&](SavedGame::SavedLine& saved) { line(saved); });
        }
    }

private:
    /// Who did something is null if it has no name, or no longer exists.
    std::string actor(PartId& id) {
        std::string name = id && !file_.is_reading() ? names_.name(id) : "";
        file_(name);
        if (file_.is_reading()) {
            id = name.empty() ? PartId{} : names_.find(name);
        }
        return name;
    }

    void part(PartId& id) {
        const std::string name = actor(id);
        if (name.empty() && id) {
            file_.require(false, "part " + std::to_string(id.value) + " has no name");
        } else if (!name.empty() && !id) {
            file_.require(false, "it has \"" + name + "\", which is not in this world");
        } else if (id && !file_.is_reading() && names_.find(name) != id) {
            file_.require(false, "more than one part is called \"" + name + "\"");
        }
    }

    void placed(PartId& id, Pose& pose) {
        part(id);
        file_(pose);
    }

    void joint(JointRecord& record) {
        PartJoint& joint = record.joint;
        JointSettings& settings = joint.settings;
        placed(joint.a, joint.on_a);
        placed(joint.b, joint.on_b);
        file_(settings.kind, settings.least, settings.most, settings.motor_speed, settings.motor_force,
              settings.spring_frequency, settings.spring_damping, settings.spring_rest, settings.strength,
              settings.motor_on, settings.collide);
        file_(record.running, record.frozen);
    }

    void line(SavedGame::SavedLine& saved) {
        Line& line = saved.line;
        actor(line.actor.part);
        file_(line.shot, line.joint, line.course, line.length, line.route.buried[0], line.route.buried[1]);
        file_(saved.grip.hanging, saved.grip.velocity);
        file_.list(saved.over, [&](Vec3& point) { file_(point); });
        file_.list(saved.nodes, [&](RouteNode& node) {
            part(node.part);
            file_(node.local, node.edge, node.out, node.at);
        });
        file_.require(line.course <= Line::Course::wrapping && line.length >= 0 &&
                      saved.over.size() <= line.over.size() && saved.nodes.size() >= 2 &&
                      saved.nodes.size() <= line.route.storage.size());
    }

    void web(Web& web) {
        float age = web.age.seconds();
        actor(web.shooter.part);
        part(web.target);
        placed(web.surface, web.backing);
        placed(web.carrier, web.frame);
        file_(web.id.value, web.prey, web.shot_from, web.front, web.depth, age, web.lifetime, web.pressing,
              web.struggled);
        web.age = {};
        web.age.add(age);
    }

    void blanket(Blanket& blanket) {
        placed(blanket.carrier, blanket.carried_frame);
        file_(blanket.frame, blanket.side, blanket.locked, blanket.age, blanket.still_time);
        file_.require(blanket.side >= 2 && blanket.side <= Blanket::max_side);
        for (BlanketJoint& joint : file_.problem().empty() ? blanket.joints() : std::span<BlanketJoint>()) {
            placed(joint.part, joint.place);
            file_(joint.pose, joint.rest, joint.landing, joint.ray_origin, joint.lag, joint.scanned);
            file_.require(joint.landing <= Landing::hanging);
        }
    }

    SaveFile& file_;
    const PartNames& names_;
};

}  // namespace

void transfer(SaveFile& file, SavedGame& game, const PartNames& names) { Format(file, names).game(game); }

}  // namespace spinneret
