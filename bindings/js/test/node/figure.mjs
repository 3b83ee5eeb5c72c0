// A skinned figure of boxes, in centimetres, with one of them for each bone.
import {
  Bone,
  BoxGeometry,
  Float32BufferAttribute,
  Group,
  MeshStandardMaterial,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

const pair = (name, parent, from, to, thickness) =>
  [
    ['Left', 1],
    ['Right', -1],
  ].map(([side, x]) => [
    side + name,
    parent.replace('*', side),
    [x * from[0], ...from.slice(1)],
    [x * to[0], ...to.slice(1)],
    thickness,
  ]);

export function figure() {
  const layout = [
    ['Hips', '', [0, 90, 0], [0, 110, 0], 28],
    ['Chest', 'Hips', [0, 110, 0], [0, 150, 0], 30],
    ['Head', 'Chest', [0, 150, 0], [0, 180, 0], 20],
    ...pair('Arm', 'Chest', [16, 142, 0], [46, 142, 0], 10),
    ...pair('ForeArm', '*Arm', [46, 142, 0], [80, 142, 0], 8),
    ...pair('UpLeg', 'Hips', [10, 90, 0], [10, 48, 0], 13),
    ...pair('Leg', '*UpLeg', [10, 48, 0], [10, 8, 0], 11),
    ...pair('Foot', '*Leg', [10, 4, -3], [10, 4, 20], 8),
  ];
  const model = new Group();
  const bones = [];
  const boxes = layout.map(([name, parent, from, to, thickness], index) => {
    const [start, end] = [new Vector3(...from), new Vector3(...to)];
    const bone = Object.assign(new Bone(), { name });
    bone.position.copy(start);
    (model.getObjectByName(parent) ?? model).attach(bone);
    bones.push(bone);
    const box = new BoxGeometry(thickness, thickness, start.distanceTo(end), 2, 2, 4).lookAt(end.clone().sub(start));
    box.translate(...start.lerp(end, 0.5));
    const each = (values) => Array(box.attributes.position.count).fill(values).flat();
    box.setAttribute('skinIndex', new Uint16BufferAttribute(each([index, 0, 0, 0]), 4));
    return box.setAttribute('skinWeight', new Float32BufferAttribute(each([1, 0, 0, 0]), 4));
  });
  const mesh = new SkinnedMesh(mergeGeometries(boxes), new MeshStandardMaterial({ color: 0x2a7a3a }));
  model.add(mesh).updateMatrixWorld(true);
  mesh.bind(new Skeleton(bones));
  return model;
}
