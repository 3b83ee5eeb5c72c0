// Reads the names that artists give to bones and clips.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spinneret::rigging {

/// In lower case: "mixamorig:LeftForeArm.001" is mixamorig, left, fore, arm.
std::vector<std::string> words_of(std::string_view name);

/// Whether a word of the name, or two in a row, is one of the `keywords`, which spaces separate.
bool mentions(std::string_view name, std::string_view keywords);

/// Whether the name is that of something that hangs from a body or is carried by it.
bool names_an_accessory(std::string_view name);

}  // namespace spinneret::rigging
