// A visitor's own model, as a guard or as props.
import RAPIER from '@dimforge/rapier3d-compat';
import { Puppet, shapeOf, snapPointsOf } from 'spinneret/three';
import { Box3, Group, LoadingManager, MathUtils, type Object3D, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { causeOf } from './page.js';
import type { Sandbox } from './sandbox.js';

const mostBytes = 200e6;
const mostTriangles = 2e6;
let draco: DRACOLoader | undefined;

export interface Model {
  name: string;
  gltf: GLTF;
  missing: string[];
}

export async function loadModel(file: File): Promise<Model> {
  if (file.size === 0) throw new Error('it is empty');
  if (file.size > mostBytes) throw new Error(`it is larger than ${mostBytes / 1e6} MB`);
  const missing: string[] = [];
  // A file may name others, on any site. None is fetched.
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    missing.push(url);
    return 'data:,';
  });
  const loader = new GLTFLoader(manager)
    .setDRACOLoader((draco ??= new DRACOLoader()))
    .setMeshoptDecoder(MeshoptDecoder);
  try {
    return { name: file.name, gltf: await loader.parseAsync(await file.arrayBuffer(), ''), missing };
  } catch (cause) {
    const why = missing[0]
      ? `it needs another file, "${missing[0]}". Export it as one .glb`
      : `it is not a whole glTF 2 model (${causeOf(cause)})`;
    throw new Error(why, { cause });
  }
}

/** The ground at a place ahead of the player that has room, for something of this radius. */
function room({ things, hero }: Sandbox, yaw: number, radius: number): Vector3 {
  const { world } = things.physics;
  const noTurn = { x: 0, y: 0, z: 0, w: 1 };
  for (let i = 0; i < 60; i++) {
    const angle = yaw + Math.PI + 0.45 * Math.ceil((i % 15) / 2) * (-1) ** i;
    const above = new Vector3()
      .setFromCylindricalCoords(3.5 + 2 * Math.floor(i / 15), angle, radius + 0.6)
      .add(hero.feet);
    const ground = world.castRay(new RAPIER.Ray(above, new Vector3(0, -1, 0)), 40, true);
    if (
      ground?.collider.parent()?.isFixed() &&
      !world.intersectionWithShape(above, noTurn, new RAPIER.Ball(radius + 0.2))
    ) {
      return above.setY(above.y - ground.timeOfImpact);
    }
  }
  throw new Error('there is no room for it here. Walk into the open, and try again');
}

function addGuard(sandbox: Sandbox, model: Object3D, { animations }: GLTF, yaw: number): string {
  const puppet = new Puppet(model, { clips: animations });
  const feet = room(sandbox, yaw, 0.9);
  sandbox.addGuard(puppet, [feet, feet], yaw);
  return `is a guard with ${puppet.limbs.length} limbs. Web it!`;
}

function addProps(sandbox: Sandbox, model: Object3D, yaw: number): string {
  const box = new Box3().setFromObject(model, true);
  const longest = Math.max(...box.getSize(new Vector3()));
  if (!(longest > 0 && longest < Infinity)) throw new Error('its triangles have no size');
  const scale = MathUtils.clamp(longest, 0.6, 2.5) / longest;
  const centered = new Group().add(model);
  centered.scale.setScalar(scale);
  centered.position.copy(box.getCenter(new Vector3())).multiplyScalar(-scale);
  const prop = new Group().add(centered);
  const { positions } = shapeOf(prop);
  const snapPoints = snapPointsOf(prop);
  const half = box
    .getSize(new Vector3())
    .multiplyScalar(scale / 2)
    .max(new Vector3(0.02, 0.02, 0.02));
  // A flat thing has no hull.
  const hull = Math.min(...half) > 0.02 ? RAPIER.ColliderDesc.convexHull(positions) : null;
  const feet = room(sandbox, yaw, half.length());
  for (const layer of [0, 1, 2]) {
    const collider = (hull ?? RAPIER.ColliderDesc.cuboid(half.x, half.y, half.z)).setMass(20);
    const body = sandbox.things.put(
      prop.clone(),
      feet.clone().setY(feet.y + (2 * layer + 1) * (half.y + 0.02)),
      collider,
      true,
    );
    sandbox.things.mechanics.addWeaveable(body, { snapPoints });
  }
  return `is three props with ${snapPoints.length} snap points each${scale === 1 ? '' : `, at ${scale.toPrecision(2)} times its size`}. Build with them!`;
}

/** Puts it ahead of a player who looks along `yaw`, and returns a sentence about it. */
export function addModel(sandbox: Sandbox, { name, gltf, missing }: Model, yaw: number): string {
  const model = clone(gltf.scenes.length > 0 ? gltf.scene : new Group());
  const triangles = shapeOf(model).indices.length / 3;
  if (triangles === 0) throw new Error('it has no triangles');
  if (triangles > mostTriangles) throw new Error(`it has more than ${mostTriangles / 1e6} million triangles`);
  for (const light of model.getObjectsByProperty('isLight', true)) light.removeFromParent();
  const said = model.getObjectByProperty('isSkinnedMesh', true)
    ? addGuard(sandbox, model, gltf, yaw)
    : addProps(sandbox, model, yaw);
  sandbox.forgetThePast();
  return `${name} ${said}${missing[0] ? ` It lacks "${missing[0]}", which is another file.` : ''}`;
}
