// The fine mesh and the threads that a web is drawn with.
import * as abi from './abi.js';
import { invalid } from './errors.js';
import type { Pose } from './math.js';
import { Owner, call, get, list, listBytes, putAll, putBytes, word } from './native.js';
import type { BlanketStatus } from './status.js';

/** Triangles as you draw them. Matrices are 4 by 4, column by column. */
export interface DrawnMesh {
  positions: Float32Array;
  /** Three to a triangle, wound either way. Those near the web are enough. */
  indices: Uint32Array;
  /** Into the world, after skinning. */
  transform?: ArrayLike<number>;
  /** The web has caught it, as opposed to scenery. The sheet then clears even its thinnest parts. */
  caught?: boolean;
  /** Four joints and weights for each position; and for each joint, its matrix times its inverse bind matrix. */
  skin?: { joints: Uint16Array; weights: Float32Array; palette: Float32Array };
}

export interface Threads {
  /** Seven numbers for each point: x, y, z, u, v, the width, and the line. Neighbours on one line are connected. */
  points: Float32Array;
  /** An opacity for each vertex of the sheet. */
  film: Float32Array;
}

export function drawnMesh({ positions, indices, transform, caught, skin }: DrawnMesh): abi.Loose<abi.SpnDrawnMesh> {
  const positionCount = Math.floor(positions.length / 3);
  const typed = positions instanceof Float32Array && indices instanceof Uint32Array;
  if (!typed || (transform && transform.length !== 16)) {
    invalid('A mesh needs a Float32Array of positions, a Uint32Array of indices, and 16 numbers in a transform.');
  }
  if (skin && (skin.joints.byteLength !== 8 * positionCount || skin.weights.byteLength !== 16 * positionCount)) {
    invalid('A skin needs four joints in a Uint16Array, and four weights in a Float32Array, for each position.');
  }
  return {
    positions: putBytes(positions),
    indices: putBytes(indices),
    positionCount,
    indexCount: indices.length,
    transform,
    caught,
    ...(skin && {
      joints: putBytes(skin.joints),
      weights: putBytes(skin.weights),
      palette: putBytes(skin.palette),
      jointCount: Math.floor(skin.palette.length / 16),
    }),
  };
}

/** A square grid that is pulled taut over whatever lies between a blanket's joints. Keep one for each web. */
export class Sheet extends Owner {
  // As last seen. A list that does not fit is asked for twice.
  #vertexCount = 0;
  #pointCount = 0;

  constructor() {
    super(
      get(word, (c, out) => c.spn_sheet_create(out)),
      (handle) => call((c) => c.spn_sheet_destroy(handle)),
    );
  }

  /** Call it for each frame. Without meshes it lies on the colliders, which takes a thousand rays. */
  update(web: BlanketStatus, meshes?: readonly DrawnMesh[]): void {
    call(() => web.fit(this.handle, meshes && putAll(abi.SpnDrawnMesh, meshes.map(drawnMesh)), meshes?.length));
  }

  /** Row by row, with eight numbers for each: its position, its normal, and u and v. */
  vertices(): Float32Array {
    const { size } = abi.SpnSheetVertex;
    const bytes = listBytes(size, (c, ...buffer) => c.spn_sheet_vertices(this.handle, ...buffer), this.#vertexCount);
    this.#vertexCount = bytes.byteLength / size;
    return new Float32Array(bytes);
  }

  /** The blanket's joints as they lie on the sheet, for a web model of your own. */
  joints(): Pose[] {
    return list(abi.SpnPose, (c, ...buffer) => c.spn_sheet_joints(this.handle, ...buffer));
  }

  /** No two seeds give the same web. The threads unfurl with its age, and snap one by one with its wear. */
  threads(seed: number, { age, wear }: { age: number; wear: number }): Threads {
    const bytes = listBytes(
      abi.SpnThreadPoint.size,
      (c, ...buffer) => c.spn_sheet_threads(this.handle, seed, age, wear, ...buffer),
      this.#pointCount,
    );
    const [points, words] = [new Float32Array(bytes), new Uint32Array(bytes)];
    for (let i = 6; i < points.length; i += 7) points[i] = words[i] ?? 0;
    this.#pointCount = Math.max(this.#pointCount, points.length / 7);
    const film = listBytes(4, (c, ...buffer) => c.spn_sheet_film(this.handle, ...buffer), this.#vertexCount);
    return { points, film: new Float32Array(film) };
  }
}
