// Good inputs for each reader.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/game.hpp"
#include "game/script.hpp"

namespace spinneret::fuzz {

/// A small level with every key, whose script starts every mechanic within 16 ticks.
std::string busy_scene();
void play_until(Game& game, const Script& script, std::uint32_t tick);

/// Nearly every change to a GLB file breaks its lengths. So JSON, a zero byte and a buffer stand for one.
std::string packed(std::string_view bytes);
std::string skinned_figure();

std::vector<std::string> scene_seeds();
std::vector<std::string> gltf_seeds();
std::vector<std::string> tuning_seeds();
std::vector<std::string> blueprint_seeds();
std::vector<std::string> recording_seeds();
std::vector<std::string> packet_seeds();
/// Of the busy scene.
std::vector<std::string> saved_game_seeds();

}  // namespace spinneret::fuzz
