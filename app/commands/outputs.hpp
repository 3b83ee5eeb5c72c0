// All that a command writes about the ticks that it plays: the trace, a recording, pictures and a summary.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "commands/moments.hpp"
#include "game/recording.hpp"

namespace spinneret::app {

/// Every call throws when an output cannot be written.
class Outputs {
public:
    /// Opens the files, so that a bad path shows before the run, and takes in the game's first tick.
    /// The game is borrowed. `ticks` is how many there will be, for a video's progress.
    Outputs(const Game& game, const OutputOptions& options, std::uint32_t ticks = 0);

    /// Call it after each step, with what the step was given.
    void observe(const TickInput& input);
    /// Call it while the game is at the tick that was observed last. It prints the summary.
    void finish();

private:
    void check_paths() const;
    void start_drawing(std::uint32_t ticks);
    void capture();
    [[nodiscard]] View view_with_sheets() const;
    void take_picture(const View& view, const std::filesystem::path& file);
    void print_summary() const;

    const Game& game_;
    OutputOptions options_;
    std::optional<OutputFile> trace_;
    std::string line_;  ///< Of the newest tick. It is held back, because the last line also has the sheets.
    std::optional<Recorder> recorder_;
    std::optional<Photographer> photographer_;
    Moments moments_;
    Viewer viewer_;
    ViewOptions view_options_;
    View view_;
    std::map<EventType, std::size_t> event_counts_;
    std::vector<std::filesystem::path> written_;
};

}  // namespace spinneret::app
