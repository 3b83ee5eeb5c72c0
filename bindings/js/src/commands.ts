// The second layer of `Mechanics`: whatever a button does, as a call.
import * as abi from './abi.js';
import type { Pose, Vec3 } from './math.js';
import { call, put } from './native.js';
import { Roster } from './roster.js';
import type { Result } from './types.js';

const vector = (value: Vec3 | undefined): number => put(abi.SpnVec3, value);

/**
 * An actor is a character's body, whose reach, sight and state then apply. Or it is any other body, such as a turret,
 * or null, and then they do not. A command's events come with the next `afterPhysics`.
 */
export abstract class Commands<Body extends object> extends Roster<Body> {
  /** Starts a Weave hold. A player's aim then leads it. */
  grab(actor: Body | null, body: Body): Result {
    return this.command((c, out) => c.spn_mechanics_grab(this.handle, this.part(actor), this.part(body), out));
  }

  /** The pose that the held body heads for. Without one, the hold goes back to the player's aim. */
  setGoal(actor: Body | null, goal?: Pose): Result {
    return this.command((c, out) =>
      c.spn_mechanics_set_goal(this.handle, this.part(actor), put(abi.SpnPose, goal), out),
    );
  }

  /** With a velocity it is a throw. */
  release(actor: Body | null, velocity?: Vec3): Result {
    return this.command((c, out) => c.spn_mechanics_release(this.handle, this.part(actor), vector(velocity), out));
  }

  /** Does what the ghost shows, or joins these two. Their points are indices, and by default the nearest. */
  combine(actor: Body | null, pair?: { held: Body; other: Body; heldPoint?: number; otherPoint?: number }): Result {
    const sides = pair && {
      held: this.part(pair.held),
      other: this.part(pair.other),
      heldPoint: (pair.heldPoint ?? -1) + 1,
      otherPoint: (pair.otherPoint ?? -1) + 1,
    };
    return this.command((c, out) =>
      c.spn_mechanics_combine(this.handle, this.part(actor), put(abi.SpnSnapPair, sides), out),
    );
  }

  uncombine(actor: Body | null): Result {
    return this.command((c, out) => c.spn_mechanics_uncombine(this.handle, this.part(actor), out));
  }

  undo(actor: Body | null): Result {
    return this.command((c, out) => c.spn_mechanics_undo(this.handle, this.part(actor), out));
  }

  /** Leaves what is held fixed in the air. It needs `weave.allowFreezing`. */
  freeze(actor: Body | null): Result {
    return this.command((c, out) => c.spn_mechanics_freeze(this.handle, this.part(actor), out));
  }

  /** Switches the motors and thrust of the body's contraption. */
  power(actor: Body | null, body: Body, on = true): Result {
    return this.command((c, out) =>
      c.spn_mechanics_power(this.handle, this.part(actor), this.part(body), on ? 1 : 0, out),
    );
  }

  /** Where a rider, or the holder of a line, heads: a level vector of length up to 1. */
  steer(actor: Body | null, direction: Vec3): Result {
    return this.command((c, out) => c.spn_mechanics_steer(this.handle, this.part(actor), vector(direction), out));
  }

  /** Casts a claw, with no need of the ability. By default it starts at the actor's chest or position. */
  cast(actor: Body | null, target: Vec3, from?: Vec3): Result {
    return this.command((c, out) =>
      c.spn_mechanics_cast(this.handle, this.part(actor), vector(target), vector(from), out),
    );
  }

  cancelCast(actor: Body | null): Result {
    return this.command((c, out) => c.spn_mechanics_cancel_cast(this.handle, this.part(actor), out));
  }

  useAbility(player: Body): Result {
    return this.command((c, out) => c.spn_mechanics_use_ability(this.handle, this.seat(player), out));
  }

  /** With null it puts down what is carried. */
  carry(actor: Body, collectible: Body | null): Result {
    return this.command((c, out) => c.spn_mechanics_carry(this.handle, this.part(actor), this.part(collectible), out));
  }

  /** With null it returns to the player's own body. */
  possess(player: Body, familiar: Body | null): Result {
    return this.command((c, out) => c.spn_mechanics_possess(this.handle, this.seat(player), this.part(familiar), out));
  }

  /** After a hit, the new web is the last of `webs()`. */
  shootWeb(actor: Body | null, target: Vec3, from?: Vec3): Result {
    return this.command((c, out) =>
      c.spn_mechanics_shoot_web(this.handle, this.part(actor), vector(target), vector(from), out),
    );
  }

  releaseWeb(id: number): void {
    call((c) => c.spn_mechanics_release_web(this.handle, id));
  }

  /** One press's worth of getting a player or a familiar out of a web. */
  struggle(character: Body): Result {
    return this.command((c, out) => c.spn_mechanics_struggle(this.handle, this.part(character), out));
  }

  startTakedown(actor: Body, victim: Body): Result {
    return this.command((c, out) =>
      c.spn_mechanics_start_takedown(this.handle, this.part(actor), this.part(victim), out),
    );
  }

  shootLine(actor: Body, target: Vec3): Result {
    return this.command((c, out) => c.spn_mechanics_shoot_line(this.handle, this.part(actor), vector(target), out));
  }

  /** From -1, which lets the actor's line out, to 1. A player's intent does this in every tick. */
  reel(actor: Body, rate: number): Result {
    return this.command((c, out) => c.spn_mechanics_reel(this.handle, this.part(actor), rate, out));
  }

  /** Ties the end that the actor holds to the first thing on the way to `target`. */
  fasten(actor: Body, target: Vec3): Result {
    return this.command((c, out) => c.spn_mechanics_fasten(this.handle, this.part(actor), vector(target), out));
  }

  /** Lets go of a held line, or cuts a tied one. */
  releaseLine(id: number): void {
    call((c) => c.spn_mechanics_release_line(this.handle, id));
  }
}
