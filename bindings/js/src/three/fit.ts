// Hands a three.js model to the library's ragdoll fitter.
import { type AnimationClip, type KeyframeTrack, Matrix4, type Object3D, PropertyBinding } from 'three';
import * as abi from '../abi.js';
import { invalid, itemAt } from '../errors.js';
import type { Limb } from '../limbs.js';
import { api, check, load, loadAll, put, putAll, putBytes, putText, scoped, textAt, word } from '../native.js';
import { drawnMesh } from '../sheet.js';
import { isSkinned, meshesIn, skinOf, trianglesOf } from './triangles.js';

export const motions = ['idle', 'walk', 'jump', 'cast', 'takedown', 'victim'] as const;

export interface Fit {
  /** Parents first. */
  nodes: Object3D[];
  toCharacter: Matrix4;
  height: number;
  limbs: (Limb & { node: number })[];
  chest: number;
  hands: [number, number];
  /** For each node, the limb that holds it in a ragdoll; -1 for its parent. */
  carriers: number[];
  clips: (AnimationClip | undefined)[];
  build: string;
  facing: string;
}

function trackOf(track: KeyframeTrack, model: Object3D, nodes: Object3D[]): abi.Loose<abi.SpnModelTrack>[] {
  const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
  const node = nodes.indexOf(PropertyBinding.findNode(model, nodeName) as Object3D);
  const path = (abi.tracks as readonly string[]).indexOf(propertyName);
  if (node < 0 || path < 0 || track.times.length === 0) return [];
  const [size, stride] = [propertyName === 'quaternion' ? 4 : 3, track.values.length / track.times.length];
  // A cubic track has each value between its two tangents.
  const first = stride === 3 * size ? size : 0;
  const values = new Float32Array(4 * track.times.length).map((_, i) =>
    i % 4 < size ? (track.values[(i >> 2) * stride + first + (i % 4)] ?? 0) : 0,
  );
  return [
    {
      node,
      path,
      keyCount: track.times.length,
      times: putBytes(Float32Array.from(track.times)),
      values: putBytes(values),
    },
  ];
}

export function fit(
  model: Object3D,
  height: number,
  mass: number,
  clips: readonly AnimationClip[],
  bones: Record<string, string>,
): Fit {
  const nodes: Object3D[] = [];
  model.traverse((node) => nodes.push(node));
  const indices = new Map(nodes.map((node, i) => [node, i]));
  const indexOf = (node: Object3D): number =>
    indices.get(node) ??
    invalid(`The bone "${node.name}" is not in the model. Copy a skinned model with SkeletonUtils.clone.`);
  const limbOf = new Map(
    Object.entries(bones).map(([limb, name]) => [
      model.getObjectByName(name) ?? invalid(`The model has no bone "${name}".`),
      limb,
    ]),
  );
  return scoped(() => {
    const meshes = meshesIn(model).map((mesh) => ({
      node: indexOf(mesh),
      mesh: drawnMesh({
        ...trianglesOf(mesh.geometry),
        skin: isSkinned(mesh) ? skinOf(mesh, () => new Matrix4()) : undefined,
      }),
      jointNodes: putAll(word, isSkinned(mesh) ? mesh.skeleton.bones.map(indexOf) : []),
    }));
    const given = nodes.map((node) => ({
      name: putText(node.name),
      limb: limbOf.has(node) ? putText(limbOf.get(node) ?? '') : 0,
      parent: node === model || !node.parent ? -1 : indexOf(node.parent),
      pose: { position: node.position, rotation: node.quaternion },
      scale: node.scale,
    }));
    const named = clips.map((clip) => {
      const tracks = clip.tracks.flatMap((track) => trackOf(track, model, nodes));
      return { name: putText(clip.name), tracks: putAll(abi.SpnModelTrack, tracks), trackCount: tracks.length };
    });
    const def = {
      name: putText(model.name || 'The model'),
      height,
      mass,
      nodes: putAll(abi.SpnModelNode, given),
      nodeCount: given.length,
      meshes: putAll(abi.SpnModelMesh, meshes),
      meshCount: meshes.length,
      clips: putAll(abi.SpnModelClip, named),
      clipCount: named.length,
    };
    const out = put(abi.SpnRig, {});
    check(api().spn_js_fit_rig(put(abi.SpnModelDef, def), out));
    const rig = load(abi.SpnRig, out);
    const signed = (at: number, count: number): number[] => loadAll(word, at, count).map((value) => value | 0);
    return {
      nodes,
      toCharacter: new Matrix4().fromArray(rig.toCharacter),
      height: rig.height,
      limbs: loadAll(abi.SpnRigLimb, rig.limbs, rig.limbCount).map((limb) => ({ ...limb, name: textAt(limb.name) })),
      chest: rig.chest,
      hands: [rig.leftHand, rig.rightHand],
      carriers: signed(rig.carriers, nodes.length),
      clips: signed(rig.clips, motions.length).map((clip) => (clip < 0 ? undefined : itemAt(clips, clip))),
      build: textAt(rig.build),
      facing: textAt(rig.facing),
    };
  });
}
