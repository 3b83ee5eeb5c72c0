// Every state's way out, for when something is removed, teleported, reset or disconnected.
#pragma once

#include "runtime/runtime.hpp"

namespace spinneret {

/// Ends, once and with this reason, every mechanic that involves the part.
void interrupt(Runtime& runtime, PartId part, Reason reason, Involved::Scope scope);

/// Interrupts, unlinks and forgets the part.
void forget(Runtime& runtime, PartId part, Reason reason);

/// Interrupts and unlinks the part, and returns it to where it started. A contraption goes as a whole.
void send_home(Runtime& runtime, PartId part, Reason reason);

/// Forgets the parts in use that the host has destroyed without saying so.
void forget_vanished(Runtime& runtime);

/// Sends home the props that have fallen out of the world.
void recover_fallen(Runtime& runtime);

}  // namespace spinneret
