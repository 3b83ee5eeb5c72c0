// Saving, restoring and hashing the state of all the mechanics.
#include "runtime/runtime.hpp"

namespace spinneret {
namespace {

/// What a snapshot needs of the mechanics that it is restored into.
struct Header {
    std::uint32_t types = 0;
    std::array<std::uint32_t, 6> limits{};
};

Header header_of(const Runtime& runtime) {
    const Limits& limits = runtime.limits;
    return {static_cast<std::uint32_t>(runtime.context.types.size()),
            {limits.players, limits.characters, limits.parts, limits.links, limits.pickups, limits.webs}};
}

bool is_valid(Runtime& runtime) {
    bool valid = runtime.held_buttons.full() && runtime.context.is_valid();
    runtime.for_mechanics([&](const auto& mechanic) { valid = valid && mechanic.is_valid(); });
    return valid;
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
    runtime.archive(in);
    if (!in.failed() && in.rest().empty() && is_valid(runtime)) {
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
