// Who may join: the same release, level and tuning, and proof of the password.
#pragma once

#include <string>

#include "game/game.hpp"
#include "net/messages.hpp"

namespace spinneret::net {

/// A guest's answer. The proof is good for this challenge only.
Hello answer(const Challenge& challenge, const Game& game, const std::string& password);

/// The host's side.
class Admission {
public:
    Admission(const Game& game, const std::string& password);

    /// A new one for each connection.
    [[nodiscard]] Challenge challenge() const;
    /// `none` lets the guest in. Without the password a guest learns nothing about the level.
    [[nodiscard]] MatchEnd judge(const Challenge& challenge, const Hello& hello) const;

private:
    Identity identity_;
    Random salt_;
    std::optional<Digest> key_;
};

}  // namespace spinneret::net
