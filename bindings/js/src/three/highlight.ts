// What Weave shows one player: the target, the beam, where the held cluster would land, and the ghost of a combine.
import { Matrix4, Mesh, MeshBasicMaterial, QuadraticBezierCurve3, Vector3 } from 'three';
import { type Vec3, addScaled } from '../math.js';
import type { Mechanics } from '../mechanics.js';
import { Effect, type ObjectOf } from './effect.js';
import { Ribbons } from './ribbons.js';
import { drawnIn, matrixOf } from './triangles.js';

const tint = (color: number, opacity: number): MeshBasicMaterial =>
  new MeshBasicMaterial({
    color,
    opacity,
    transparent: true,
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -1,
  });

export class Highlight<Body extends object> extends Effect {
  readonly materials = { target: tint(0x7fe3ff, 0.35), refused: tint(0xff5a4a, 0.3), ghost: tint(0x8dffb0, 0.45) };
  readonly beam = new Ribbons(0x7fe3ff, 0.7);
  /** They share the geometries of the objects that they stand for. */
  readonly #copies: Mesh[] = [];
  #used = 0;

  constructor(
    private readonly mechanics: Mechanics<Body>,
    private readonly objectOf: ObjectOf<Body>,
  ) {
    super();
    this.beam.castShadow = false;
    this.add(this.beam);
  }

  /** Call it for each frame, after the objects have been posed. The beam starts at the chest unless a hand is given. */
  update(player: Body, hand?: Vec3): void {
    const { target, hold, ghost, chest } = this.mechanics.status(player);
    const lit = hold?.body ?? target?.body;
    this.#used = 0;
    this.beam.erase();
    if (lit) this.#copy(lit, !hold && target?.refusal ? this.materials.refused : this.materials.target, new Matrix4());
    if (hold) {
      const points = [hand ?? chest, addScaled(hold.goal, { x: 0, y: 1, z: 0 }, 0.3), hold.center].map((point) =>
        new Vector3().copy(point),
      );
      this.beam.addLine(new QuadraticBezierCurve3(...points).getPoints(16), 0.03);
      const landing = this.mechanics.landing(player);
      if (landing) this.beam.addPiece(hold.center, { ...hold.center, y: landing.point.y }, 0.012);
    }
    if (ghost) {
      this.#copy(
        ghost.moving,
        this.materials.ghost,
        matrixOf(ghost.pose).multiply(matrixOf(this.mechanics.poseOf(ghost.moving)).invert()),
      );
      this.beam.addPiece(ghost.from, ghost.to, 0.04);
      if (ghost.joint !== 'weld')
        this.beam.addPiece(addScaled(ghost.to, ghost.axis, -0.6), addScaled(ghost.to, ghost.axis, 0.6), 0.02);
    }
    this.#copies.forEach((copy, i) => (copy.visible = i < this.#used));
  }

  override dispose(): void {
    this.remove(...this.#copies);
    super.dispose();
    for (const material of Object.values(this.materials)) material.dispose();
  }

  #copy(body: Body, material: MeshBasicMaterial, move: Matrix4): void {
    const objects = this.mechanics.contraption(body).map((part) => this.objectOf(part));
    for (const { mesh, matrix } of objects.flatMap((object) => (object ? drawnIn(object) : []))) {
      const copy = (this.#copies[this.#used++] ??= new Mesh());
      Object.assign(copy, { geometry: mesh.geometry, material, matrixAutoUpdate: false, matrixWorldNeedsUpdate: true });
      copy.matrix.multiplyMatrices(move, matrix);
      if (!copy.parent) this.add(copy);
    }
  }
}
