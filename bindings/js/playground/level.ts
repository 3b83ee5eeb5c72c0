// The courtyard, and the things that lie in it.
import RAPIER from '@dimforge/rapier3d-compat';
import type { JointOptions, Vec3 } from 'spinneret';
import {
  ConeGeometry,
  Group,
  IcosahedronGeometry,
  Mesh,
  type MeshStandardMaterial,
  OctahedronGeometry,
  Vector3,
} from 'three';
import { type Size, block, board, crate, looks, wheel } from './looks.js';
import type { Things } from './things.js';

const at = (x: number, y: number, z: number): Vector3 => new Vector3(x, y, z);
const cuboid = ([x, y, z]: Size): RAPIER.ColliderDesc => RAPIER.ColliderDesc.cuboid(x / 2, y / 2, z / 2);

export const start = at(0, 0, 14);
export const patrols: [Vec3, Vec3][] = [
  [at(-5, 0, 2.4), at(-8, 0, 2.4)],
  [at(3, 0, -8), at(-3, 0, -8)],
  [at(-11, 0, 11), at(-11, 0, 7)],
];

function buildings(things: Things): void {
  /** It stands on `base`. */
  const solid = (size: Size, base: Vector3, material: MeshStandardMaterial): RAPIER.RigidBody =>
    things.put(block(size, material), base.clone().setY(base.y + size[1] / 2), cuboid(size));
  const capped = ([x, y, z]: Size, base: Vector3, material = looks.stone): void => {
    solid([x, y - 0.25, z], base, material);
    solid([x + 0.2, 0.25, z + 0.2], base.clone().setY(y - 0.25), looks.trim);
  };
  const tower = (x: number, z: number, width: number, height: number): void => {
    capped([width, height, width], at(x, 0, z));
    const roof = new Mesh(new ConeGeometry(0.85 * width, width, 4).rotateY(Math.PI / 4), looks.roof);
    things.put(roof, at(x, height + width / 2, z), RAPIER.ColliderDesc.cone(width / 2, 0.7 * width));
    for (let y = 5; y < height - 2; y += 4) things.put(board([0.5, 1.1, width + 0.06], looks.glow), at(x, y, z));
  };

  solid([50, 1, 90], at(0, -1, -18), looks.paving);
  things.put(block([600, 1, 600], looks.leaves), at(0, -0.55, 0), cuboid([600, 1, 600]));
  for (const side of [-1, 1]) {
    capped([1, 4, 84], at(22 * side, 0, -18));
    capped([43, 4, 1], at(0, 0, 42 * side - 18));
    for (const z of [-60, 24]) tower(22 * side, z, 5, 13);
    for (const z of [-4, -20, -36]) {
      tower(11 * side, z, 2.6, 16);
      things.put(
        new Mesh(new ConeGeometry(1.5, 6, 7), looks.leaves),
        at(18 * side, 3.8, z + 8),
        RAPIER.ColliderDesc.cone(3, 1.5),
      );
      solid([0.4, 1, 0.4], at(18 * side, 0, z + 8), looks.timber);
    }
  }
  for (const z of [-4, -20, -36]) solid([19.4, 0.7, 0.7], at(0, 14, z), looks.timber);
  capped([12, 6, 9], at(0, 0, -52), looks.slate);
  tower(0, -56, 4, 20);

  // A wall to web guards to, and a terrace to leap from.
  capped([7, 3.6, 0.8], at(-6.5, 0, 0.6), looks.slate);
  capped([7, 4.5, 8], at(-17.5, 0, 9), looks.slate);
  capped([2, 1.4, 8], at(-13, 0, 9), looks.slate);
  for (let i = 0; i < 14; i++) {
    const rock = new Mesh(new IcosahedronGeometry(0.22 + 0.1 * Math.sin(i * 7), 0), looks.slate);
    const hull = RAPIER.ColliderDesc.convexHull(Float32Array.from(rock.geometry.getAttribute('position').array));
    things.put(rock, at(4 * Math.sin(i * 2.4), 0.03, -11.5 + 1.5 * Math.cos(i * 5.3)), hull ?? undefined);
  }
}

function props(things: Things): void {
  const { mechanics } = things;
  const prop = (size: Size, place: Vector3, mass: number, object = board(size) as Mesh | Group): RAPIER.RigidBody => {
    const body = things.put(object, place, cuboid(size).setMass(mass), true);
    mechanics.addWeaveable(body);
    return body;
  };
  for (const place of [at(0.6, 0.5, 8), at(2.6, 0.5, 6.5), at(-1.6, 0.5, 5.5), at(4.5, 0.5, 2), at(4.5, 1.5, 2)])
    prop([1, 1, 1], place, 20, crate());
  for (const i of [0, 1, 2]) prop([0.6, 0.12, 3], at(6.4 + 0.8 * i, 0.06, 2), 10);

  const axle: JointOptions = { kind: 'hinge', motor: { speed: 600, force: 120 } };
  const addWheel = (place: Vector3, upright: boolean): RAPIER.RigidBody => {
    const object = wheel(0.45, 0.2).rotateZ(upright ? Math.PI / 2 : 0);
    const body = things.put(object, place, RAPIER.ColliderDesc.cylinder(0.1, 0.45).setMass(8).setFriction(1.2), true);
    mechanics.addWeaveable(body, {
      snapPoints: [1, -1].map((y) => ({ position: at(0, 0.1 * y, 0), normal: at(0, y, 0), joint: axle })),
    });
    return body;
  };
  prop([1.4, 0.25, 3], at(11, 0.13, 6), 30, board([1.4, 0.25, 3], looks.teal));
  const cart = prop([1.4, 0.25, 3], at(6.5, 0.45, 10), 40, board([1.4, 0.25, 3], looks.teal));
  for (const [x, z] of [
    [-1, -1],
    [1, -1],
    [-1, 1],
    [1, 1],
  ] as const) {
    addWheel(at(13.5 + 0.6 * x, 0.1, 6 + 0.6 * z), false);
    const hub = at(6.5 + 0.8 * x, 0.45, 10 + z);
    mechanics.join(cart, addWheel(hub, true), { ...axle, at: hub, axis: at(-1, 0, 0) });
  }

  const lamp = prop([0.6, 0.8, 0.6], at(-5, 6, -4), 12, board([0.6, 0.8, 0.6], looks.glow));
  mechanics.tieLine(null, lamp, { at: at(-5, 13.98, -4), to: at(-5, 6.4, -4) });
  for (const place of [at(-13, 1.8, 11), at(0, 6.4, -50)]) {
    const gem = new Group().add(new Mesh(new OctahedronGeometry(0.3), looks.gem));
    mechanics.addCollectible(things.put(gem, place, cuboid([0.3, 0.56, 0.3]).setMass(2), true));
  }
}

export function buildLevel(things: Things): void {
  buildings(things);
  props(things);
}
