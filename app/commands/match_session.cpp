#include "commands/match_session.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace spinneret::app {
namespace {

/// A predicted event that is not confirmed within this many ticks never happened.
constexpr std::uint32_t confirmation_ticks = 30;

bool alike(const Event& a, const Event& b) { return a.type == b.type && a.player == b.player && a.part == b.part; }

/// It would be hard to take these back.
bool must_be_certain(const Event& event) {
    return event.type == EventType::race_scored || event.type == EventType::race_won;
}

}  // namespace

void MatchSession::advance(const Intent& intent) {
    peer_.step(intent);
    events_.clear();
    for (const MatchEvent& next : peer_.events()) {
        if (next.predicted) {
            if (!must_be_certain(next.event)) {
                events_.push_back(next.event);
                shown_early_.push_back(next);
            }
            continue;
        }
        const auto shown =
            std::ranges::find_if(shown_early_, [&](const MatchEvent& early) { return alike(early.event, next.event); });
        if (shown != shown_early_.end()) {
            shown_early_.erase(shown);
        } else {
            events_.push_back(next.event);
        }
    }
    std::erase_if(shown_early_, [&](const MatchEvent& early) {
        return early.tick + confirmation_ticks < peer_.status().confirmed_tick;
    });
    after_step_();
}

std::string MatchSession::status() const {
    const MatchStatus& status = peer_.status();
    if (status.phase != MatchStatus::Phase::waiting) {
        return {};
    }
    if (status.missing == 0) {
        return "Starting";
    }
    return fmt::format("Waiting for {} more {}", status.missing, status.missing == 1 ? "player" : "players");
}

}  // namespace spinneret::app
