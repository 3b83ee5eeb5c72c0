// Plain functions, each of which can be used without the mechanics.
import * as abi from './abi.js';
import type { Physics, Surfaces } from './backend.js';
import { Bridge } from './callbacks.js';
import { checkKeys, invalid } from './errors.js';
import { type Box, type Pose, type Vec3, cornersOf } from './math.js';
import { Owner, api, call, check, get, list, loadAll, put, putAll, putBytes, scoped, word } from './native.js';
import { type TuningChanges, withTuning } from './tuning.js';
import type { SnapPoint } from './types.js';

function lending<Result>({ backend }: Surfaces<unknown>, work: (physics: number) => Result): Result {
  const bridge = new Bridge(backend);
  try {
    return work(bridge.handle);
  } finally {
    bridge.dispose();
  }
}

function ignoring<Body>(
  { backend }: Surfaces<Body>,
  bodies: readonly Body[] = [],
): { ignore: number; ignoreCount: number } {
  return {
    ignore: putAll(
      word,
      bodies.map((body) => backend.partOf(body)),
    ),
    ignoreCount: bodies.length,
  };
}

/** Snap points for any triangles: the middles of flat sides, rows along long ones, and the extremes of round ones. */
export function findSnapPoints(positions: ArrayLike<number>, indices: ArrayLike<number>, spacing = 1): SnapPoint[] {
  return list(abi.SpnSnapPoint, (c, ...buffer) => {
    const shape = {
      vertices: putBytes(Float32Array.from(positions)),
      indices: putBytes(Uint32Array.from(indices)),
      vertexCount: Math.floor(positions.length / 3),
      indexCount: indices.length,
      spacing,
    };
    return c.spn_snap_points(put(abi.SpnShape, shape), ...buffer);
  }).map(({ position, normal, tangent }) => ({ position, normal, tangent }));
}

export function boxSnapPoints(box: Box | undefined): SnapPoint[] {
  if (!box) invalid('A weaveable needs a body in the world, with a collider that is no sensor.');
  const faces = [
    0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,
  ];
  return findSnapPoints(
    cornersOf(box).flatMap(({ x, y, z }) => [x, y, z]),
    faces,
  );
}

/** The curve to draw a line along. It sags, lies on the ground, and swings by `quiver` metres where it is taut. */
export function lineCurve<Body>(
  surfaces: Surfaces<Body>,
  line: { points: readonly Vec3[]; length: number },
  options: { ignore?: readonly Body[]; quiver?: number; time?: number } = {},
): Vec3[] {
  checkKeys(options, ['ignore', 'quiver', 'time'], 'a curve');
  const { points, length } = line;
  return lending(surfaces, (physics) =>
    list(
      abi.SpnVec3,
      (c, ...buffer) => {
        const def = { ...options, ...ignoring(surfaces, options.ignore), physics, length, pointCount: points.length };
        return c.spn_line_curve(put(abi.SpnLineCurveDef, { ...def, points: putAll(abi.SpnVec3, points) }), ...buffer);
      },
      points.length + 32,
    ),
  );
}

/** The point ahead and above that gives the best swing, if there is one. */
export function findAnchor<Body>(
  physics: Physics<Body>,
  search: { chest: Vec3; heading: Vec3; velocity?: Vec3; ignore?: readonly Body[]; tuning?: TuningChanges },
): { part: Body; point: Vec3; normal: Vec3 } | undefined {
  checkKeys(search, ['chest', 'heading', 'velocity', 'ignore', 'tuning'], 'the search');
  const hit = withTuning(search.tuning ?? {}, (tuning) =>
    lending(physics, (handle) =>
      get(abi.SpnHit, (c, out) =>
        c.spn_find_anchor(
          put(abi.SpnAnchorSearch, { ...search, ...ignoring(physics, search.ignore), physics: handle, tuning }),
          out,
        ),
      ),
    ),
  );
  const part = physics.backend.bodyOf(hit.part);
  return part && { part, point: hit.point, normal: hit.normal };
}

/** Bends an animated chain of joints so that it starts at `root` and, with a weight of 1, ends at `end`. */
export function warpStrand(animated: readonly Pose[], root: Pose, end: Pose, weight = 1): Pose[] {
  return scoped(() => {
    const chain = putAll(abi.SpnPose, animated);
    check(api().spn_strand_warp(chain, animated.length, put(abi.SpnPose, root), put(abi.SpnPose, end), weight, chain));
    return loadAll(abi.SpnPose, chain, animated.length);
  });
}

export interface CameraPose {
  position: Vec3;
  target: Vec3;
}

export interface TakedownShot<Body> {
  /** The ordinary camera, which the move starts from and returns to. */
  play: CameraPose;
  /** The move's animated camera in the world, sampled evenly from start to end. */
  track: readonly CameraPose[];
  /** As in `status(attacker).takedown`. */
  takedown: { attackerFeet: Vec3; victimFeet: Vec3; times: readonly [number, number, number] };
  /** The bodies of the two characters. */
  ignore: readonly Body[];
  /** Vertical; 35 by default. */
  fieldOfView?: number;
  /** With these, the head and chest of both are in the picture when they meet. */
  heights?: readonly [attacker: number, victim: number];
}

/** One takedown's camera, fitted to the height difference and to what is round it. */
export class TakedownCamera<Body> extends Owner {
  constructor(physics: Physics<Body>, shot: TakedownShot<Body>) {
    checkKeys(shot, ['play', 'track', 'takedown', 'ignore', 'fieldOfView', 'heights'], 'a shot');
    const {
      attackerFeet,
      victimFeet,
      times: [syncTime, releaseTime, duration],
    } = shot.takedown;
    const [attackerHeight, victimHeight] = shot.heights ?? [];
    const own = { attackerFeet, victimFeet, syncTime, releaseTime, duration, attackerHeight, victimHeight };
    const camera = lending(physics, (handle) =>
      get(word, (c, out) => {
        const track = { track: putAll(abi.SpnCameraPose, shot.track), trackCount: shot.track.length };
        return c.spn_camera_create(
          put(abi.SpnCameraDef, { ...shot, ...own, ...track, ...ignoring(physics, shot.ignore), physics: handle }),
          out,
        );
      }),
    );
    super(camera, () => call((c) => c.spn_camera_destroy(camera)));
  }

  /** `time` is from the start of the move. */
  at(time: number): CameraPose {
    return get(abi.SpnCameraPose, (c, out) => c.spn_camera_at(this.handle, time, out));
  }
}
