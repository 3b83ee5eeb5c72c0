#include "net/seats.hpp"

#include <algorithm>

#include "game/bot.hpp"

namespace spinneret::net {
namespace {

bool has_person(const Seats::Seat& seat) { return seat.use == Seats::Use::host || seat.use == Seats::Use::guest; }

}  // namespace

Seats::Seats(const Game& game) : game_(game), seats_(game.players().size()) {
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
        seats_[seat].present = game.entity(game.players()[seat]).exists;
    }
}

std::optional<std::size_t> Seats::take(Use use) {
    const auto found = std::ranges::find(seats_, Use::free, &Seat::use);
    if (found == seats_.end()) {
        return std::nullopt;
    }
    found->use = use;
    found->intents = IntentQueue(game_.tick());
    return found - seats_.begin();
}

void Seats::release(std::size_t seat) {
    seats_[seat].abandoned |= seats_[seat].use == Use::guest && game_.tick() > 0;
    seats_[seat].use = Use::free;
}

std::size_t Seats::people() const { return static_cast<std::size_t>(std::ranges::count_if(seats_, has_person)); }

void Seats::fill(const Intent& host_intent, Frame& frame) {
    for (std::size_t index = 0; index < seats_.size(); ++index) {
        Seat& seat = seats_[index];
        const std::size_t entity = game_.players()[index];
        const bool bot = !has_person(seat) && game_.definition(entity).bot;
        const bool wanted = (has_person(seat) || bot) && !seat.abandoned;
        if (wanted != seat.present) {
            frame.input.actions.push_back(
                {wanted ? Action::Kind::join : Action::Kind::leave, static_cast<std::uint32_t>(entity), {}});
        }
        seat.present = wanted;
        seat.abandoned = false;

        Intent intent;
        if (seat.use == Use::host) {
            intent = host_intent;
        } else if (seat.use == Use::guest && wanted) {
            intent = seat.intents.take(game_.tick() + 1);
        } else if (bot) {
            intent = bot_intent(game_, index);
        }
        frame.input.intents.push_back(clamped(intent));
        frame.applied.push_back(seat.intents.applied());
    }
}

}  // namespace spinneret::net
