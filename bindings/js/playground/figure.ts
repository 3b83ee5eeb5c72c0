// A skinned figure with a few clips, made in code, so that the site needs no model.
import {
  AnimationClip,
  Bone,
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  Euler,
  Float32BufferAttribute,
  Group,
  MeshStandardMaterial,
  Quaternion,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  SphereGeometry,
  Uint16BufferAttribute,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

type Point = [x: number, y: number, z: number];
/** A bone and the capsule on it. */
type Segment = [name: string, parent: string, from: Point, to: Point, radius: number, dark: boolean];

const sides = [
  ['Left', 1],
  ['Right', -1],
] as const;

const segments: Segment[] = [
  ['Hips', '', [0, 0.95, 0], [0, 1, 0], 0.155, true],
  ['Spine', 'Hips', [0, 1.06, 0], [0, 1.18, 0], 0.14, false],
  ['Chest', 'Spine', [0, 1.24, 0], [0, 1.33, 0], 0.185, false],
  ['Head', 'Chest', [0, 1.52, 0], [0, 1.56, 0], 0.06, true],
  ...sides.flatMap(([side, x]): Segment[] => [
    [`${side}Arm`, 'Chest', [0.22 * x, 1.41, 0], [0.31 * x, 1.13, 0], 0.062, false],
    [`${side}ForeArm`, `${side}Arm`, [0.31 * x, 1.13, 0], [0.38 * x, 0.88, 0.02], 0.052, false],
    [`${side}Hand`, `${side}ForeArm`, [0.38 * x, 0.88, 0.02], [0.39 * x, 0.83, 0.03], 0.062, true],
    [`${side}UpLeg`, 'Hips', [0.1 * x, 0.9, 0], [0.11 * x, 0.51, 0.01], 0.085, false],
    [`${side}Leg`, `${side}UpLeg`, [0.11 * x, 0.51, 0.01], [0.11 * x, 0.12, -0.01], 0.07, true],
    [`${side}Foot`, `${side}Leg`, [0.11 * x, 0.06, -0.02], [0.11 * x, 0.06, 0.13], 0.06, true],
  ]),
];

function skinned(geometry: BufferGeometry, bone: number, color: number): BufferGeometry {
  const each = (values: number[]): number[] =>
    Array<number[]>(geometry.getAttribute('position').count).fill(values).flat();
  return geometry
    .setAttribute('skinIndex', new Uint16BufferAttribute(each([bone, 0, 0, 0]), 4))
    .setAttribute('skinWeight', new Float32BufferAttribute(each([1, 0, 0, 0]), 4))
    .setAttribute('color', new Float32BufferAttribute(each(new Color(color).toArray()), 3));
}

/** `pose` gives the angles of one side's bones, at a phase of the loop. */
function clip(name: string, seconds: number, pose: (phase: number, x: number) => Record<string, Point>): AnimationClip {
  const times = Array.from({ length: 17 }, (_, i) => (seconds * i) / 16);
  const tracks = sides.flatMap(([side, x]) =>
    Object.keys(pose(0, x)).map((bone) => {
      const turns = times.map((time) =>
        new Quaternion().setFromEuler(new Euler(...(pose((2 * Math.PI * time) / seconds, x)[bone] ?? [0, 0, 0]))),
      );
      return new QuaternionKeyframeTrack(
        `${side}${bone}.quaternion`,
        times,
        turns.flatMap((turn) => turn.toArray()),
      );
    }),
  );
  return new AnimationClip(name, seconds, tracks);
}

const clips = [
  clip('idle', 3, (phase, x) => ({ Arm: [0, 0, x * (0.03 * Math.sin(phase) - 0.1)], ForeArm: [-0.25, 0, 0] })),
  clip('run', 0.66, (phase, x) => ({
    Arm: [0.7 * x * Math.sin(phase), 0, -0.1 * x],
    ForeArm: [-1.2, 0, 0],
    UpLeg: [-0.2 - 0.65 * x * Math.sin(phase), 0, 0],
    Leg: [0.7 + 0.6 * x * Math.cos(phase), 0, 0],
  })),
  clip('jump', 1, (_, x) => ({
    Arm: x < 0 ? [-2.7, 0, 0] : [0.3, 0, 0.6],
    UpLeg: [-0.35 - 0.4 * x, 0, 0],
    Leg: [0.9, 0, 0],
  })),
  clip('cast', 1, (_, x) => ({ Arm: x < 0 ? [-1.5, 0, 0.2] : [-0.5, 0, -0.1], ForeArm: [x < 0 ? -0.1 : -1.3, 0, 0] })),
];

export function figure(color: number): { model: Group; clips: AnimationClip[] } {
  const model = new Group();
  const bones: Bone[] = [];
  const parts = segments.map(([name, parent, from, to, radius, dark], index) => {
    const [start, end] = [new Vector3(...from), new Vector3(...to)];
    const bone = Object.assign(new Bone(), { name });
    bone.position.copy(start);
    (bones.find((each) => each.name === parent) ?? model).attach(bone);
    bones.push(bone);
    const capsule = new CapsuleGeometry(radius, start.distanceTo(end), 4, 10)
      .rotateX(Math.PI / 2)
      .lookAt(end.clone().sub(start));
    return skinned(
      capsule.scale(1, 1, index < 3 ? 0.75 : 1).translate(...start.lerp(end, 0.5).toArray()),
      index,
      dark ? 0x262838 : color,
    );
  });
  parts.push(
    skinned(new SphereGeometry(0.135, 16, 12).translate(0, 1.67, 0), 3, color),
    skinned(new CapsuleGeometry(0.05, 0.1, 3, 8).rotateZ(Math.PI / 2).translate(0, 1.68, 0.095), 3, 0xfff2d0),
  );
  const mesh = new SkinnedMesh(
    mergeGeometries(parts),
    new MeshStandardMaterial({ vertexColors: true, roughness: 0.55 }),
  );
  model.add(mesh).updateMatrixWorld(true);
  mesh.bind(new Skeleton(bones));
  return { model, clips };
}
