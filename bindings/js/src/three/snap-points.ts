// A model's shape, for a weaveable.
import { type BufferGeometry, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { findSnapPoints } from '../jobs.js';
import type { SnapPoint } from '../types.js';
import { drawnIn, placed, trianglesOf } from './triangles.js';

/** All the triangles of an object in one list, as for a collider: at its scale, but without its position and rotation. */
export function shapeOf(object: Object3D): { positions: Float32Array; indices: Uint32Array } {
  const drawn = drawnIn(object);
  const frame = new Matrix4().compose(
    object.getWorldPosition(new Vector3()),
    object.getWorldQuaternion(new Quaternion()),
    new Vector3(1, 1, 1),
  );
  const positions = new Float32Array(drawn.reduce((sum, each) => sum + each.positions.length, 0));
  const indices = new Uint32Array(drawn.reduce((sum, each) => sum + each.indices.length, 0));
  let [first, next] = [0, 0];
  for (const each of drawn) {
    positions.set(placed({ ...each, matrix: frame.clone().invert().multiply(each.matrix) }), 3 * first);
    indices.set(
      each.indices.map((index) => first + index),
      next,
    );
    first += each.positions.length / 3;
    next += each.indices.length;
  }
  return { positions, indices };
}

/** At least six, for any geometry or object. `spacing` is that of the rows along long faces. */
export function snapPointsOf(shape: BufferGeometry | Object3D, spacing = 1): SnapPoint[] {
  const { positions, indices } = 'isObject3D' in shape ? shapeOf(shape) : trianglesOf(shape);
  return findSnapPoints(positions, indices, spacing);
}
