// What the queries need to know of a shape.
import type * as Rapier from '@dimforge/rapier3d-compat';
import {
  type Box,
  type Pose,
  compose,
  type Vec3,
  add,
  boxAround,
  cornersOf,
  movedBox,
  noTurn,
  scale,
  times,
  vec,
  vectorsIn,
  zero,
} from '../math.js';
import type { RapierModule } from './parts.js';

/** The fields that Rapier's shapes have between them. */
type AnyShape = Partial<
  Omit<Rapier.RoundCuboid, 'type'> &
    Omit<Rapier.Capsule, 'type'> &
    Omit<Rapier.Triangle, 'type'> &
    Omit<Rapier.Compound, 'type' | 'flags'> &
    Omit<Rapier.TriMesh, 'type' | 'flags'> &
    Omit<Rapier.Heightfield, 'type' | 'flags'> &
    Omit<Rapier.Voxels, 'type'>
>;

const knownBounds = new WeakMap<Rapier.Shape, Box>();
const prepared = new WeakMap<Rapier.Shape, Rapier.Shape>();
const hulls = new WeakMap<Rapier.Shape, Rapier.Shape>();
const capsuleType = 2;
const far = 1e4;

/** Whether it is made of a list, and so is slow to copy or to measure. */
export const isLarge = (shape: Rapier.Shape): boolean =>
  ['vertices', 'heights', 'shapes', 'data'].some((list) => list in shape);

function pointsRound(shape: AnyShape, isCapsule: boolean): Vec3[] {
  const both = (half: Vec3): Vec3[] => [half, scale(half, -1)];
  const { radius, halfHeight, shapes, positions, rotations, heights, voxelSize } = shape;
  if (shape.halfExtents) return both(shape.halfExtents);
  if (radius !== undefined)
    return both(vec(radius, halfHeight === undefined ? radius : halfHeight + (isCapsule ? radius : 0), radius));
  if (shape.vertices) return vectorsIn(shape.vertices);
  if (shape.a && shape.b) return [shape.a, shape.b, shape.c ?? shape.a];
  if (shapes) {
    return shapes.flatMap((piece, i) =>
      cornersOf(movedBox({ position: positions?.[i] ?? zero, rotation: rotations?.[i] ?? noTurn }, boundsOf(piece))),
    );
  }
  if (heights && shape.scale) {
    const [low, high] = [heights.reduce((a, b) => Math.min(a, b)), heights.reduce((a, b) => Math.max(a, b))];
    return [times(vec(-0.5, low, -0.5), shape.scale), times(vec(0.5, high, 0.5), shape.scale)];
  }
  if (shape.data && voxelSize) {
    const { min, max } = boxAround(vectorsIn(shape.data));
    return shape.data instanceof Int32Array
      ? [times(min, voxelSize), times(add(max, vec(1, 1, 1)), voxelSize)]
      : [min, max];
  }
  return both(vec(far, far, far));
}

export function boundsOf(shape: Rapier.Shape): Box {
  const fields = shape as AnyShape;
  const bounds =
    knownBounds.get(shape) ?? boxAround(pointsRound(fields, shape.type.valueOf() === capsuleType), fields.borderRadius);
  if (isLarge(shape)) knownBounds.set(shape, bounds);
  return bounds;
}

export function isConvex({ ShapeType }: RapierModule, shape: Rapier.Shape): boolean {
  return ![ShapeType.TriMesh, ShapeType.HeightField, ShapeType.Compound, ShapeType.Polyline, ShapeType.Voxels].includes(
    shape.type,
  );
}

/** What is the same as the shape against a half-space. Rapier's own answer for a compound or a mesh there is wrong. */
export function convexPieces(
  rapier: RapierModule,
  shape: Rapier.Shape,
  pose: Pose,
): { shape: Rapier.Shape; pose: Pose }[] {
  const { shapes, positions, rotations, vertices } = shape as AnyShape;
  if (shapes) {
    return shapes.flatMap((piece, i) =>
      convexPieces(
        rapier,
        piece,
        compose(pose, { position: positions?.[i] ?? zero, rotation: rotations?.[i] ?? noTurn }),
      ),
    );
  }
  if (!vertices || isConvex(rapier, shape)) return [{ shape, pose }];
  const hull = hulls.get(shape) ?? new rapier.ConvexPolyhedron(vertices);
  hulls.set(shape, hull);
  return [{ shape: hull, pose }];
}

/** Rapier builds a hull or a mesh anew for each query with it. This one is built once, and freed by the collector. */
export function forQueries(shape: Rapier.Shape): Rapier.Shape {
  if (!isLarge(shape)) return shape;
  let ready = prepared.get(shape);
  if (!ready) {
    const raw = Object.assign(shape.intoRaw(), { free: () => undefined });
    ready = Object.assign(Object.create(shape) as Rapier.Shape, { intoRaw: () => raw });
    prepared.set(shape, ready);
  }
  return ready;
}
