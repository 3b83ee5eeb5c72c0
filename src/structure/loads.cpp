#include "structure/loads.hpp"

#include "base/sort.hpp"
#include "structure/clusters.hpp"
#include "structure/lines.hpp"

namespace spinneret {
namespace {

constexpr std::size_t most_burdens = 64;
constexpr std::size_t most_loops = 4096;
/// A contact whose normal has more than this upward is from below.
constexpr float from_below = 0.3f;

void add(LinkLoad& sum, Vec3 arm, const LinkLoad& load) {
    sum.force += load.force;
    sum.moment += load.moment + cross(arm, load.force);
}

LinkLoad opposite(const LinkLoad& load) { return {-load.force, -load.moment}; }

std::size_t room(const Structure& structure, std::size_t size) { return structure.has_joints() ? size : 0; }

}  // namespace

Loads::Loads(const Structure& structure, const Limits& limits)
    : neighbours(structure, limits),
      structure_(structure),
      welds_(room(structure, limits.links)),
      moving_joints_(structure.joints.capacity()),
      pieces_(room(structure, limits.parts)),
      pressure_(pieces_.size() + 1),
      edges_(structure.joints.capacity()),
      supports_(room(structure, most_contacts)),
      burdens_(most_burdens),
      statics_(pieces_.size(), room(structure, limits.links + most_contacts + 1), room(structure, most_loops)) {
    members_.reserve(pieces_.size());
}

std::uint32_t Loads::piece_of(PartId part) const {
    return body_of(part) == cluster_ ? pieces_[structure_.find(part) - structure_.parts.begin()] : Statics::ground;
}

void Loads::start() {
    neighbours.forget();
    welds_.clear();
    moving_joints_.clear();
    for (std::uint32_t i = 0; i < structure_.links.size(); ++i) {
        const LinkRecord& link = structure_.links[i];
        if (link.joint == 0 || structure_.joints[link.joint - 1].joint.settings.kind == JointKind::weld) {
            welds_.push({body_of(structure_.weaveable_end(link.a, link.b)), i});
        }
    }
    sort_by(welds_);
    for (std::uint32_t slot = 0; slot < structure_.joints.size(); ++slot) {
        if (structure_.joints[slot].joint.settings.kind != JointKind::weld && !structure_.joints[slot].line) {
            moving_joints_.push(slot);
        }
    }
}

template <class Visit>
void Loads::for_outer_loads(PartId body, Visit visit) const {
    for (const CharacterRecord& character : structure_.characters) {
        const CharacterState& state = character.state;
        if (character.placed && !character.down && state.ground && body_of(state.ground) == body) {
            const CharacterTuning& tuning = structure_.tuning_of(character.body).character;
            const float mass = tuning.mass * state.height / tuning.height;
            visit(state.ground, state.feet, LinkLoad{structure_.joiner->part_body(state.ground).gravity * mass});
        }
    }
    for (const std::uint32_t slot : moving_joints_) {
        const PartJoint& joint = structure_.joints[slot].joint;
        const bool second = joint.b && body_of(joint.b) == body;
        if (second != (body_of(joint.a) == body)) {
            const LinkLoad load = structure_.joiner->joint_load(slot);
            visit(second ? joint.b : joint.a, structure_.pose(joint.b) * joint.on_b.position,
                  second ? load : opposite(load));
        }
    }
    // The pull of a held line on a body that gives way is in that body's change of velocity already.
    const bool gives_way = structure_.dynamic(body) && structure_.mount(body) < Mount::welded;
    for (const Line& line : structure_.lines) {
        for (std::size_t i = 0; line.tension > 0 && (line.joint != 0 || !gives_way) && i < line.route.count; ++i) {
            if (const RouteNode& node = line.route.storage[i]; node.part && body_of(node.part) == body) {
                visit(node.part, node.at, LinkLoad{pull_at(line.route, i) * line.tension});
            }
        }
    }
}

bool Loads::has_outer_loads(PartId cluster) const {
    bool any = std::ranges::any_of(structure_.lines, [](const Line& line) { return line.tension > 0; }) ||
               std::ranges::any_of(structure_.characters, [&](const CharacterRecord& character) {
                   return !character.down && structure_.dynamic(character.state.ground);
               });
    for_outer_loads(cluster, [&](PartId /*part*/, Vec3 /*at*/, const LinkLoad& /*load*/) { any = true; });
    return any;
}

void Loads::push(PartId part, Vec3 at, const LinkLoad& load) {
    const std::uint32_t piece = piece_of(part);
    statics_.push(piece, at - origin_, load);
    pressure_[piece] += length(load.force);
    add(total_, at - origin_, load);
}

void Loads::add_members(const Neighbour& motion) {
    std::uint32_t count = 0;
    members_.clear();
    structure_.for_members(cluster_, [&](const PartRecord& member) {
        const BodyState own = structure_.joiner->part_body(member.id);
        const Placed placed = structure_.place(member.id);
        members_.push_back({own, placed, {placed, own.mass}});
        pieces_[&member - structure_.parts.begin()] = own.mass > 0 ? ++count : Statics::ground;
    });
    statics_.start(count);
    std::fill_n(pressure_.begin(), count + 1, 0);
    for (const auto& [own, placed, inertia] : members_) {
        const Vec3 arm = own.center - motion.center;
        const Vec3 acceleration =
            motion.acceleration + cross(motion.turning, arm) + cross(motion.spin, cross(motion.spin, arm));
        push(placed.id, own.center, {(own.gravity - acceleration) * own.mass, -inertia.moment_for(motion.turning)});
    }
}

bool Loads::add_links() {
    bool grounded = false;
    for (const auto* weld = std::lower_bound(welds_.begin(), welds_.end(), std::pair(cluster_, 0U));
         weld != welds_.end() && weld->first == cluster_; ++weld) {
        const LinkRecord& link = structure_.links[weld->second];
        const PartJoint* joint = link.joint != 0 ? &structure_.joints[link.joint - 1].joint : nullptr;
        const Vec3 at = joint != nullptr && joint->b ? structure_.pose(joint->b) * joint->on_b.position
                                                     : meeting_point(structure_, link);
        const std::uint32_t a = piece_of(link.a), b = piece_of(link.b);
        const std::size_t edge = statics_.link(a, b, at - origin_);
        grounded = grounded || a == Statics::ground || b == Statics::ground;
        if (link.joint != 0) {
            edges_[link.joint - 1] = edge;
        }
    }
    return grounded;
}

void Loads::find_burdens(std::span<const Touch> touches) {
    const auto consider = [&](const Touch& touch) {
        if (Neighbour& body = neighbours.other(touch); body.gives_way && !body.burden && body.id != cluster_) {
            body.burden = burdens_.push(&body) != nullptr;
            body.load = {};
        }
    };
    for (const Touch& touch : touches) {
        touch.normal.y < from_below ? consider(touch) : void();
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows inside the loop.
    for (std::size_t i = 0; i < burdens_.size(); ++i) {
        for (const Touch& touch : neighbours.touches_of(*burdens_[i])) {
            touch.normal.y < -from_below ? consider(touch) : void();
        }
    }
    sort_by(burdens_, [](const Neighbour* burden) { return std::pair(-burden->center.y, burden->id); });
}

LinkLoad Loads::own_load(const Neighbour& body) const {
    LinkLoad sum{(body.gravity - body.acceleration) * body.mass,
                 -Inertia(structure_, body.id).moment_for(body.turning)};
    for_outer_loads(body.id, [&](PartId /*part*/, Vec3 at, const LinkLoad& load) { add(sum, at - body.center, load); });
    return sum;
}

/// Those above it have been done, and have put their loads on it.
void Loads::pass_down(Neighbour& burden) {
    add(burden.load, {}, burden.own_load ? *burden.own_load : burden.own_load.emplace(own_load(burden)));
    const std::span<Touch> touches = neighbours.touches_of(burden);
    Hasher hasher;
    hasher.value(burden.load);
    for (Touch& touch : touches) {
        touch.stiffness = neighbours.other(touch).passed_down ? 0 : 1;
        hasher.value(touch.stiffness);
    }
    // It often bears on the next cluster just as on the last.
    if (std::exchange(burden.shared, hasher.result()) != hasher.result()) {
        forces_.share(touches, burden.center, opposite(burden.load));
    }
    for (const Touch& touch : touches) {
        if (touch.force == Vec3{}) {
            continue;
        }
        if (Neighbour& below = neighbours.other(touch); below.id == cluster_) {
            push(touch.other, touch.point, {-touch.force});
        } else if (below.burden) {
            add(below.load, touch.point - below.center, {-touch.force});
        }
    }
    burden.passed_down = true;
}

/// For a cluster that is not fixed in place: its supports take what they can, and the rest is taken for
/// a force that acts on all its mass alike.
void Loads::balance(std::span<Touch> supports, const Neighbour& motion) {
    // Ground gives a little, so a part that lies on it bears its own load.
    // The touches are in order of part.
    for_runs(supports, &Touch::part, [&](std::span<Touch> sharers) {
        const float stiffness = (pressure_[piece_of(sharers[0].part)] + 0.01f) / static_cast<float>(sharers.size());
        for (Touch& touch : sharers) {
            touch.stiffness = stiffness;
        }
    });
    forces_.share(supports, origin_, opposite(total_));
    for (const Touch& touch : supports) {
        push(touch.part, touch.point, {touch.force});
    }
    Inertia whole;
    for (const Piece& piece : members_) {
        whole.add(piece.inertia, piece.own.center - origin_, piece.own.mass);
    }
    const Vec3 acceleration = total_.force / motion.mass, turning = whole.turning_by(total_.moment);
    for (const auto& [own, placed, inertia] : members_) {
        push(placed.id, own.center,
             opposite({(acceleration + cross(turning, own.center - origin_)) * own.mass, inertia.moment_for(turning)}));
    }
    statics_.link(Statics::ground, piece_of(cluster_), {});
}

bool Loads::analyse(PartId cluster) {
    neighbours.make_room();
    Neighbour& own = neighbours.find(cluster);
    cluster_ = cluster;
    origin_ = own.center;
    total_ = {};
    add_members(own);
    const bool grounded = add_links() || own.mass == 0;
    for_outer_loads(cluster, [&](PartId part, Vec3 at, const LinkLoad& load) { push(part, at, load); });

    const std::span<const Touch> touches = neighbours.touches_of(own);
    find_burdens(touches);
    for (Neighbour* burden : burdens_) {
        pass_down(*burden);
    }
    supports_.clear();
    for (const Touch& touch : touches) {
        if (neighbours.other(touch).burden) {
            continue;
        }
        grounded ? statics_.prop(piece_of(touch.part), touch.point - origin_, touch.normal)
                 : void(supports_.push(touch));
    }
    if (!grounded) {
        balance(supports_, own);
    }
    statics_.solve();

    bool sudden = own.sudden;
    for (Neighbour* burden : burdens_) {
        sudden = sudden || burden->sudden;
        burden->burden = burden->passed_down = false;
    }
    burdens_.clear();
    return sudden;
}

}  // namespace spinneret
