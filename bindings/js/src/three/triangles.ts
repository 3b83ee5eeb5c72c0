// The triangles of three.js objects, as plain arrays.
import {
  type BufferAttribute,
  type BufferGeometry,
  type InstancedMesh,
  type InterleavedBufferAttribute,
  Matrix4,
  type Mesh,
  type Object3D,
  Quaternion,
  type SkinnedMesh,
  Vector3,
} from 'three';
import type { Pose } from '../math.js';
import type { DrawnMesh } from '../sheet.js';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

const unpacked = new WeakMap<object, { version: number; numbers: ArrayLike<number> }>();

/** An attribute may be interleaved or quantized. It is unpacked again only when it has changed. */
function numbersOf<List extends Float32Array | Uint16Array | Uint32Array>(
  attribute: Attribute,
  Kind: new (size: number) => List,
  size: number,
): List {
  const version = 'data' in attribute ? attribute.data.version : attribute.version;
  const known = unpacked.get(attribute);
  if (known?.version === version) return known.numbers as List;
  const numbers = new Kind(attribute.count * size);
  for (let i = 0; i < attribute.count; i++) {
    for (let k = 0; k < Math.min(size, attribute.itemSize); k++) numbers[i * size + k] = attribute.getComponent(i, k);
  }
  unpacked.set(attribute, { version, numbers });
  return numbers;
}

export function trianglesOf(geometry: BufferGeometry): Pick<DrawnMesh, 'positions' | 'indices'> {
  const { position } = geometry.attributes;
  if (!position) return { positions: new Float32Array(), indices: new Uint32Array() };
  const all = geometry.index
    ? numbersOf(geometry.index, Uint32Array, 1)
    : new Uint32Array(position.count).map((_, i) => i);
  return { positions: numbersOf(position, Float32Array, 3), indices: all.subarray(0, all.length - (all.length % 3)) };
}

export const matrixOf = ({ position, rotation }: Pose): Matrix4 =>
  new Matrix4().compose(
    new Vector3().copy(position),
    new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w),
    new Vector3(1, 1, 1),
  );

export const isSkinned = (object: Object3D): object is SkinnedMesh => 'isSkinnedMesh' in object;

/** `matrixOf` gives a bone's matrix, which the inverse bind matrix is multiplied by. */
export function skinOf(mesh: SkinnedMesh, matrixOf: (bone: Object3D) => Matrix4): DrawnMesh['skin'] {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  if (!skinIndex || !skinWeight) return undefined;
  const { bones, boneInverses } = mesh.skeleton;
  const palette = new Float32Array(16 * bones.length);
  const matrix = new Matrix4();
  bones.forEach((bone, i) =>
    matrix
      .multiplyMatrices(matrixOf(bone), boneInverses[i] ?? new Matrix4())
      .multiply(mesh.bindMatrix)
      .toArray(palette, 16 * i),
  );
  return { joints: numbersOf(skinIndex, Uint16Array, 4), weights: numbersOf(skinWeight, Float32Array, 4), palette };
}

/** The visible meshes at and below an object, without this package's own effects. */
export function meshesIn(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  const visit = (object: Object3D): void => {
    if (!object.visible || 'isEffect' in object) return;
    if ('isMesh' in object) meshes.push(object as Mesh);
    object.children.forEach(visit);
  };
  visit(root);
  return meshes;
}

export interface Drawn extends DrawnMesh {
  mesh: Mesh;
  matrix: Matrix4;
}

/** As they are now, in the world. Morph targets are left out. */
export function drawnIn(root: Object3D): Drawn[] {
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true);
  return meshesIn(root).flatMap((mesh) => {
    const skin = isSkinned(mesh) ? skinOf(mesh, (bone) => bone.matrixWorld) : undefined;
    const world =
      skin && isSkinned(mesh) ? mesh.matrixWorld.clone().multiply(mesh.bindMatrixInverse) : mesh.matrixWorld;
    const instances = 'isInstancedMesh' in mesh ? (mesh as InstancedMesh) : undefined;
    const matrices = instances
      ? Array.from({ length: instances.count }, (_, i) =>
          new Matrix4().fromArray(instances.instanceMatrix.array, 16 * i).premultiply(world),
        )
      : [world];
    return matrices.map((matrix) => ({
      ...trianglesOf(mesh.geometry),
      mesh,
      matrix,
      transform: matrix.elements,
      skin,
    }));
  });
}

/** Its vertices in the world, after skinning. */
export function placed({ positions, skin, matrix }: Drawn): Float32Array {
  const out = new Float32Array(positions.length);
  const add = (
    to: Float32Array,
    from: Float32Array,
    vertex: number,
    m: ArrayLike<number>,
    first: number,
    weight: number,
  ): void => {
    const [x, y, z] = [from[vertex] ?? 0, from[vertex + 1] ?? 0, from[vertex + 2] ?? 0];
    for (let k = 0; k < 3; k++) {
      const moved =
        (m[first + k] ?? 0) * x + (m[first + 4 + k] ?? 0) * y + (m[first + 8 + k] ?? 0) * z + (m[first + 12 + k] ?? 0);
      to[vertex + k] = (to[vertex + k] ?? 0) + moved * weight;
    }
  };
  const skinned = skin ? new Float32Array(positions.length) : positions;
  skin?.weights.forEach((weight, i) => {
    if (weight > 0) add(skinned, positions, 3 * (i >> 2), skin.palette, 16 * (skin.joints[i] ?? 0), weight);
  });
  for (let vertex = 0; vertex < positions.length; vertex += 3) add(out, skinned, vertex, matrix.elements, 0, 1);
  return out;
}
