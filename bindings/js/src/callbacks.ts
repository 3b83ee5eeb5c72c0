// The WebAssembly's imports: each finds its back end by the number that it is given, and passes the call on.
import * as abi from './abi.js';
import type { Backend, Filter, Queries } from './backend.js';
import { invalid } from './errors.js';
import { Owner, api, call, get, load, loadAll, putAll, scoped, store, storeAll, wasLast, word } from './native.js';

interface Host {
  backend: Backend<unknown>;
  allows?: (action: number, player: number, part: number, other: number) => boolean;
  accepts?: (part: number, actor: number, purpose: number) => boolean;
}

const hosts = new Map<number, Host>();
let lastUser = 0;

const hostOf = (user: number): Host => hosts.get(user) ?? invalid('These physics have been disposed of.');
const on = (user: number): Backend<unknown> => hostOf(user).backend;

/** A back end, for as long as the C API has it. */
export class Bridge extends Owner {
  readonly user: number;

  constructor(backend: Queries<unknown>, hooks: Omit<Host, 'backend'> = {}) {
    const user = ++lastUser;
    super(
      get(word, (c, out) => c.spn_js_physics_create(user, 'castSphere' in backend ? 1 : 0, out)),
      (handle) => {
        call((c) => c.spn_physics_destroy(handle));
        hosts.delete(user);
      },
    );
    this.user = user;
    // With only queries, the other callbacks are never given to the C API.
    hosts.set(user, { backend: backend as Backend<unknown>, ...hooks });
  }
}

function filterAt(filter: number): Filter {
  return (parts) =>
    scoped(() => {
      if (parts.length === 0) return new Set();
      const at = putAll(word, parts);
      api().spn_filter_parts(filter, at, parts.length);
      return new Set(loadAll(word, at, parts.length).filter((part) => part !== 0));
    });
}

function answer<T>(struct: abi.Struct<T>, at: number, value: abi.Loose<T> | undefined): number {
  if (value) store(struct, at, value);
  return value ? 1 : 0;
}

const vector = (at: number): abi.SpnVec3 => load(abi.SpnVec3, at);
const poseAt = (at: number): abi.SpnPose => load(abi.SpnPose, at);

function castRays(user: number, rays: number, count: number, filter: number, hits: number): void {
  on(user)
    .castRays(loadAll(abi.SpnRay, rays, count), filterAt(filter), wasLast(castRays))
    .forEach((hit, i) => answer(abi.SpnHit, hits + i * abi.SpnHit.size, hit));
}

/** Whatever is this close below a cluster holds it up, in metres. */
const restingGap = 0.03;

export const callbacks: abi.Callbacks = {
  cast_rays: castRays,
  pose: (user, part, pose) => answer(abi.SpnPose, pose, on(user).pose(part)),
  cast_sphere: (user, ray, radius, filter, hit) =>
    answer(abi.SpnHit, hit, on(user).castSphere(load(abi.SpnRay, ray), radius, filterAt(filter))),
  body: (user, part, state) => answer(abi.SpnBodyState, state, on(user).body(part)),
  part_body: (user, part, state) => answer(abi.SpnBodyState, state, on(user).partBody(part)),
  bounds: (user, part, box) => answer(abi.SpnBox, box, on(user).bounds(part)),
  parts_in: (user, box, filter, parts, capacity) =>
    storeAll(word, parts, on(user).partsIn(load(abi.SpnBox, box), filterAt(filter)), capacity),
  sweep: (user, part, from, move, filter, hit) =>
    answer(abi.SpnHit, hit, on(user).sweep(part, poseAt(from), vector(move), filterAt(filter))),
  overlap: (user, part, at, filter) => on(user).overlap(part, poseAt(at), filterAt(filter)),
  supports(user, part, parts, capacity) {
    const below = on(user)
      .contacts(part, restingGap)
      .filter((contact) => contact.normal.y > 0.3);
    return storeAll(word, parts, [...new Set(below.map((contact) => contact.other))], capacity);
  },
  find_contacts: (user, part, margin, contacts, capacity) =>
    storeAll(abi.SpnContact, contacts, on(user).contacts(part, margin), capacity),
  attached: (user, part, parts, capacity) => storeAll(word, parts, on(user).attached(part), capacity),
  set_velocity: (user, part, velocity, spin) => on(user).setVelocity(part, vector(velocity), vector(spin)),
  set_pose: (user, part, pose) => on(user).setPose(part, poseAt(pose)),
  can_join: (user, part) => Number(on(user).canJoin(part)),
  join: (user, members, count, frame, anchored) =>
    Number(on(user).join(loadAll(abi.SpnMember, members, count), poseAt(frame), anchored !== 0)),
  split: (user, part) => on(user).split(part),
  catch_up: (user) => on(user).catchUp(),
  tie: (user, slot, tie) => on(user).setTie(slot, load(abi.SpnTie, tie)),
  untie: (user, slot) => on(user).setTie(slot, undefined),
  set_joint: (user, slot, joint) => on(user).setJoint(slot, load(abi.SpnPartJoint, joint)),
  clear_joint: (user, slot) => on(user).setJoint(slot, undefined),
  set_bends: (user, slot, bends, count) => on(user).setBends(slot, loadAll(abi.SpnAnchor, bends, count)),
  joint_load(user, slot, force, moment) {
    const found = on(user).jointLoad(slot);
    answer(abi.SpnVec3, force, found?.force);
    answer(abi.SpnVec3, moment, found?.moment);
  },
  knock_down: (user, enemy) => on(user).setLimp(enemy, true),
  stand_up(user, enemy) {
    on(user).setLimp(enemy, false);
    return 1;
  },
  allows: (user, action, player, part, other) => Number(hostOf(user).allows?.(action, player, part, other)),
  accepts: (user, part, actor, purpose) => Number(hostOf(user).accepts?.(part, actor, purpose)),
};
