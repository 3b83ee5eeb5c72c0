// All the webs of the mechanics.
import type { Object3D } from 'three';
import { boxAround } from '../math.js';
import type { Mechanics } from '../mechanics.js';
import type { WebStatus } from '../status.js';
import { Effect, type ObjectOf } from './effect.js';
import { isSkinned, meshesIn } from './triangles.js';
import { WebMesh } from './web.js';

const isCharacter = (object: Object3D): boolean => meshesIn(object).some(isSkinned);

/** Each lies on the objects that are under it. If its target or its surface has none, it lies on the colliders. */
export class Webs<Body extends object> extends Effect {
  readonly #meshes = new Map<number, WebMesh>();

  constructor(
    private readonly mechanics: Mechanics<Body>,
    private readonly objectOf: ObjectOf<Body>,
  ) {
    super();
  }

  /** Call it for each frame, after the objects have been posed. */
  update(): void {
    const webs = this.mechanics.webs();
    for (const [id, mesh] of this.#meshes) {
      if (webs.some((web) => web.id === id)) continue;
      mesh.dispose();
      this.#meshes.delete(id);
    }
    for (const web of webs) {
      const mesh = this.#meshes.get(web.id) ?? new WebMesh({ seed: web.id });
      // What comes to lie on a locked web is not under it.
      if (!web.locked || !mesh.parent) this.#findUnder(mesh, web);
      this.#meshes.set(web.id, mesh);
      if (!mesh.parent) this.add(mesh);
      mesh.update(web);
      if (web.hungFrom && web.target)
        mesh.threads.addPiece(web.hungFrom, this.mechanics.poseOf(web.target).position, 0.015);
    }
  }

  #findUnder(mesh: WebMesh, web: WebStatus<Body>): void {
    const { backend } = this.mechanics.physics;
    const [target, surface] = [web.target, web.surface ?? web.target].map((body) => body && this.objectOf(body));
    const near = backend
      .partsIn(
        boxAround(
          web.joints().map((joint) => joint.position),
          0.5,
        ),
        (parts) => new Set(parts),
      )
      .map((part) => backend.bodyOf(part))
      .map((body) => body && this.objectOf(body))
      .filter((object): object is Object3D => object !== undefined && !isCharacter(object));
    mesh.caught = target && surface && (target !== surface || isCharacter(target)) ? [target] : [];
    mesh.scenery =
      target && surface ? [...new Set([surface, ...near])].filter((object) => !mesh.caught.includes(object)) : [];
  }
}
