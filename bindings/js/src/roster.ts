// The first layer of `Mechanics`: its making, and what is in the world.
import * as abi from './abi.js';
import type { Backend, Physics } from './backend.js';
import { Bridge } from './callbacks.js';
import { abilityNumber, jointSettings, putWeaveable, reasonOf, takedownMove } from './convert.js';
import { SpinneretError, checkKeys, invalid, itemAt } from './errors.js';
import { boxSnapPoints } from './jobs.js';
import type { Pose, Vec3 } from './math.js';
import { type Exports, Owner, api, call, double, get, put, putAll, putText, word } from './native.js';
import { type Tuning, type TuningChanges, entriesOf, readTuning, withTuning } from './tuning.js';
import type { Ability, JointOptions, LineOptions, MechanicsOptions, Result, WeaveableOptions } from './types.js';

function create<Body>(
  bridge: Bridge,
  { tuning = {}, limits = {}, takedowns = [], allows, accepts }: MechanicsOptions<Body>,
): number {
  checkKeys(limits, ['players', 'characters', 'parts', 'links', 'joints', 'lines', 'pickups', 'webs'], 'the limits');
  return withTuning(tuning, (values) =>
    get(word, (c, out) => {
      const def = put(abi.SpnMechanicsDef, {
        physics: bridge.handle,
        user: bridge.user,
        tuning: values,
        maxPlayers: limits.players,
        maxCharacters: limits.characters,
        maxParts: limits.parts,
        maxLinks: limits.links,
        maxJoints: limits.joints,
        maxLines: limits.lines,
        maxPickups: limits.pickups,
        maxWebs: limits.webs,
        takedowns: putAll(abi.SpnTakedownMove, takedowns.map(takedownMove)),
        takedownCount: takedowns.length,
      });
      return c.spn_js_mechanics_create(def, allows ? 1 : 0, accepts ? 1 : 0, out);
    }),
  );
}

export abstract class Roster<Body extends object> extends Owner {
  /** @internal */
  protected readonly backend: Backend<Body>;
  /** The part of each seat's player, or 0. @internal */
  protected readonly seats: number[];
  readonly #types = new Map<string, number>();

  constructor(
    readonly physics: Physics<Body>,
    options: MechanicsOptions<Body> = {},
  ) {
    checkKeys(options, ['tuning', 'limits', 'takedowns', 'allows', 'accepts'], 'the mechanics');
    const backend = (physics as Partial<Physics<Body>> | undefined)?.backend;
    if (!backend?.castSphere) invalid('The mechanics need physics, such as a RapierPhysics from spinneret/rapier.');
    const seats = Array<number>(options.limits?.players ?? 8).fill(0);
    const bridge = new Bridge(backend, {
      allows(action, player, part, other) {
        const [body, actor] = [backend.bodyOf(part), backend.bodyOf(seats[player - 1] ?? 0)];
        return !body || (options.allows?.(itemAt(abi.actions, action), actor, body, backend.bodyOf(other)) ?? true);
      },
      accepts(part, actor, purpose) {
        const body = backend.bodyOf(part);
        return !body || (options.accepts?.(body, backend.bodyOf(actor), itemAt(abi.purposes, purpose)) ?? true);
      },
    });
    let handle: number;
    try {
      handle = create(bridge, options);
    } catch (error) {
      bridge.dispose();
      throw error;
    }
    super(handle, () => {
      call((c) => c.spn_mechanics_destroy(handle));
      bridge.dispose();
    });
    this.backend = backend;
    this.seats = seats;
  }

  /** Something to hold and combine. A reset returns it to where it is now. Whatever is not added is terrain. */
  addWeaveable(body: Body, options: WeaveableOptions = {}): void {
    const part = this.part(body);
    const whole = { ...options, snapPoints: options.snapPoints ?? boxSnapPoints(this.backend.bounds(part)) };
    // Vectors of three.js have more in them than their coordinates.
    const key = JSON.stringify(whole, (_, value: Partial<Vec3> | undefined) =>
      value?.x === undefined ? value : [value.x, value.y, value.z],
    );
    const type =
      this.#types.get(key) ??
      get(word, (c, out) => c.spn_mechanics_add_weaveable_type(this.handle, putWeaveable(whole), out));
    this.#types.set(key, type);
    call((c) => c.spn_mechanics_add_weaveable(this.handle, part, type));
  }

  /** Something to carry, or to fetch with the claw. */
  addCollectible(body: Body): void {
    call((c) => c.spn_mechanics_add_collectible(this.handle, this.part(body)));
  }

  /** It gives an ability to a player who comes near where `body`, which may be a sensor, is now. */
  addPickup(body: Body, options: { ability?: Ability; respawnSeconds?: number } = {}): void {
    checkKeys(options, ['ability', 'respawnSeconds'], 'a pickup');
    const part = this.part(body);
    const def = { ...options, position: this.backend.pose(part)?.position, ability: abilityNumber(options.ability) };
    call((c) => c.spn_mechanics_add_pickup(this.handle, part, put(abi.SpnPickupDef, def)));
  }

  /** From then on the player is named by this body. */
  addPlayer(body: Body): void {
    this.findSeats();
    const seat = this.seats.indexOf(0);
    if (seat < 0)
      throw new SpinneretError('full', `There are ${this.seats.length} players already. Raise limits.players.`);
    call((c) => c.spn_mechanics_add_player(this.handle, seat + 1, this.part(body)));
    this.findSeats();
  }

  /** A second character that a player can possess. */
  addFamiliar(body: Body): void {
    call((c) => c.spn_mechanics_add_familiar(this.handle, this.part(body)));
  }

