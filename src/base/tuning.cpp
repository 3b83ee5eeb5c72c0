#include "spinneret/tuning.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <type_traits>

namespace spinneret {
namespace {

template <class T>
constexpr Tunable::Kind kind_of = std::is_same_v<T, bool>  ? Tunable::Kind::flag
                                  : std::is_same_v<T, int> ? Tunable::Kind::integer
                                                           : Tunable::Kind::number;

#define SPINNERET_DESCRIBE(group, type, name, initial, least, most, unit, meaning) \
    Tunable{#group,        #name, unit, meaning,                                   \
            kind_of<type>, least, most, offsetof(Tuning, group) + offsetof(decltype(Tuning::group), name)},

// clang-format off
constexpr std::array all{
    SPINNERET_CHARACTER_TUNABLES(SPINNERET_DESCRIBE)
    SPINNERET_WEAVE_TUNABLES(SPINNERET_DESCRIBE)
    SPINNERET_CLAW_TUNABLES(SPINNERET_DESCRIBE)
    SPINNERET_WEB_TUNABLES(SPINNERET_DESCRIBE)
    SPINNERET_TAKEDOWN_TUNABLES(SPINNERET_DESCRIBE)
    SPINNERET_LINE_TUNABLES(SPINNERET_DESCRIBE)
};
// clang-format on

template <class T>
double read(const Tuning& tuning, std::size_t offset) {
    T value{};
    std::memcpy(&value, reinterpret_cast<const char*>(&tuning) + offset, sizeof value);
    return static_cast<double>(value);
}

template <class T>
void write(Tuning& tuning, std::size_t offset, double number) {
    const auto value = static_cast<T>(number);
    std::memcpy(reinterpret_cast<char*>(&tuning) + offset, &value, sizeof value);
}

}  // namespace

double Tunable::get(const Tuning& tuning) const {
    switch (kind) {
        case Kind::flag: return read<bool>(tuning, offset);
        case Kind::integer: return read<int>(tuning, offset);
        default: return read<float>(tuning, offset);
    }
}

bool Tunable::set(Tuning& tuning, double value) const {
    if (!(std::abs(value) < 1e9)) {
        return false;
    }
    // The bounds are floats, so that 0.1 in a file is the bound 0.1.
    const double stored = static_cast<float>(value);
    if (stored < least || stored > most || (kind != Kind::number && value != std::floor(value))) {
        return false;
    }
    switch (kind) {
        case Kind::flag: write<bool>(tuning, offset, value); break;
        case Kind::integer: write<int>(tuning, offset, value); break;
        default: write<float>(tuning, offset, value);
    }
    return true;
}

std::span<const Tunable> tunables() { return all; }

const Tunable* find_tunable(std::string_view group, std::string_view name) {
    const auto found = std::ranges::find_if(all, [&](const Tunable& t) { return t.group == group && t.name == name; });
    return found != all.end() ? &*found : nullptr;
}

Tuning clamped(Tuning tuning) {
    for (const Tunable& tunable : all) {
        const double value = tunable.get(tuning);
        tunable.set(tuning, std::isnan(value) ? tunable.get(Tuning{}) : std::clamp(value, tunable.least, tunable.most));
    }
    return tuning;
}

}  // namespace spinneret
