// What the screen says about the controls: it follows the device in use, the bindings and what the player is doing.
#pragma once

#include <string>
#include <vector>

#include "game/view.hpp"
#include "play/input/controller.hpp"

namespace spinneret::app {

/// Words, or the label of an input, which is drawn as a key.
struct Run {
    std::string text;
    bool key = false;
    friend bool operator==(const Run&, const Run&) = default;
};
using Phrase = std::vector<Run>;

struct Prompt {
    Phrase keys;
    std::string label;
    bool ready = false;  ///< It is the likely next thing to do.
};

struct Prompter {
    const Controls& controls;
    Device device = Device::keyboard;
    PadStyle style = PadStyle::letters;
    bool crosshair = false;

    /// Replaces "{weave}" and every other command's name, and "{walk}", "{aim}", "{menu}" and "{bench}".
    /// Any other braces stay as they are.
    [[nodiscard]] Phrase expand(std::string_view text) const;
    [[nodiscard]] std::vector<Prompt> prompts(const Game& game, const PlayerView& player, bool palette) const;

private:
    [[nodiscard]] Phrase keys(std::string_view word) const;
};

/// The reason to tell the player whose event this is; none if all went as they wanted.
Reason setback(const Event& event);

}  // namespace spinneret::app
