// Plain vectors and poses. Those of three.js and Rapier can be given wherever these are asked for.

export interface Vec2 {
  readonly x: number;
  readonly y: number;
}
export interface Vec3 extends Vec2 {
  readonly z: number;
}
export interface Quat extends Vec3 {
  readonly w: number;
}
export interface Pose {
  readonly position: Vec3;
  readonly rotation: Quat;
}
export interface Box {
  readonly min: Vec3;
  readonly max: Vec3;
}

export const vec = (x: number, y: number, z: number): Vec3 => ({ x, y, z });
export const zero = vec(0, 0, 0);
export const up = vec(0, 1, 0);
export const noTurn: Quat = { x: 0, y: 0, z: 0, w: 1 };
export const origin: Pose = { position: zero, rotation: noTurn };

export const add = (a: Vec3, b: Vec3): Vec3 => vec(a.x + b.x, a.y + b.y, a.z + b.z);
export const sub = (a: Vec3, b: Vec3): Vec3 => vec(a.x - b.x, a.y - b.y, a.z - b.z);
export const scale = (a: Vec3, by: number): Vec3 => vec(a.x * by, a.y * by, a.z * by);
export const times = (a: Vec3, b: Vec3): Vec3 => vec(a.x * b.x, a.y * b.y, a.z * b.z);
export const addScaled = (a: Vec3, b: Vec3, by: number): Vec3 => vec(a.x + b.x * by, a.y + b.y * by, a.z + b.z * by);
export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const cross = (a: Vec3, b: Vec3): Vec3 =>
  vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
export const length = (a: Vec3): number => Math.sqrt(dot(a, a));
export const distance = (a: Vec3, b: Vec3): number => length(sub(a, b));
export const normalized = (a: Vec3): Vec3 => scale(a, 1 / (length(a) || 1));
export const level = (a: Vec3): Vec3 => vec(a.x, 0, a.z);
export const capped = (a: Vec3, most: number): Vec3 => (length(a) > most ? scale(normalized(a), most) : a);

export function rotate({ x, y, z, w }: Quat, v: Vec3): Vec3 {
  // Twice the cross product.
  const a = 2 * (y * v.z - z * v.y);
  const b = 2 * (z * v.x - x * v.z);
  const c = 2 * (x * v.y - y * v.x);
  return vec(v.x + a * w + (y * c - z * b), v.y + b * w + (z * a - x * c), v.z + c * w + (x * b - y * a));
}

export function multiply(a: Quat, b: Quat): Quat {
  const { x, y, z } = addScaled(addScaled(cross(a, b), b, a.w), a, b.w);
  return { x, y, z, w: a.w * b.w - dot(a, b) };
}

export const conjugate = (q: Quat): Quat => ({ x: -q.x, y: -q.y, z: -q.z, w: q.w });
export const turnAbout = (axis: Vec3, radians: number): Quat => ({
  ...scale(axis, Math.sin(radians / 2)),
  w: Math.cos(radians / 2),
});
/** About the angle between two rotations that are close, in radians. */
export const turnBetween = (a: Quat, b: Quat): number => 2 * length(multiply(a, conjugate(b)));
export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

export const transform = (pose: Pose, point: Vec3): Vec3 => add(pose.position, rotate(pose.rotation, point));
export const compose = (a: Pose, b: Pose): Pose => ({
  position: transform(a, b.position),
  rotation: multiply(a.rotation, b.rotation),
});

export function invert(pose: Pose): Pose {
  const rotation = conjugate(pose.rotation);
  return { position: rotate(rotation, scale(pose.position, -1)), rotation };
}

/** `pose`, as seen from `frame`. */
export const relative = (frame: Pose, pose: Pose): Pose => compose(invert(frame), pose);

export function boxAround(points: readonly Vec3[], margin = 0): Box {
  let [x0, y0, z0, x1, y1, z1] = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (const { x, y, z } of points) {
    x0 = Math.min(x0, x);
    y0 = Math.min(y0, y);
    z0 = Math.min(z0, z);
    x1 = Math.max(x1, x);
    y1 = Math.max(y1, y);
    z1 = Math.max(z1, z);
  }
  return { min: vec(x0 - margin, y0 - margin, z0 - margin), max: vec(x1 + margin, y1 + margin, z1 + margin) };
}

export const cornersOf = ({ min, max }: Box): Vec3[] =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((i) => vec((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z));
export function movedBox(pose: Pose, { min, max }: Box): Box {
  const { x, y, z, w } = pose.rotation;
  const half = scale(sub(max, min), 0.5);
  const along = (a: number, b: number, c: number): number =>
    2 * (Math.abs(a) * half.x + Math.abs(b) * half.y + Math.abs(c) * half.z);
  const reach = vec(
    along(0.5 - y * y - z * z, x * y - w * z, x * z + w * y),
    along(x * y + w * z, 0.5 - x * x - z * z, y * z - w * x),
    along(x * z - w * y, y * z + w * x, 0.5 - x * x - y * y),
  );
  const middle = transform(pose, add(min, half));
  return { min: sub(middle, reach), max: add(middle, reach) };
}

export const contains = (outer: Box, inner: Box): boolean => touches(outer, { min: inner.max, max: inner.min });
export const touches = (a: Box, b: Box): boolean =>
  a.min.x <= b.max.x &&
  b.min.x <= a.max.x &&
  a.min.y <= b.max.y &&
  b.min.y <= a.max.y &&
  a.min.z <= b.max.z &&
  b.min.z <= a.max.z;

export function vectorsIn(numbers: ArrayLike<number>): Vec3[] {
  return Array.from({ length: Math.floor(numbers.length / 3) }, (_, i) =>
    vec(numbers[3 * i] ?? 0, numbers[3 * i + 1] ?? 0, numbers[3 * i + 2] ?? 0),
  );
}
