#include "structure/loads.hpp"

#include <tuple>

#include "base/sort.hpp"
#include "structure/clusters.hpp"
#include "structure/lines.hpp"

namespace spinneret {
namespace {

constexpr std::size_t most_contacts = 1024;  ///< Of one body.
constexpr std::size_t most_burdens = 64;
constexpr std::size_t most_loops = 4096;
/// Things this near each other touch, m.
constexpr float touching = 0.012f;
/// Anything sharper is a sudden stop, m/s^2.
constexpr float gentle = 30;
/// A sudden stop counts as taking this long, s.
constexpr float stopping_time = 1.0f / 60;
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
    : structure_(structure),
      before_(room(structure, limits.parts)),
      welds_(room(structure, limits.links)),
      moving_joints_(structure.joints.capacity()),
      known_(before_.capacity()),
      known_touches_(room(structure, 8 * most_contacts)),
      pieces_(before_.capacity()),
      pressure_(before_.capacity() + 1),
      edges_(structure.joints.capacity()),
      contacts_(room(structure, most_contacts)),
      touches_(4 * contacts_.capacity()),
      burdens_(most_burdens),
      statics_(before_.capacity(), room(structure, limits.links + most_contacts + 1), room(structure, most_loops)) {
    members_.reserve(before_.capacity());
}

PartId Loads::body_of(PartId part) const {
    const PartRecord* record = structure_.find(part);
    return record != nullptr && record->kind == PartKind::weaveable ? record->leader : part;
}

std::uint32_t Loads::piece_of(PartId part) const {
    return body_of(part) == cluster_ ? pieces_[structure_.find(part) - structure_.parts.begin()] : Statics::ground;
}

bool Loads::note_velocities(PartId cluster) {
    constexpr float fastest = 60, tallest_pile = 4;
    Box around = empty_box;
    structure_.for_members(cluster, [&](const PartRecord& member) {
        around = grown(around, transformed(structure_.bodies.bounds(member.id), structure_.pose(member.id)));
    });
    around = padded(grown(around, around.max + up * tallest_pile), fastest * structure_.dt);
    PartId last;
    bool still = true;

    for (const PartId part : structure_.near(around, Filter())) {
        const PartId body = body_of(part);
        if (std::exchange(last, body) == body) {
            continue;
        }
        Velocity* place = std::ranges::lower_bound(before_, body, {}, &Velocity::body);
        if (place == before_.end() || place->body != body) {
            const BodyState state = structure_.bodies.body(body);
            place = before_.insert(place, {body, state.velocity, state.spin});
        }
        still = still && place != nullptr && place->velocity == Vec3{} && place->spin == Vec3{};
    }
    return still;
}

void Loads::start() {
    known_.clear();
    known_touches_.clear();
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

Loads::Motion Loads::motion_of(PartId part) {
    Motion motion{structure_.bodies.body(part)};
    const float dt = structure_.dt;
    if (const Velocity* was = std::ranges::lower_bound(before_, body_of(part), {}, &Velocity::body);
        was != before_.end() && was->body == body_of(part)) {
        motion.acceleration = (motion.velocity - was->velocity) / dt;
        motion.turning = (motion.spin - was->spin) / dt;
    }
    const bool sudden = length(motion.acceleration) > gentle;
    sudden_ = sudden_ || sudden;
    motion.margin = touching + (sudden ? length(motion.velocity) * dt : 0);
    // Short ticks are averaged afterwards.
    const float sharpness = sudden ? std::max(1.0f, dt / stopping_time) : 1;
    motion.acceleration = motion.acceleration * sharpness;
    motion.turning = motion.turning * sharpness;
    return motion;
}

std::span<Touch> Loads::find_touches(PartId body, float margin) {
    if (known_.full() || known_touches_.capacity() - known_touches_.size() < most_contacts) {
        known_.clear();
        known_touches_.clear();
    }
    Known* known = std::ranges::lower_bound(known_, body, {}, &Known::body);
    if (known == known_.end() || known->body != body) {
        const auto first = static_cast<std::uint32_t>(known_touches_.size());
        ask_for_touches(body, margin);
        known_.insert(known, {body, first, static_cast<std::uint32_t>(known_touches_.size()) - first});
    }
    Touch* const first = touches_.end();
    for (const Touch& touch : std::span(known_touches_.begin() + known->first, known->count)) {
        touches_.push(touch);
    }
    return {first, touches_.end()};
}

void Loads::ask_for_touches(PartId body, float margin) {
    contacts_.resize(structure_.joiner->find_contacts(body, margin, contacts_.room()));
    sort_by(contacts_, [](const PartContact& c) {
        return std::tuple(c.part, c.other, c.point.x, c.point.y, c.point.z, c.normal.x, c.normal.y, c.normal.z);
    });
    for (const PartContact& contact : contacts_) {
        // One who stands weighs on the ground that the host names, and holds nothing up.
        if (body_of(contact.part) == body &&
            (!structure_.is_character(contact.other) || structure_.dynamic(contact.other))) {
            known_touches_.push({contact, perpendicular(contact.normal)});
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

void Loads::add_members(const Motion& motion) {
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
        const PartId body = body_of(touch.other);
        const bool known = body == cluster_ || std::ranges::count(burdens_, body, &Burden::body) > 0;
        if (!known && structure_.dynamic(body) && structure_.mount(body) < Mount::welded) {
            burdens_.push({body});
        }
    };
    burdens_.clear();
    for (const Touch& touch : touches) {
        touch.normal.y < from_below ? consider(touch) : void();
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows inside the loop.
    for (std::size_t i = 0; i < burdens_.size(); ++i) {
        Burden& burden = burdens_[i];
        burden.motion = motion_of(burden.body);
        burden.first = touches_.size();
        const std::span<const Touch> own = find_touches(burden.body, burden.motion.margin);
        burden.count = own.size();
        for (const Touch& touch : own) {
            touch.normal.y < -from_below ? consider(touch) : void();
        }
    }
    sort_by(burdens_, [](const Burden& burden) { return std::pair(-burden.motion.center.y, burden.body); });
}

/// Those above it have been done, and have put their loads on it.
void Loads::pass_down(Burden& burden) {
    const Motion& motion = burden.motion;
    const Vec3 moment = Inertia(structure_, burden.body).moment_for(motion.turning);
    add(burden.load, {}, {(motion.gravity - motion.acceleration) * motion.mass, -moment});
    for_outer_loads(burden.body, [&](PartId /*part*/, Vec3 at, const LinkLoad& load) {
        add(burden.load, at - motion.center, load);
    });

    const std::span<Touch> touches(touches_.begin() + burden.first, burden.count);
    const auto burden_of = [&](const Touch& touch) {
        return std::ranges::find(burdens_, body_of(touch.other), &Burden::body);
    };
    for (Touch& touch : touches) {
        touch.stiffness = burden_of(touch) < &burden ? 0 : 1;
    }
    forces_.share(touches, motion.center, opposite(burden.load));
    for (const Touch& touch : touches) {
        if (body_of(touch.other) == cluster_) {
            push(touch.other, touch.point, {-touch.force});
        } else if (Burden* below = burden_of(touch); below != burdens_.end()) {
            add(below->load, touch.point - below->motion.center, {-touch.force});
        }
    }
}

/// For a cluster that is not fixed in place: its supports take what they can, and the rest is taken for
/// a force that acts on all its mass alike.
void Loads::balance(std::span<Touch> supports, const Motion& motion) {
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
    cluster_ = cluster;
    sudden_ = false;
    total_ = {};
    touches_.clear();
    const Motion motion = motion_of(cluster);
    origin_ = motion.center;
    add_members(motion);
    const bool grounded = add_links() || motion.mass == 0;
    for_outer_loads(cluster, [&](PartId part, Vec3 at, const LinkLoad& load) { push(part, at, load); });

    const std::span<Touch> touches = find_touches(cluster, motion.margin);
    find_burdens(touches);
    for (Burden& burden : burdens_) {
        pass_down(burden);
    }

    const auto is_burden = [&](const Touch& touch) {
        return std::ranges::count(burdens_, body_of(touch.other), &Burden::body) > 0;
    };
    const std::span<Touch> supports(touches.begin(), std::remove_if(touches.begin(), touches.end(), is_burden));
    if (!grounded) {
        balance(supports, motion);
    }
    for (const Touch& touch : grounded ? supports : std::span<Touch>()) {
        statics_.prop(piece_of(touch.part), touch.point - origin_, touch.normal);
    }
    statics_.solve();
    return sudden_;
}

}  // namespace spinneret
