// The order of things in a tick.
#include "control/aim.hpp"
#include "runtime/buttons.hpp"
#include "runtime/interrupt.hpp"

namespace spinneret {
namespace {

using Section = Profiler::Section;

/// Reports the time until the end of its scope to the profiler, if there is one.
class Measured {
public:
    Measured(Profiler* profiler, Section section) : profiler_(profiler), section_(section) {
        if (profiler_ != nullptr) {
            profiler_->begin(section_);
        }
    }
    ~Measured() {
        if (profiler_ != nullptr) {
            profiler_->end(section_);
        }
    }
    Measured(const Measured&) = delete;
    Measured& operator=(const Measured&) = delete;

private:
    Profiler* profiler_;
    Section section_;
};

template <class Visit>
void for_players(Runtime& runtime, Visit visit) {
    for (std::size_t seat = 0; seat < runtime.context.seats.size(); ++seat) {
        if (const PartId body = runtime.context.seats[seat]) {
            visit(runtime, runtime.context.actor(body), runtime.intents[seat]);
        }
    }
}

void take_aim(Runtime& runtime, const Actor& player, const Intent& intent) {
    runtime.context.aims[player.player.value - 1] = resolve_aim(player, intent, !runtime.is_committed(player.part));
}

}  // namespace

void Mechanics::before_physics(std::span<const Intent> intents) {
    Runtime& runtime = *impl_;
    ++runtime.context.tick;
    forget_vanished(runtime);
    for (CharacterRecord& character : runtime.context.characters) {
        character.demands = {};
    }
    for (std::size_t seat = 0; seat < runtime.intents.size(); ++seat) {
        runtime.intents[seat] = seat < intents.size() ? clamped(intents[seat]) : Intent{};
    }
    for_players(runtime, take_aim);
    for_players(runtime, press_possess);
    {
        const Measured measured(runtime.profiler, Section::takedown);
        for_players(runtime, press_takedown);
        runtime.takedowns.before_physics();
    }
    {
        const Measured measured(runtime.profiler, Section::claw);
        runtime.abilities.before_physics();
        for_players(runtime, press_ability);
        runtime.claws.before_physics();
        for_players(runtime, press_carry);
        runtime.carrying.before_physics();
    }
    {
        const Measured measured(runtime.profiler, Section::weave);
        for_players(runtime, press_weave);
        runtime.weave.before_physics();
    }
    const Measured measured(runtime.profiler, Section::web);
    for_players(runtime, press_web);
    runtime.webs.before_physics();
}

std::span<const Event> Mechanics::after_physics() {
    Runtime& runtime = *impl_;
    Context& context = runtime.context;
    forget_vanished(runtime);
    {
        const Measured measured(runtime.profiler, Section::weave);
        recover_fallen(runtime);
        runtime.weave.after_physics();
    }
    {
        const Measured measured(runtime.profiler, Section::web);
        runtime.pulls.clear();
        for (const Hold& hold : runtime.weave.holds()) {
            if (hold.active() && runtime.webs.count() > 0) {
                runtime.pulls.push({hold.actor, hold.part, distance(hold.goal, context.place(hold.part).middle())});
            }
        }
        runtime.webs.after_physics(runtime.pulls);
    }
    std::swap(runtime.delivered, context.events);
    context.events.clear();
    return runtime.delivered;
}

}  // namespace spinneret
