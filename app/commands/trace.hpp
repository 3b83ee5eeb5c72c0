// One tick as a line of JSON. docs/commands.md lists the keys.
#pragma once

#include <string>

#include "game/view.hpp"

namespace spinneret::app {

/// Replaces the content of `line`, and ends it with a newline. Sheets are written if the view has them.
void format_trace_line(const Game& game, const View& view, bool last, std::string& line);

}  // namespace spinneret::app
