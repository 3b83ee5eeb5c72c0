// One actor's claw.
import {
  type ColorRepresentation,
  ConeGeometry,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  Object3D,
  SphereGeometry,
  Vector3,
} from 'three';
import { type Vec3, distance } from '../math.js';
import type { ActorStatus } from '../status.js';
import { Effect } from './effect.js';

const mostLinks = 160;
const linkLength = 0.14;

/** A chain of links from the hand to a head with three fingers, which close on what they have. */
export class ClawArm extends Effect {
  readonly #links: InstancedMesh;
  readonly #fingers: Mesh[];

  constructor(color: ColorRepresentation = 0xffb02e) {
    super();
    const material = new MeshStandardMaterial({ color, roughness: 0.4, emissive: color, emissiveIntensity: 0.25 });
    this.#links = new InstancedMesh(new SphereGeometry(0.045, 8, 6).scale(1, 1, 1.9), material, mostLinks);
    this.#links.frustumCulled = false;
    const finger = new ConeGeometry(0.05, 0.34, 6).translate(0, 0.17, 0).rotateX(Math.PI / 2);
    this.#fingers = [0, 1, 2].map(() => new Mesh(finger, material));
    this.add(this.#links, ...this.#fingers);
    for (const child of this.children) child.castShadow = true;
    this.visible = false;
  }

  /** `status` is from `Mechanics.status`. The arm starts at the chest unless a hand is given. */
  update({ claw, chest }: Pick<ActorStatus<unknown>, 'claw' | 'chest'>, hand: Vec3 = chest): void {
    this.visible = claw !== undefined;
    if (!claw) return;
    const [from, to] = [new Vector3().copy(hand), new Vector3().copy(claw.head)];
    const matrix = new Matrix4().lookAt(to, from, Object3D.DEFAULT_UP);
    this.#links.count = Math.min(Math.ceil(distance(from, to) / linkLength), mostLinks);
    for (let i = 0; i < this.#links.count; i++)
      this.#links.setMatrixAt(i, matrix.setPosition(to.clone().lerp(from, i / this.#links.count)));
    this.#links.instanceMatrix.needsUpdate = true;
    this.#fingers.forEach((finger, i) => {
      finger.position.copy(to);
      finger.quaternion.setFromRotationMatrix(matrix);
      finger
        .translateZ(-0.15)
        .rotateZ((2 * Math.PI * i) / 3)
        .rotateX(claw.state === 'extending' ? 0.8 : 0.35);
    });
  }
}
