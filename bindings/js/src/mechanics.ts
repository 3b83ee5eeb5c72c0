// The last layer of `Mechanics`: the tick, its events, and what there is to draw and to save.
import * as abi from './abi.js';
import { Commands } from './commands.js';
import { actorStatus, buttonBit, putIntent, reasonOf, unlessZero } from './convert.js';
import { SpinneretError, checkKeys, indexOf, itemAt } from './errors.js';
import { type Pose, type Vec3, normalized } from './math.js';
import { type Exports, api, call, get, list, listBytes, put, putAll, putBytes, putText, word } from './native.js';
import type {
  ActorStatus,
  CharacterControl,
  EventType,
  LineStatus,
  LinkStatus,
  MechanicsEvent,
  Preview,
  WebStatus,
} from './status.js';
import type { Button, CharacterState, Intent } from './types.js';

/**
 * Weave, the claw, lines, webs and takedowns, on a physics world that you own. One tick is: `setCharacter` and
 * `setIntent`, `beforePhysics`, move the characters as `control` says, step the world, `afterPhysics`.
 */
export class Mechanics<Body extends object> extends Commands<Body> {
  readonly #listeners = new Map<EventType, Set<(event: never) => void>>();
  readonly #body = (part: number): Body | undefined => this.backend.bodyOf(part);

  /** For players, familiars and standing enemies. */
  setCharacter(body: Body, state: CharacterState<Body>): void {
    checkKeys(state, ['feet', 'chest', 'radius', 'height', 'ground', 'facing'], 'a character');
    const own = { ...state, ground: this.part(state.ground) };
    call((c) => c.spn_mechanics_set_character(this.handle, this.part(body), put(abi.SpnCharacterState, own)));
  }

  /** For the next tick only. */
  setIntent(player: Body, intent: Intent): void {
    call((c) => c.spn_mechanics_set_intent(this.handle, this.seat(player), putIntent(intent)));
  }

  /** `seconds` is from 0 to 0.1, and by default the world's timestep. Step the world by the same. */
  beforePhysics(seconds = this.backend.timestep()): void {
    call((c) => c.spn_mechanics_before_physics_for(this.handle, seconds));
  }

  control(character: Body): CharacterControl<Body> {
    const own = get(abi.SpnCharacterControl, (c, out) =>
      c.spn_mechanics_control(this.handle, this.part(character), out),
    );
    return {
      player: this.#body(this.seats[own.player - 1] ?? 0),
      locked: own.locked,
      velocity: own.driven ? own.velocity : undefined,
      gravityOff: own.gravityOff,
      facing: unlessZero(own.facing),
      carrying: this.#body(own.carrying),
      gettingUp: own.gettingUp,
    };
  }

