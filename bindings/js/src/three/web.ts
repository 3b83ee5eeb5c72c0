// One web's threads and film, lying on three.js objects.
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  type ColorRepresentation,
  DoubleSide,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Vector3,
} from 'three';
import { checkKeys } from '../errors.js';
import { type Vec3, vec } from '../math.js';
import { type DrawnMesh, Sheet } from '../sheet.js';
import type { BlanketStatus } from '../status.js';
import { Effect } from './effect.js';
import { Ribbons } from './ribbons.js';
import { type Drawn, drawnIn } from './triangles.js';

export interface WebMeshOptions {
  /** What it has caught, such as a model with a `SkinnedMesh`. It clears even that one's thinnest parts. */
  caught?: readonly Object3D[];
  /** What else it may lie on. */
  scenery?: readonly Object3D[];
  /** No two give the same threads. */
  seed?: number;
  color?: ColorRepresentation;
}

/** Scenery within this distance of a web's middle is cut out for it, and again when it has moved by `drift`. */
const reach = 3.5;
const drift = 0.5;

/** Its own short lists, of the triangles that touch the box. */
function cutOut({ positions, indices }: DrawnMesh, box: Box3): Pick<DrawnMesh, 'positions' | 'indices'> {
  const [bounds, corners] = [new Box3(), [new Vector3(), new Vector3(), new Vector3()]];
  const kept: number[] = [];
  for (let i = 0; i < indices.length; i += 3) {
    corners.forEach((corner, k) => corner.fromArray(positions, 3 * (indices[i + k] ?? 0)));
    if (bounds.setFromPoints(corners).intersectsBox(box)) for (const { x, y, z } of corners) kept.push(x, y, z);
  }
  return { positions: Float32Array.from(kept), indices: new Uint32Array(kept.length / 3).map((_, i) => i) };
}

function gridOf(side: number): number[] {
  return Array.from({ length: side * (side - 1) }, (_, i) =>
    i % side < side - 1 ? [i, i + side, i + 1, i + 1, i + side, i + side + 1] : [],
  ).flat();
}

/** With nothing caught and no scenery, it lies on the blanket's own surfaces instead. */
export class WebMesh extends Effect {
  caught: readonly Object3D[];
  scenery: readonly Object3D[];
  readonly sheet = new Sheet();
  readonly threads: Ribbons;
  readonly film: Mesh<BufferGeometry, MeshBasicMaterial>;
  readonly #seed: number;
  #cuts = new Map<string, { middle: Vector3; source: Float32Array } & Pick<DrawnMesh, 'positions' | 'indices'>>();

  constructor(options: WebMeshOptions = {}) {
    super();
    checkKeys(options, ['caught', 'scenery', 'seed', 'color'], 'a web');
    const { caught = [], scenery = [], seed = this.id, color = 0xffffff } = options;
    this.caught = caught;
    this.scenery = scenery;
    this.#seed = seed;
    this.threads = new Ribbons(color);
    const haze = {
      color,
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    };
    this.film = new Mesh(new BufferGeometry(), new MeshBasicMaterial(haze));
    this.film.frustumCulled = false;
    this.add(this.film, this.threads);
  }

  /** Call it for each frame, after the objects have been posed. `web` is a `Blanket`, or one of `Mechanics.webs()`. */
  update(web: BlanketStatus): void {
    const caught = this.caught.flatMap(drawnIn).map((drawn) => ({ ...drawn, caught: true }));
    const meshes = [...caught, ...this.#near(this.scenery.flatMap(drawnIn), web.frame.position)];
    this.sheet.update(web, this.caught.length + this.scenery.length > 0 ? meshes : undefined);
    const { points, film } = this.sheet.threads(this.#seed, web);
    const at = (i: number): Vec3 => vec(points[i] ?? 0, points[i + 1] ?? 0, points[i + 2] ?? 0);
    this.threads.erase();
    for (let i = 7; i < points.length; i += 7) {
      if (points[i + 6] === points[i - 1]) this.threads.addPiece(at(i - 7), at(i), points[i - 2] ?? 0, points[i + 5]);
    }
    this.#spread(this.sheet.vertices(), film);
  }

  override dispose(): void {
    super.dispose();
    this.sheet.dispose();
  }

  #near(scenery: Drawn[], center: Vec3): DrawnMesh[] {
    const old = this.#cuts;
    const round = new Box3().setFromCenterAndSize(new Vector3().copy(center), new Vector3().setScalar(2 * reach));
    this.#cuts = new Map();
    return scenery.map((drawn, i) => {
      if (drawn.skin) return drawn;
      const key = `${drawn.mesh.id} ${i}`;
      let cut = old.get(key);
      if (cut?.source !== drawn.positions || cut.middle.clone().applyMatrix4(drawn.matrix).distanceTo(center) > drift) {
        const into = drawn.matrix.clone().invert();
        cut = {
          ...cutOut(drawn, round.clone().applyMatrix4(into)),
          middle: new Vector3().copy(center).applyMatrix4(into),
          source: drawn.positions,
        };
      }
      this.#cuts.set(key, cut);
      return { positions: cut.positions, indices: cut.indices, transform: drawn.transform };
    });
  }

  #spread(vertices: Float32Array, opacities: Float32Array): void {
    const { geometry } = this.film;
    if (geometry.attributes.position?.count !== opacities.length) {
      geometry.dispose();
      geometry.setIndex(gridOf(Math.sqrt(opacities.length)));
      geometry.setAttribute('position', new BufferAttribute(new Float32Array(3 * opacities.length), 3));
      geometry.setAttribute('color', new BufferAttribute(new Float32Array(4 * opacities.length).fill(1), 4));
    }
    const [position, color] = [geometry.getAttribute('position'), geometry.getAttribute('color')];
    opacities.forEach((opacity, i) => {
      position.setXYZ(i, vertices[8 * i] ?? 0, vertices[8 * i + 1] ?? 0, vertices[8 * i + 2] ?? 0);
      color.setW(i, opacity);
    });
    position.needsUpdate = color.needsUpdate = true;
  }
}
