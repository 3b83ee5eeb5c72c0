// Every state's way out, for when something is removed, teleported, reset or disconnected.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

/// Ends, once and with this reason, every mechanic that involves the part; with `whole_cluster`, any part of its
/// cluster. An enemy always goes as a whole.
void interrupt(Context& context, PartId part, Reason reason, bool whole_cluster);

/// Interrupts, unlinks and forgets the part.
void forget(Context& context, PartId part, Reason reason);

/// Interrupts and unlinks the part, and returns it to where it started.
void send_home(Context& context, PartId part, Reason reason);

/// Deals with parts that the host has destroyed without saying so.
void forget_vanished(Context& context);

/// Sends home the props that have fallen out of the world.
void recover_fallen(Context& context);

}  // namespace spinneret
