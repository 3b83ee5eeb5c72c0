// The container of a saved game: a tag, a version, and sealed fields of 32 bits each.
// Unlike a snapshot it is a file format. Only numbers and text go in, so that it depends on no struct's layout.
#pragma once

#include <bit>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "base/snapshot.hpp"
#include "spinneret/math.hpp"

namespace spinneret {

static_assert(std::endian::native == std::endian::little);

/// Reads or writes, so that a format is described once. After the first problem, a reader gives zeros.
class SaveFile {
public:
    /// For writing.
    SaveFile(std::string_view tag, std::uint32_t version) : tag_(tag), version_(version) {}
    /// For reading a version up to `newest`.
    SaveFile(std::string_view tag, std::uint32_t newest, std::span<const std::byte> bytes)
        : reading_(true), in_(bytes) {
        const std::span<const std::byte> found = in_.take(tag.size());
        require(std::string_view(reinterpret_cast<const char*>(found.data()), found.size()) == tag,
                "it is not a saved game");
        in_.value(version_);
        require(version_ <= newest, "it was saved by a later release, as version " + std::to_string(version_));
        const std::size_t size = in_.rest().size();
        in_ = read_sealed(in_.rest());
        require(!in_.failed() && version_ > 0 && size == sizeof(Seal) + in_.rest().size(),
                "it is cut short or damaged");
    }

    [[nodiscard]] bool is_reading() const { return reading_; }
    [[nodiscard]] std::uint32_t version() const { return version_; }
    /// The first one, or empty.
    [[nodiscard]] const std::string& problem() const { return problem_; }
    void require(bool holds, std::string_view problem = "it is damaged") {
        if (!holds && problem_.empty()) {
            problem_ = problem;
            in_.fail();
        }
    }

    template <class... Fields>
    void operator()(Fields&... fields) {
        (field(fields), ...);
    }
    /// Its length, and then each item by `transfer`.
    template <class T, class Transfer>
    void list(std::vector<T>& items, Transfer transfer) {
        const std::uint32_t count = length(items.size());
        for (std::uint32_t i = 0; i < count && problem_.empty(); ++i) {
            transfer(reading_ ? items.emplace_back() : items[i]);
        }
    }

    /// All that has been written.
    [[nodiscard]] std::vector<std::byte> finish() const {
        std::vector<std::byte> bytes(tag_.size() + sizeof version_ + sizeof(Seal) + body_.size());
        SnapshotWriter out(bytes);
        out.values(std::span(tag_));
        out.value(version_);
        write_sealed(out.rest(), [&](SnapshotWriter& sealed) { sealed.values(std::span(body_)); });
        return bytes;
    }

private:
    void bytes(void* data, std::size_t count) {
        if (!reading_) {
            body_.insert(body_.end(), static_cast<std::byte*>(data), static_cast<std::byte*>(data) + count);
        } else if (count > 0) {
            in_.bytes(data, count);
            require(!in_.failed());
        }
    }
    std::uint32_t length(std::size_t size) {
        auto count = static_cast<std::uint32_t>(size);
        field(count);
        require(!reading_ || count <= in_.rest().size());
        return problem_.empty() ? count : 0;
    }

    void field(std::uint32_t& number) { bytes(&number, sizeof number); }
    void field(Flag& flag) { field(flag.bits); }
    void field(float& number) {
        bytes(&number, sizeof number);
        require(std::isfinite(number), "a number in it is not finite");
    }
    void field(Vec2& v) { (*this)(v.x, v.y); }
    void field(Vec3& v) { (*this)(v.x, v.y, v.z); }
    void field(Pose& pose) {
        (*this)(pose.position, pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
    }
    void field(std::string& text) {
        text.resize(length(text.size()));
        bytes(text.data(), text.size());
    }
    template <class Enum>
    requires std::is_enum_v<Enum>
    void field(Enum& value) {
        auto number = static_cast<std::uint32_t>(value);
        field(number);
        value = static_cast<Enum>(number);
    }

    bool reading_ = false;
    SnapshotReader in_{{}};
    std::string_view tag_;
    std::uint32_t version_ = 0;
    std::vector<std::byte> body_;
    std::string problem_;
};

}  // namespace spinneret
