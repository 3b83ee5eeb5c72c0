// The order of things in a tick.
#include "control/aim.hpp"
#include "mechanics/impact/impact.hpp"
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
void for_players(Runtime& runtime, Purpose purpose, Visit visit) {
    for (std::size_t seat = 0; seat < runtime.context.seats.size(); ++seat) {
        if (const PartId body = runtime.context.seats[seat]) {
            const Asking asking(runtime.context, body, purpose);
            visit(runtime, runtime.context.actor(body), runtime.intents[seat]);
        }
    }
}

void take_aim(Runtime& runtime, const Actor& player, const Intent& intent) {
    runtime.context.aims[player.player.value - 1] =
        resolve_aim(runtime.context, player, intent, !runtime.is_committed(player.part));
}

void start_tick(Runtime& runtime) {
    Context& context = runtime.context;
    ++context.tick;
    for (CharacterRecord& character : context.characters) {
        character.demands = {.facing = character.turning};
        character.velocity = (character.state.feet - character.last_feet) / context.last_dt;
        character.last_feet = character.state.feet;
        character.footing = context.find_footing(character);
        const bool down = character.chest_limb && context.dynamic(character.body);
        const bool was_down = std::exchange(character.down, down);
        if (down && !was_down) {
            runtime.stop(character.body, Reason::knocked_down);
        } else if (was_down && !down && !context.bodies.is_in_world(character.body)) {
            // The host has taken the ragdoll out of the world again.
            interrupt(runtime, character.body, Reason::removed, Involved::Scope::part);
        }
    }
}

void read_intents(Runtime& runtime, std::span<const Intent> intents) {
    for (std::size_t seat = 0; seat < runtime.intents.size(); ++seat) {
        Intent& intent = runtime.intents[seat] = seat < intents.size() ? clamped(intents[seat]) : Intent{};
        intent.buttons |= runtime.held_buttons[seat].update(intent.held, runtime.context.dt);
    }
}

}  // namespace

void Mechanics::before_physics(std::span<const Intent> intents) { before_physics_for(impl_->usual_dt, intents); }

Status Mechanics::before_physics_for(float seconds, std::span<const Intent> intents) {
    Runtime& runtime = *impl_;
    Context& context = runtime.context;
    // A tick this short would move nothing by a float's worth, and dividing by it is not safe.
    constexpr float shortest_tick = 1e-6f;
    const bool running = seconds >= shortest_tick;
    context.last_dt = context.dt > 0 ? context.dt : context.last_dt;
    context.dt = running ? std::min(seconds, longest_tick) : 0;
    const auto update = [&](auto& mechanic) { running ? mechanic.before_physics() : void(); };

    forget_vanished(runtime);
    if (running) {
        start_tick(runtime);
    }
    read_intents(runtime, intents);
    for_players(runtime, Purpose::aim, take_aim);
    for_players(runtime, Purpose::web, press_struggle);
    for_players(runtime, Purpose::possession, press_possess);
    {
        const Measured measured(runtime.profiler, Section::takedown);
        for_players(runtime, Purpose::takedown, press_takedown);
        update(runtime.takedowns);
    }
    {
        const Measured measured(runtime.profiler, Section::claw);
        update(runtime.abilities);
        for_players(runtime, Purpose::claw, press_ability);
        update(runtime.claws);
        for_players(runtime, Purpose::carry, press_carry);
        update(runtime.carrying);
    }
    {
        const Measured measured(runtime.profiler, Section::weave);
        for_players(runtime, Purpose::weave, press_weave);
        update(runtime.weave);
        for_players(runtime, Purpose::weave, press_power);
        update(runtime.power);
    }
    {
        const Measured measured(runtime.profiler, Section::web);
        for_players(runtime, Purpose::web, press_web);
        update(runtime.webs);
        if (running) {
            knock_down_struck_enemies(context);
        }
        update(runtime.rising);
    }
    {
        const Measured measured(runtime.profiler, Section::claw);
        for_players(runtime, Purpose::line, press_line);
        update(runtime.lines);
    }
    for (CharacterRecord& character : context.characters) {
        character.turning = running ? Vec3{} : character.turning;
    }
    {
        const Measured measured(runtime.profiler, Section::weave);
        update(runtime.breaking);
    }
    if (context.joiner != nullptr) {
        context.joiner->before_step();
    }
    return seconds >= 0 && seconds <= longest_tick ? Status::ok : Status::invalid;
}

std::span<const Event> Mechanics::after_physics() {
    Runtime& runtime = *impl_;
    Context& context = runtime.context;
    forget_vanished(runtime);
    if (context.dt > 0) {
        {
            const Measured measured(runtime.profiler, Section::weave);
            runtime.breaking.after_physics();
            recover_fallen(runtime);
            runtime.weave.after_physics();
        }
        {
            const Measured measured(runtime.profiler, Section::claw);
            runtime.lines.after_physics();
        }
        const Measured measured(runtime.profiler, Section::web);
        runtime.pulls.clear();
        for (const Hold& hold : runtime.weave.holds()) {
            if (hold.active() && runtime.webs.count() > 0) {
                runtime.pulls.push({hold.actor, hold.part, distance(hold.goal, context.place(hold.part).middle())});
            }
        }
        runtime.webs.after_physics(runtime.pulls);
    }
    return context.events.deliver();
}

}  // namespace spinneret
