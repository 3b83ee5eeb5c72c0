// Tuning files, in TOML. All of these throw `InputError`.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "assets/game_tuning.hpp"

namespace spinneret {

class Field;

/// The values that one character has over the shared tuning.
struct OwnTuning {
    std::vector<std::pair<const Tunable*, double>> values;

    [[nodiscard]] Tuning over(Tuning shared) const;
};

/// `base`, with the values that the file gives.
GameTuning load_tuning(const std::filesystem::path& file, const GameTuning& base = {});
/// The same from text, as if it were the content of `file`.
GameTuning parse_tuning(std::string_view text, const std::filesystem::path& file, const GameTuning& base = {});
/// The same from a table of groups, such as a scene's "tuning".
GameTuning read_tuning(const Field& groups, GameTuning base);
/// The same from a character's "tuning".
OwnTuning read_own_tuning(const Field& groups);

/// What is set in vain, and what is used in its place; empty if nothing is.
std::string slip_in(const Tuning& tuning);

/// Chooses the values that a file sets. The others are in it as comments.
using TunableTest = std::function<bool(const GameTunable&)>;

/// Every tunable, under a comment with its meaning, unit and range. It reads back exactly.
std::string tuning_text(const GameTuning& tuning, const TunableTest& is_set = {});
/// Writes that text, atomically.
void save_tuning(const std::filesystem::path& file, const GameTuning& tuning, const TunableTest& is_set = {});

}  // namespace spinneret
