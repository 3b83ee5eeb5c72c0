#include "assets/tuning_file.hpp"

#include <algorithm>

#include "assets/document.hpp"
#include "assets/files.hpp"
#include "assets/limits.hpp"
#include "assets/output_file.hpp"
#include "base/tuning_rules.hpp"

namespace spinneret {
namespace {

Words group_names() {
    Words groups;
    for (const GameTunable& tunable : game_tunables()) {
        if (groups.empty() || groups.back() != tunable.group) {
            groups.push_back(tunable.group);
        }
    }
    return groups;
}

Words names_in(std::string_view group) {
    Words names;
    for (const GameTunable& tunable : game_tunables()) {
        if (tunable.group == group) {
            names.push_back(tunable.name);
        }
    }
    return names;
}

std::string range_of(const GameTunable& tunable) {
    return number_text(static_cast<float>(tunable.least)) + " to " + number_text(static_cast<float>(tunable.most)) +
           (tunable.unit.empty() ? "" : " ") + std::string(tunable.unit);
}

/// Says where a value belongs that was put outside its group.
void refuse_if_misplaced(const Field& field) {
    for (const GameTunable& tunable : game_tunables()) {
        if (tunable.name == field.key()) {
            field.fail(in_quotes(field.key()) + " belongs in a group such as " + in_quotes(tunable.group));
        }
    }
}

void read_group(const Field& group, GameTuning& tuning) {
    for (const Field& field : group.members()) {
        const GameTunable* tunable = find_game_tunable(group.key(), field.key());
        if (tunable == nullptr) {
            refuse_if_misplaced(field);
            field.fail("unknown key " + in_quotes(field.key()) + suggestion(field.key(), names_in(group.key())));
        }
        const double value = tunable->kind == Tunable::Kind::flag ? field.lenient().flag_or(false) : field.exact();
        if (!tunable->set(tuning, value)) {
            field.must_be((tunable->kind == Tunable::Kind::integer ? "a whole number from " : "from ") +
                          range_of(*tunable));
        }
    }
}

}  // namespace

GameTuning read_tuning(const Field& groups, GameTuning base) {
    const Words names = group_names();
    check_version(groups["version"]);
    for (const Field& group : groups.members()) {
        if (std::ranges::find(names, group.key()) != names.end()) {
            read_group(group, base);
        } else if (group.key() != "version") {
            refuse_if_misplaced(group);
            group.fail("unknown group " + in_quotes(group.key()) + suggestion(group.key(), names));
        }
    }
    return base;
}

OwnTuning read_own_tuning(const Field& groups) {
    const GameTuning given = read_tuning(groups, {});
    OwnTuning own;
    for (const GameTunable& tunable : game_tunables()) {
        if (const Field field = groups[tunable.group][tunable.name]) {
            if (tunable.own != nullptr || !is_per_actor(tunable)) {
                field.fail(in_quotes(tunable.name) + " is the same for all, and belongs in the scene's own tuning");
            }
            own.values.emplace_back(find_tunable(tunable.group, tunable.name), tunable.get(given));
        }
    }
    return own;
}

Tuning OwnTuning::over(Tuning shared) const {
    for (const auto& [tunable, value] : values) {
        tunable->set(shared, value);
    }
    return shared;
}

std::string slip_in(const Tuning& tuning) {
    const float used = break_distance_of(tuning.weave);
    return used == tuning.weave.break_distance
               ? ""
               : "weave.break_distance (" + number_text(tuning.weave.break_distance) +
                     " m) is not well beyond weave.reach (" + number_text(tuning.weave.reach) +
                     " m), so a hold breaks at " + number_text(used) + " m instead";
}

GameTuning parse_tuning(std::string_view text, const std::filesystem::path& file, const GameTuning& base) {
    const Document document = parse_toml(text, file);
    return read_tuning(Field(document), base);
}

GameTuning load_tuning(const std::filesystem::path& file, const GameTuning& base) {
    return parse_tuning(read_file(file, file_limits::tuning_bytes), file, base);
}

std::string tuning_text(const GameTuning& tuning, const TunableTest& is_set) {
    std::string text = "# Spinneret tuning. A value that is left out stays as it was.\nversion = 1\n";
    std::string_view group;
    for (const GameTunable& tunable : game_tunables()) {
        if (tunable.group != group) {
            group = tunable.group;
            text.append("\n[").append(group).append("]\n");
        }
        const auto value = static_cast<float>(tunable.get(tuning));
        const bool is_flag = tunable.kind == Tunable::Kind::flag;
        text.append("# ").append(tunable.meaning).append(is_flag ? "" : " (" + range_of(tunable) + ")").append("\n");
        text.append(!is_set || is_set(tunable) ? "" : "# ").append(tunable.name).append(" = ");
        text.append(is_flag ? (value != 0 ? "true" : "false") : number_text(value)).append("\n");
    }
    return text;
}

void save_tuning(const std::filesystem::path& file, const GameTuning& tuning, const TunableTest& is_set) {
    write_file_atomically(file, tuning_text(tuning, is_set));
}

}  // namespace spinneret
