// The game's own joints. They stay on their bodies, since Rapier does not tell how a motor is set.
import type { ImpulseJoint, RigidBody } from '@dimforge/rapier3d-compat';
import { origin } from '../math.js';
import { makeJoint, passThrough, rigid } from './make-joint.js';
import type { Parts } from './parts.js';
import type { Cluster } from './state.js';

const mostAttached = 32;

/** Those on the part, each with the body at its other end. */
function gameJoints(parts: Parts, part: number): { joint: ImpulseJoint; other: RigidBody }[] {
  const body = parts.rigidBodyOf(part);
  return parts
    .jointsOn(body)
    .filter(({ handle }) => !parts.state.ownJoints.has(handle))
    .map((joint) => ({ joint, other: joint.body1() === body ? joint.body2() : joint.body1() }));
}

/** Welds each member that has such a joint to the compound, so that the joint acts on the whole within the step. */
export function relayJoints(parts: Parts, cluster: Cluster, compound: RigidBody): void {
  const { world, state } = parts;
  const hasAny = world.impulseJoints.len() > state.ownJoints.size || cluster.relays.length > 0;
  const jointed = (hasAny ? [...cluster.members] : []).flatMap(([part, { local, follower }]) =>
    gameJoints(parts, follower ? part : 0)
      .filter(({ other }) => !cluster.members.has(parts.partOf(other)))
      .map(({ joint, other }) => ({
        part,
        local,
        apart: joint.contactsEnabled() ? undefined : parts.moverOf(parts.partOf(other)),
      })),
  );
  const relayed = jointed.map(({ part, apart }) => `${part} ${apart?.handle}`).join();
  if (relayed === cluster.relayed) return;
  parts.removeOwnJoints(cluster.relays);
  cluster.relays = [];
  cluster.relayed = relayed;
  jointed.forEach(({ part, local, apart }, i) => {
    const member = parts.rigidBodyOf(part);
    if (member && part !== jointed[i - 1]?.part) {
      cluster.relays.push(makeJoint(parts, rigid, [compound, member], [local, origin]).handle);
      // A light member between a joint and a heavy cluster gives way otherwise.
      const iterations = Math.min(Math.ceil((2 * compound.mass()) / member.mass()), 64);
      compound.setAdditionalSolverIterations(Math.max(compound.additionalSolverIterations(), iterations));
    }
    if (apart) cluster.relays.push(passThrough(parts, compound, apart).handle);
  });
  for (const handle of cluster.relays) state.ownJoints.add(handle);
}

/** One part for each dynamic body that they attach to the part's cluster; none if they also lead to a fixed one. */
export function attachedTo(parts: Parts, part: number): number[] {
  const found = [part];
  const movers = new Set([parts.moverOf(part)]);
  for (const reached of found) {
    for (const { other } of parts.clusterRound(reached).flatMap((member) => gameJoints(parts, member.part))) {
      const mover = parts.moverOf(parts.partOf(other));
      if (!mover?.isDynamic() || found.length > mostAttached) return [];
      if (!movers.has(mover)) found.push(parts.partOf(other));
      movers.add(mover);
    }
  }
  return found.slice(1);
}