  /** Ends the tick, calls the listeners, and returns the same events in order. */
  afterPhysics(): MechanicsEvent<Body>[] {
    call((c) => c.spn_mechanics_after_physics(this.handle));
    const events = this.#each(
      (c, out) => c.spn_mechanics_event_count(this.handle, out),
      (index) => {
        const own = get(abi.SpnEvent, (c, out) => c.spn_mechanics_event(this.handle, index, out));
        const [actor, part, other] = [own.actor, own.part, own.other].map(this.#body);
        const type = itemAt(abi.eventTypes, own.type) as EventType;
        return { type, reason: reasonOf(own.reason), actor, part, other, pose: own.pose, value: own.value };
      },
    );
    for (const event of events) {
      for (const listener of [...(this.#listeners.get(event.type) ?? [])]) listener(event as never);
    }
    return events;
  }

  /** A listener may give commands. Returns a function that takes it away again. */
  on<Type extends EventType>(type: Type, listener: (event: MechanicsEvent<Body, Type>) => void): () => void {
    indexOf(abi.eventTypes, type, 'event');
    const listeners = this.#listeners.get(type) ?? new Set();
    this.#listeners.set(type, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  status(actor: Body | null): ActorStatus<Body> {
    return actorStatus(
      get(abi.SpnPlayerStatus, (c, out) => c.spn_mechanics_status_of(this.handle, this.part(actor), out)),
      this.#body,
    );
  }

  /** The `aim` for a pointer's ray. */
  pick(player: Body, pointer: { origin: Vec3; direction: Vec3 }): Vec3 {
    const ray = { origin: pointer.origin, direction: normalized(pointer.direction), length: 1000 };
    return get(abi.SpnVec3, (c, out) =>
      c.spn_mechanics_pick(this.handle, this.seat(player), put(abi.SpnRay, ray), out),
    );
  }

  /** For weave, combine, ability, grab, possess, web, takedown, freeze, power, line and fasten. */
  preview(player: Body, button: Button): Preview<Body> {
    const own = get(abi.SpnPreview, (c, out) =>
      c.spn_mechanics_preview(this.handle, this.seat(player), buttonBit(button), out),
    );
    return { refusal: reasonOf(own.refusal), part: this.#body(own.part), point: own.point };
  }

  /** What a cast would do now, and where its head would stop. */
  clawPreview(player: Body): { outcome: (typeof abi.outcomes)[number]; part: Body | undefined; point: Vec3 } {
    const own = get(abi.SpnClawPreview, (c, out) => c.spn_mechanics_claw_preview(this.handle, this.seat(player), out));
    return { outcome: itemAt(abi.outcomes, own.outcome), part: this.#body(own.part), point: own.point };
  }

  /** Where the held cluster would land if it were let go. */
  landing(player: Body): { part: Body; point: Vec3; normal: Vec3 } | undefined {
    const hit = get(abi.SpnHit, (c, out) => c.spn_mechanics_landing(this.handle, this.seat(player), out));
    const part = this.#body(hit.part);
    return part && { part, point: hit.point, normal: hit.normal };
  }

  /** Of a body's own frame. */
  poseOf(body: Body): Pose {
    const pose = this.backend.pose(this.part(body));
    if (!pose) throw new SpinneretError('unknown', 'That body is not in the world.');
    return pose;
  }

  /** All that is welded to a weaveable, itself included. */
  cluster(body: Body): Body[] {
    return this.#bodies(list(word, (c, ...buffer) => c.spn_mechanics_cluster(this.handle, this.part(body), ...buffer)));
  }

  /** The same, with all that joints connect to it. */
  contraption(body: Body): Body[] {
    return this.#bodies(
      list(word, (c, ...buffer) => c.spn_mechanics_contraption(this.handle, this.part(body), ...buffer)),
    );
  }

  isPowered(body: Body): boolean {
    return get(word, (c, out) => c.spn_mechanics_is_powered(this.handle, this.part(body), out)) !== 0;
  }

  isPickupAvailable(body: Body): boolean {
    return get(word, (c, out) => c.spn_mechanics_pickup_available(this.handle, this.part(body), out)) !== 0;
  }

  links(): LinkStatus<Body>[] {
    return list(abi.SpnLink, (c, ...buffer) => c.spn_mechanics_links(this.handle, ...buffer)).map(({ a, b }, index) => {
      const { joint, strain, running } = get(abi.SpnLinkStatus, (c, out) =>
        c.spn_mechanics_link_status(this.handle, index, out),
      );
      const kind = itemAt(abi.jointKinds, joint.settings.kind);
      return { a: this.#body(a), b: this.#body(b), kind, at: joint.at, axis: joint.axis, strain, running };
    });
  }

  /** Oldest first. */
  lines(): LineStatus<Body>[] {
    return this.#each(
      (c, out) => c.spn_mechanics_line_count(this.handle, out),
      (index) => {
        const { id, held, length, tension, ...ends } = get(abi.SpnLineStatus, (c, out) =>
          c.spn_mechanics_line(this.handle, index, out),
        );
        const points = list(abi.SpnVec3, (c, ...buffer) => c.spn_mechanics_line_points(this.handle, index, ...buffer));
        return {
          id,
          held,
          length,
          tension,
          points,
          actor: this.#body(ends.actor),
          a: this.#body(ends.a),
          b: this.#body(ends.b),
        };
      },
    );
  }

  /** Oldest first. */
  webs(): WebStatus<Body>[] {
    return this.#webs().map((web, first) => {
      // Its place in the list changes when an older web goes.
      const index = (): number => {
        const now =
          first < this.#webCount() && this.#web(first).id === web.id
            ? first
            : this.#webs().findIndex(({ id }) => id === web.id);
        if (now < 0) throw new SpinneretError('unknown', 'That web has been released.');
        return now;
      };
      const { id, frame, locked, age, wear, ties, timeLeft } = web;
      return {
        ...{ id, frame, locked, age, wear, ties, timeLeft },
        actor: this.#body(web.actor),
        target: this.#body(web.target),
        surface: this.#body(web.surface),
        hungFrom: web.hanging ? web.hungFrom : undefined,
        joints: () => list(abi.SpnPose, (c, ...buffer) => c.spn_mechanics_web_joints(this.handle, index(), ...buffer)),
        fit: (sheet, meshes, count = 0) =>
          meshes === undefined
            ? api().spn_mechanics_web_sheet(this.handle, index(), sheet)
            : api().spn_mechanics_web_sheet_on(this.handle, index(), meshes, count, sheet),
      };
    });
  }

  /** For rollback, together with the physics' own. A snapshot is for this version of the package, and not for files. */
  save(): Uint8Array {
    return new Uint8Array(listBytes(1, (c, ...buffer) => c.spn_mechanics_save(this.handle, ...buffer)));
  }

  /** Restore the physics first. */
  restore(snapshot: Uint8Array): void {
    call((c) => c.spn_mechanics_restore(this.handle, putBytes(snapshot), snapshot.length));
    this.findSeats();
  }

  /** Equal for equal states. */
  hash(): bigint {
    const wide: abi.Struct<bigint> = {
      size: 8,
      read: (memory, at) => memory.getBigUint64(at, true),
      write: () => undefined,
    };
    return get(wide, (c, out) => c.spn_mechanics_hash(this.handle, out));
  }

  /** Links, lines, webs and slots, in a format that later versions read. Name all that they are on, terrain too. */
  saveGame(names: ReadonlyMap<string, Body>): Uint8Array {
    return new Uint8Array(
      listBytes(1, (c, ...buffer) => c.spn_mechanics_save_game(this.handle, this.#names(names), names.size, ...buffer)),
    );
  }

  /** Add the bodies first, make the enemies that were down dynamic, and give the bodies their poses afterwards. */
  loadGame(names: ReadonlyMap<string, Body>, bytes: Uint8Array): void {
    call((c) => c.spn_mechanics_load_game(this.handle, this.#names(names), names.size, putBytes(bytes), bytes.length));
  }

  #names(names: ReadonlyMap<string, Body>): number {
    return putAll(
      abi.SpnPartName,
      [...names].map(([name, body]) => ({ name: putText(name), part: this.part(body) })),
    );
  }

  #bodies(parts: number[]): Body[] {
    return parts.map(this.#body).filter((body) => body !== undefined);
  }

  #each<Item>(count: (calls: Exports, out: number) => number, item: (index: number) => Item): Item[] {
    return Array.from({ length: get(word, count) }, (_, index) => item(index));
  }

  #webCount(): number {
    return get(word, (c, out) => c.spn_mechanics_web_count(this.handle, out));
  }

  #web(index: number): abi.SpnWebStatus {
    return get(abi.SpnWebStatus, (c, out) => c.spn_mechanics_web(this.handle, index, out));
  }

  #webs(): abi.SpnWebStatus[] {
    return Array.from({ length: this.#webCount() }, (_, index) => this.#web(index));
  }
}
