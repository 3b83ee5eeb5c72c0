// Casts, overlaps and contacts. Each gathers its candidates first, and asks the filter about them all at once.
import type { Collider, Shape } from '@dimforge/rapier3d-compat';
import type { SpnContact, SpnHit, SpnRay } from '../abi.js';
import type { Filter } from '../backend.js';
import {
  type Box,
  type Pose,
  type Vec3,
  add,
  addScaled,
  boxAround,
  compose,
  length,
  movedBox,
  noTurn,
  scale,
  sub,
  touches,
  zero,
} from '../math.js';
import { castConcave, castConvex, gap, touching } from './casts.js';
import { type Parts, groupsMeet, isSolid, poseOf } from './parts.js';
import { boundsOf, convexPieces, isConvex } from './shapes.js';

/** A shape of a cluster, somewhere that it may not be. */
interface Piece {
  shape: Shape;
  pose: Pose;
}
interface Candidate {
  collider: Collider;
  part: number;
}

export function nearer(a: SpnHit | undefined, b: SpnHit | undefined): SpnHit | undefined {
  return a && b ? ((b.distance - a.distance || b.part - a.part) < 0 ? b : a) : (a ?? b);
}

const boxOf = ({ shape, pose }: Piece): Box => movedBox(pose, boundsOf(shape));

export class Queries {
  constructor(private readonly parts: Parts) {}

  castSphere({ origin, direction, length: reach }: SpnRay, radius: number, filter: Filter): SpnHit | undefined {
    const ball = { shape: new this.parts.rapier.Ball(radius), pose: { position: origin, rotation: noTurn } };
    return this.near(boxAround([origin, addScaled(origin, direction, reach)], radius + touching), filter)
      .map((candidate) => this.cast(ball, direction, reach, candidate))
      .reduce(nearer, undefined);
  }

  sweep(part: number, from: Pose, move: Vec3, filter: Filter): SpnHit | undefined {
    const reach = length(move);
    if (reach === 0) return undefined;
    return this.pairs(part, from, move, filter)
      .map(([piece, candidate]) => this.cast(piece, scale(move, 1 / reach), reach, candidate))
      .reduce(nearer, undefined);
  }

  overlap(part: number, at: Pose, filter: Filter): number {
    return this.pairs(part, at, zero, filter).reduce((deepest, [{ shape, pose }, { collider }]) => {
      return Math.max(deepest, -(gap(collider, shape, pose, 0)?.distance ?? 0));
    }, 0);
  }

  bounds(part: number): Box | undefined {
    const boxes = this.parts
      .shapesOf(part)
      .map(({ collider, local }) => boxOf({ shape: this.parts.shapeOf(collider), pose: local }));
    return boxes.length > 1 ? boxAround(boxes.flatMap(({ min, max }) => [min, max])) : boxes[0];
  }

  partsIn(box: Box, filter: Filter): number[] {
    return [...new Set(this.near(box, filter).map(({ part }) => part))].sort((a, b) => a - b);
  }

  /** From the last step. A member's own colliders are asked, because they have contacts also while its copies are new. */
  contacts(part: number, margin: number): SpnContact[] {
    const canMeet = this.meeting(part);
    return this.parts.clusterRound(part).flatMap(({ part: member }) =>
      this.parts.shapesOf(member).flatMap(({ collider }) => {
        const counts = (other: Collider): boolean =>
          !this.parts.state.copies.has(other.handle) &&
          canMeet({ collider: other, part: this.parts.partOf(other) }) &&
          this.collide(collider, other);
        return this.parts
          .contactsOf(collider, counts)
          .filter((contact) => contact.gap <= margin)
          .map(({ other, point, normal }) => ({ part: member, other: this.parts.partOf(other), point, normal }));
      }),
    );
  }

  /** A member of a cluster is found by its copy, which Rapier's broad phase has in the right place. */
  counts(collider: Collider): boolean {
    return !this.parts.state.copied.has(collider.handle) && isSolid(collider);
  }

  freshIn(box: Box): Collider[] {
    return [...this.parts.state.fresh]
      .map((handle) => this.parts.colliderWith(handle))
      .filter((collider) => collider !== undefined)
      .filter((collider) => touches(box, boxOf({ shape: this.parts.shapeOf(collider), pose: poseOf(collider) })));
  }

  near(box: Box, filter: Filter): Candidate[] {
    const { world, state } = this.parts;
    const colliders = this.freshIn(box);
    world.collidersWithAabbIntersectingAabb(
      scale(add(box.min, box.max), 0.5),
      scale(sub(box.max, box.min), 0.5),
      (collider) => {
        if (!state.fresh.has(collider.handle)) colliders.push(collider);
        return true;
      },
    );
    const found = colliders
      .filter((collider) => this.counts(collider))
      .map((collider) => ({ collider, part: this.parts.partOf(collider) }));
    const accepted = filter(found.map(({ part }) => part));
    return found.filter(({ part }) => accepted.has(part));
  }

  private collide(a: Collider, b: Collider): boolean {
    return groupsMeet(a.collisionGroups(), b.collisionGroups()) && groupsMeet(a.solverGroups(), b.solverGroups());
  }

  /** Whether something is neither of the part's cluster, nor joined to that so as to pass through it. */
  private meeting(part: number): (candidate: Candidate) => boolean {
    const mover = this.parts.moverOf(part);
    const passed = new Set([mover?.handle]);
    for (const joint of this.parts.jointsOn(mover)) {
      if (!joint.contactsEnabled()) passed.add(joint.body1().handle).add(joint.body2().handle);
    }
    return ({ part: other }) => {
      const body = this.parts.moverOf(other)?.handle;
      return other !== part && (body === undefined || !passed.has(body));
    };
  }

  /** Each shape of the part's cluster, with each collider that it could meet on the way. */
  private pairs(part: number, from: Pose, move: Vec3, filter: Filter): [Piece, Candidate][] {
    const pieces = this.parts.clusterRound(part).flatMap((member) =>
      this.parts.shapesOf(member.part).map(({ collider, local }) => {
        const piece = {
          collider,
          shape: this.parts.shapeOf(collider),
          pose: compose(from, compose(member.local, local)),
        };
        const { min, max } = boxOf(piece);
        return { ...piece, box: boxAround([min, max, add(min, move), add(max, move)], touching) };
      }),
    );
    if (pieces.length === 0) return [];
    const candidates = this.near(boxAround(pieces.flatMap(({ box }) => [box.min, box.max])), filter).filter(
      this.meeting(part),
    );
    return candidates.flatMap((candidate) => {
      const shape = this.parts.shapeOf(candidate.collider);
      const box = boxOf({ shape, pose: poseOf(candidate.collider) });
      const isPlane = shape.type === this.parts.rapier.ShapeType.HalfSpace;
      return pieces
        .filter((piece) => touches(piece.box, box) && this.collide(piece.collider, candidate.collider))
        .flatMap((piece) => (isPlane ? convexPieces(this.parts.rapier, piece.shape, piece.pose) : [piece]))
        .map((piece): [Piece, Candidate] => [piece, candidate]);
    });
  }

  private cast(
    { shape, pose }: Piece,
    direction: Vec3,
    reach: number,
    { collider, part }: Candidate,
  ): SpnHit | undefined {
    const convex = [shape, collider.shape].every((each) => isConvex(this.parts.rapier, each));
    const touch = (convex ? castConvex : castConcave)(collider, shape, pose, direction, reach);
    return touch && { part, ...touch };
  }
}
