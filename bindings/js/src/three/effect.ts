// What the drawing helpers have in common.
import { Group, type Material, type Mesh, type Object3D } from 'three';
import { Ribbons } from './ribbons.js';

/** The object that a body is drawn as, with its origin at the body's. For a limb, it is the whole character. */
export type ObjectOf<Body> = (body: Body) => Object3D | undefined;

/** Add it to the scene itself, since it draws in the world's frame. No web lies on it. */
export class Effect extends Group {
  readonly isEffect = true;

  /** Takes it out of the scene, and frees its geometries and materials. */
  override dispose(): void {
    this.removeFromParent();
    for (const child of [...this.children]) {
      if (child instanceof Effect || child instanceof Ribbons) child.dispose();
      else if ('isMesh' in child) {
        (child as Mesh).geometry.dispose();
        ((child as Mesh).material as Material).dispose();
      }
    }
  }
}
