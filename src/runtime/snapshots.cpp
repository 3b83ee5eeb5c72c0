// Saving, restoring and hashing the state of all the mechanics.
#include "runtime/runtime.hpp"

namespace spinneret {
namespace {

/// Comes first in a snapshot, so that one that does not fit is refused before anything changes.
struct Header {
    std::uint32_t size = 0, types = 0;
    std::array<std::uint32_t, 6> limits{};
};

Header header_of(const Runtime& runtime) {
    const Limits& limits = runtime.limits;
    return {0,
            static_cast<std::uint32_t>(runtime.context.types.size()),
            {limits.players, limits.characters, limits.parts, limits.links, limits.pickups, limits.webs}};
}

template <class Archive>
void archive_all(Runtime& runtime, Archive& archive) {
    runtime.context.archive(archive);
    runtime.for_mechanics([&](auto& mechanic) { mechanic.archive(archive); });
}

}  // namespace

std::size_t Mechanics::save(std::span<std::byte> buffer) const {
    Header header = header_of(*impl_);
    SnapshotWriter out(buffer);
    out.skip(sizeof header);
    archive_all(*impl_, out);
    header.size = static_cast<std::uint32_t>(out.size());
    SnapshotWriter(buffer).value(header);
    return out.size();
}

Status Mechanics::restore(std::span<const std::byte> snapshot) {
    SnapshotReader in(snapshot);
    Header header;
    in.value(header);
    const Header own = header_of(*impl_);
    if (in.failed() || header.size > snapshot.size() || header.types > own.types || header.limits != own.limits) {
        return Status::invalid;
    }
    archive_all(*impl_, in);
    return in.failed() ? Status::invalid : Status::ok;
}

std::uint64_t Mechanics::hash() const {
    Hasher hasher;
    archive_all(*impl_, hasher);
    return hasher.result();
}

}  // namespace spinneret
