// A restore builds the world anew. All is where it was and moves as it did, but Bullet's contacts and its order of
// solving are lost, so what follows is near to what followed before, and not the same.
#include "physics/bullet/simulation.hpp"

namespace spinneret {

using namespace bullet;

namespace {

struct Motion {
    std::array<Vec3, 3> basis;
    Vec3 origin, velocity, spin;
    std::int32_t activation = 0;
    float still_for = 0;
};

void save_motion(SnapshotWriter& out, const btRigidBody& body) {
    const btMatrix3x3& basis = body.getWorldTransform().getBasis();
    const Motion motion{{from_bullet(basis[0]), from_bullet(basis[1]), from_bullet(basis[2])},
                        from_bullet(body.getCenterOfMassPosition()),
                        from_bullet(body.getLinearVelocity()),
                        from_bullet(body.getAngularVelocity()),
                        body.getActivationState(),
                        static_cast<float>(body.getDeactivationTime())};
    out.value(motion);
}

template <class T>
T read(SnapshotReader& in) {
    T item;
    in.value(item);
    return item;
}

void restore_motion(SnapshotReader& in, const BulletPhysics::Impl& adapter, btRigidBody& body) {
    const auto motion = read<Motion>(in);
    if (in.failed()) {
        return;
    }
    body.setLinearVelocity(to_bullet(motion.velocity));
    body.setAngularVelocity(to_bullet(motion.spin));
    const btMatrix3x3 basis(to_bullet(motion.basis[0]), to_bullet(motion.basis[1]), to_bullet(motion.basis[2]));
    adapter.place(body, btTransform(basis, to_bullet(motion.origin)));
    body.forceActivationState(motion.activation);
    body.setDeactivationTime(motion.still_for);
}

void write_count(SnapshotWriter& out, std::size_t size) {
    const auto count = static_cast<std::uint32_t>(size);
    out.value(count);
}

/// Calls `read_item` with each index of a counted list, until the bytes run out.
template <class Read>
void read_list(SnapshotReader& in, Read read_item) {
    const auto count = read<std::uint32_t>(in);
    for (std::uint32_t i = 0; i < count && !in.failed(); ++i) {
        read_item(i);
    }
}

}  // namespace

void BulletSimulation::save(SnapshotWriter& out) const {
    write_count(out, bodies_.size());
    for (const auto& [part, body] : bodies_) {
        out.value(part);
        out.value(body.record);
        save_motion(out, *body.rigid);
    }
    write_count(out, adapter_.clusters.size());
    for (const auto& cluster : adapter_.clusters) {
        const Flag anchored = cluster->anchored;
        out.value(anchored);
        write_count(out, cluster->members.size());
        out.values(std::span(cluster->members));
        save_motion(out, *cluster->body);
    }
    write_count(out, adapter_.ropes.size());
    for (const BulletPhysics::Impl::Rope& rope : adapter_.ropes) {
        out.value(rope.tie);
    }
    adapter_.joint_solver.set.save(out);
    write_count(out, characters_.size());
    for (const auto& [part, character] : characters_) {
        out.value(part);
        out.value(character);
    }
}

bool BulletSimulation::restore(SnapshotReader& in) {
    clear();
    read_list(in, [&](std::uint32_t /*index*/) {
        const auto part = read<PartId>(in);
        const auto record = read<BodyRecord>(in);
        if (in.failed()) {
            return;
        }
        // Apart from the others: made at one spot, every body would be paired with every other.
        SnapshotReader ahead = in;
        create_body(part, record, {read<Motion>(ahead).origin});
        join_to_parent(part);
        restore_motion(in, adapter_, *bodies_.at(part).rigid);
    });
    read_list(in, [&](std::uint32_t /*index*/) {
        const auto anchored = read<Flag>(in);
        std::vector<Member> members;
        read_list(in, [&](std::uint32_t /*index*/) { members.push_back(read<Member>(in)); });
        SnapshotReader ahead = in;
        if (!in.failed() && adapter_.join(members, {read<Motion>(ahead).origin}, anchored)) {
            restore_motion(in, adapter_, *adapter_.clusters.back()->body);
        } else {
            in.fail();
        }
    });
    read_list(in, [&](std::uint32_t slot) { adapter_.tie(slot, read<Tie>(in)); });
    adapter_.joint_solver.set.restore(in);
    adapter_.keep_relay();
    read_list(in, [&](std::uint32_t /*index*/) {
        const auto part = read<PartId>(in);
        characters_[part] = read<Character>(in);
    });
    return !in.failed();
}

}  // namespace spinneret
