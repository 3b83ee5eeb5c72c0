// Saving, restoring and hashing the state of all the mechanics.
#include "runtime/runtime.hpp"

namespace spinneret {
namespace {

/// What a snapshot needs of the mechanics that it is restored into.
struct Header {
    std::uint32_t types = 0;
    std::array<std::uint32_t, 8> limits{};
};

Header header_of(const Runtime& runtime) {
    const Limits& limits = runtime.limits;
    return {static_cast<std::uint32_t>(runtime.context.types.size()),
            {limits.players, limits.characters, limits.parts, limits.links, limits.pickups, limits.webs, limits.joints,
             limits.lines}};
}

bool is_valid(Runtime& runtime) {
    bool valid = runtime.held_buttons.full() && runtime.context.is_valid();
    runtime.for_mechanics([&](const auto& mechanic) { valid = valid && mechanic.is_valid(); });
    return valid;
}

/// Whether the parts of a restored registry are of another world. `before` has the ids that it had, in order.
bool are_foreign(const Registry& registry, const Table<PartId>& before) {
    const PartId* had = before.begin();
    bool any_here = false, any_gone = false;
    for (const PartRecord& part : registry.parts) {
        had = std::find_if(had, before.end(), [&](PartId id) { return id >= part.id; });
        if (part.kind == PartKind::surface) {
            continue;
        }
        const bool here = (had != before.end() && *had == part.id) || registry.queries.pose(part.id);
        if (!here && !registry.past.has(part.id)) {
            return true;
        }
        (here ? any_here : any_gone) = true;
    }
    return any_gone && !any_here;
}

void remember_lost(Registry& registry, const Table<PartId>& before) {
    const PartRecord* kept = registry.parts.begin();
    for (const PartId id : before) {
        kept = std::find_if(kept, std::as_const(registry.parts).end(),
                            [&](const PartRecord& part) { return part.id >= id; });
        if (kept == registry.parts.end() || kept->id != id) {
            registry.past.add(id);
        }
    }
}

void back_up(Runtime& runtime) {
    for (bool fits = false; !fits;) {
        SnapshotWriter out(runtime.backup);
        runtime.archive(out);
        fits = out.size() <= runtime.backup.size();
        runtime.backup.resize(std::max(out.size(), runtime.backup.size()));
    }
}

}  // namespace

std::size_t Mechanics::save(std::span<std::byte> buffer) const {
    return write_sealed(buffer, [&](SnapshotWriter& out) {
        const Header header = header_of(*impl_);
        out.value(header);
        impl_->archive(out);
    });
}

Status Mechanics::restore(std::span<const std::byte> snapshot) {
    Runtime& runtime = *impl_;
    SnapshotReader in = read_sealed(snapshot);
    Header header;
    in.value(header);
    const Header own = header_of(runtime);
    if (in.failed() || header.types > own.types || header.limits != own.limits) {
        return Status::invalid;
    }
    back_up(runtime);
    Context& context = runtime.context;
    Table<PartId>& had = context.scratch.stack;
    had.resize(context.parts.size());
    std::ranges::transform(context.parts, had.begin(), &PartRecord::id);
    runtime.archive(in);
    if (!in.failed() && in.rest().empty() && is_valid(runtime) && !are_foreign(context, had)) {
        remember_lost(context, had);
        return Status::ok;
    }
    SnapshotReader before(runtime.backup);
    runtime.archive(before);
    return Status::invalid;
}

std::uint64_t Mechanics::hash() const {
    Hasher hasher;
    impl_->archive(hasher);
    return hasher.result();
}

}  // namespace spinneret
