// Rays at drawn meshes, so that a blanket needs no physics engine.
import { Box3, type Object3D, Quaternion, Ray, Triangle, Vector3 } from 'three';
import type { SpnHit, SpnRay } from '../abi.js';
import type { Queries, Surfaces } from '../backend.js';
import { invalid } from '../errors.js';
import { type Drawn, drawnIn, placed } from './triangles.js';

/** Triangles that follow each other mostly lie together, so each run of this many indices gets a box. */
const run = 96;

interface Piece {
  part: number;
  points: Float32Array;
  indices: Uint32Array;
  box: Box3;
}

const triangle = new Triangle();
const point = new Vector3();

function piecesOf(drawn: Drawn, part: number): Piece[] {
  const points = placed(drawn);
  return Array.from({ length: Math.ceil(drawn.indices.length / run) }, (_, i) => {
    const indices = drawn.indices.subarray(i * run, (i + 1) * run);
    const box = new Box3();
    for (const index of indices) box.expandByPoint(point.fromArray(points, 3 * index));
    return { part, points, indices, box: box.expandByScalar(1e-4) };
  });
}

function cast({ origin, direction, length }: SpnRay, pieces: readonly Piece[]): SpnHit | undefined {
  const ray = new Ray(new Vector3().copy(origin), new Vector3().copy(direction));
  let nearest: SpnHit | undefined;
  for (const { part, points, indices } of pieces.filter(({ box }) => ray.intersectsBox(box))) {
    for (let i = 0; i < indices.length; i += 3) {
      triangle.a.fromArray(points, 3 * (indices[i] ?? 0));
      triangle.b.fromArray(points, 3 * (indices[i + 1] ?? 0));
      triangle.c.fromArray(points, 3 * (indices[i + 2] ?? 0));
      const distance =
        ray.intersectTriangle(triangle.a, triangle.b, triangle.c, false, point)?.distanceTo(origin) ?? Infinity;
      if (distance >= (nearest?.distance ?? length)) continue;
      const normal = triangle.getNormal(new Vector3());
      nearest = { part, distance, point: point.clone(), normal: normal.dot(direction) > 0 ? normal.negate() : normal };
    }
  }
  return nearest;
}

/** A locked blanket follows each object as a whole. They may be skinned, and may move. */
export class MeshSurfaces implements Surfaces<Object3D> {
  readonly backend: Queries<Object3D>;

  constructor(objects: readonly Object3D[]) {
    const known = new Map<Object3D, { pose: string; pieces: Piece[] }>();
    const piecesIn = (object: Object3D, part: number): Piece[] => {
      const drawn = drawnIn(object);
      const pose = drawn.map(({ matrix, skin }) => `${matrix.elements.join()} ${skin?.palette.join()}`).join();
      if (known.get(object)?.pose !== pose)
        known.set(object, { pose, pieces: drawn.flatMap((each) => piecesOf(each, part)) });
      return known.get(object)?.pieces ?? [];
    };
    this.backend = {
      partOf: (object) => objects.indexOf(object) + 1 || invalid('That object is not among these surfaces.'),
      bodyOf: (part) => objects[part - 1],
      pose(part) {
        const object = objects[part - 1];
        return (
          object && {
            position: object.getWorldPosition(new Vector3()),
            rotation: object.getWorldQuaternion(new Quaternion()),
          }
        );
      },
      castRays(rays, filter) {
        const accepted = filter(objects.map((_, i) => i + 1));
        const pieces = objects.flatMap((object, i) => (accepted.has(i + 1) ? piecesIn(object, i + 1) : []));
        return rays.map((ray) => cast(ray, pieces));
      },
    };
  }
}