  /**
   * The first limb is the pelvis, and names the enemy; `chest` is the index of the top of the spine. The limbs are
   * kinematic while it stands, and are made dynamic when it is knocked down.
   */
  addEnemy(enemy: { readonly limbs: readonly Body[]; readonly chest?: number }): void {
    const limbs = enemy.limbs.map((limb) => this.part(limb));
    call((c) => c.spn_mechanics_add_enemy(this.handle, putAll(word, limbs), limbs.length, enemy.chest ?? 0));
    this.backend.addRagdoll(limbs);
  }

  /** With `noWeave` the pointer passes through it. With `noClaw` the claw and lines bounce off. */
  setSurface(body: Body, surface: { noWeave?: boolean; noClaw?: boolean }): void {
    checkKeys(surface, ['noWeave', 'noClaw'], 'a surface');
    call((c) =>
      c.spn_mechanics_set_surface(this.handle, this.part(body), (surface.noWeave ? 1 : 0) | (surface.noClaw ? 2 : 0)),
    );
  }

  /** Ends whatever involves the body, and forgets it. One that is taken out of the world in use is noticed anyway. */
  remove(body: Body): void {
    call((c) => c.spn_mechanics_remove(this.handle, this.part(body)));
    this.findSeats();
  }

  /** Ends whatever involves the body. Call it when you have moved one at a stroke. */
  teleported(body: Body): void {
    this.backend.moved(this.part(body));
    call((c) => c.spn_mechanics_teleported(this.handle, this.part(body)));
  }

  /** Returns a weaveable, a collectible or a pickup to where it started. */
  reset(body: Body): void {
    call((c) => c.spn_mechanics_reset(this.handle, this.part(body)));
  }

  setResetPose(body: Body, pose: Pose): void {
    call((c) => c.spn_mechanics_set_reset_pose(this.handle, this.part(body), put(abi.SpnPose, pose)));
  }

  /** Welds pairs of weaveables exactly as they stand. */
  link(pairs: readonly (readonly [Body, Body])[]): void {
    const links = pairs.map(([a, b]) => ({ a: this.part(a), b: this.part(b) }));
    call((c) => c.spn_mechanics_link(this.handle, putAll(abi.SpnLink, links), links.length));
  }

  /** Links two bodies as they stand. `at` and `axis` are in the world, and a null `a` is the world itself. */
  join(a: Body | null, b: Body, { at, axis, ...joint }: JointOptions & { at: Vec3; axis?: Vec3 }): Result {
    if (joint.kind === 'line') invalid('A line is made by tieLine.');
    const def = { settings: jointSettings(joint), at, axis };
    return this.command((c, out) =>
      c.spn_mechanics_join(this.handle, this.part(a), this.part(b), put(abi.SpnJointDef, def), out),
    );
  }

  /** Ties two bodies together. A null `a` is the world. */
  tieLine(a: Body | null, b: Body, options: LineOptions): Result {
    checkKeys(options, ['at', 'to', 'length', 'strength', 'over'], 'a line');
    const { over = [] } = options;
    return this.command((c, out) => {
      const def = {
        ...options,
        a: this.part(a),
        b: this.part(b),
        over: putAll(abi.SpnVec3, over),
        overCount: over.length,
      };
      return c.spn_mechanics_tie_line(this.handle, put(abi.SpnLineDef, def), out);
    });
  }

  /** Fills a player's slot at once, or empties it. */
  giveAbility(player: Body, ability: Ability | undefined): void {
    call((c) => c.spn_mechanics_give_ability(this.handle, this.seat(player), abilityNumber(ability)));
  }

  /** Ends a game's own ability. Unless it is `spent`, the player keeps it. */
  endAbility(player: Body, spent = true): void {
    call((c) => c.spn_mechanics_end_ability(this.handle, this.seat(player), spent ? 1 : 0));
  }

  /** A copy of the shared tuning, or of an actor's. */
  tuning(actor?: Body): Tuning {
    return withTuning({}, readTuning, (tuning) => api().spn_mechanics_tuning_of(this.handle, this.part(actor), tuning));
  }

  /** Changes the shared tuning. Or it gives an actor values of its own, which undefined takes away again. */
  tune(changes: TuningChanges, actor?: Body): void {
    if (!actor) {
      withTuning(
        changes,
        (tuning) => call((c) => c.spn_mechanics_set_tuning(this.handle, tuning)),
        (tuning) => api().spn_mechanics_get_tuning(this.handle, tuning),
      );
      return;
    }
    for (const [key, value] of entriesOf(changes)) {
      call((c) => c.spn_mechanics_tune(this.handle, this.part(actor), putText(key), put(double, value)));
    }
  }

  /** @internal */
  protected part(body: Body | null | undefined): number {
    return body === null || body === undefined ? 0 : this.backend.partOf(body);
  }

  /** @internal */
  protected seat(player: Body): number {
    const seat = this.seats.indexOf(this.backend.partOf(player)) + 1;
    if (seat === 0) throw new SpinneretError('unknown', 'That body is no player. Give it to addPlayer first.');
    return seat;
  }

  /** @internal */
  protected findSeats(): void {
    this.seats.forEach((_, i) => {
      this.seats[i] = get(abi.SpnPlayerStatus, (c, out) => c.spn_mechanics_player(this.handle, i + 1, out)).body;
    });
  }

  /** @internal */
  protected command(work: (calls: Exports, reason: number) => number): Result {
    const reason = reasonOf(get(word, work));
    return reason ? { ok: false, reason } : { ok: true };
  }
}
