// A collider that many rays are cast at. Rapier takes one ray in a call, and that call costs far more than meeting a
// box, a ball or a capsule does here. The maths is on plain numbers, since each vector would be four allocations.
import type { Collider } from '@dimforge/rapier3d-compat';
import type { SpnRay } from '../abi.js';
import { type Vec3, add, dot, rotate, scale, sub, transform, vec } from '../math.js';
import { type Parts, poseOf } from './parts.js';
import { boundsOf } from './shapes.js';

/** As Rapier gives it. A ray that starts inside has a time of 0, and any normal. */
export interface RayHit {
  timeOfImpact: number;
  normal: Vec3;
}

/** A ray in a target's frame. It starts at x, y, z, and goes along u, v, w. */
const local = { x: 0.5, y: 0.5, z: 0.5, u: 0.5, v: 0.5, w: 0.5 };

// When a coordinate comes to be within `half` of zero, and when it leaves. One that stays on the border is within.
const entry = (start: number, rate: number, half: number): number =>
  rate === 0 ? (Math.abs(start) > half ? Infinity : -Infinity) : -start / rate - half / Math.abs(rate);
const exit = (start: number, rate: number, half: number): number => -entry(-start, rate, half);

/** When the ray first comes within `radius` of zero, if its `y` and `v` are these instead. */
function timeToReach(radius: number, y: number, v: number): number {
  const { x, z, u, w } = local;
  const outside = x * x + y * y + z * z - radius * radius;
  if (outside <= 0) return 0;
  const closing = -(x * u + y * v + z * w);
  const square = closing * closing - (u * u + v * v + w * w) * outside;
  return closing > 0 && square >= 0 ? outside / (closing + Math.sqrt(square)) : Infinity;
}

export class RayTarget {
  readonly kind: 'box' | 'capsule' | 'other';
  // Its bounds, as a turned box in the world.
  private readonly middle: Vec3;
  private readonly half: Vec3;
  private readonly axes: { x: Vec3; y: Vec3; z: Vec3 };
  private readonly radiusSquared: number;

  constructor(
    private readonly parts: Parts,
    readonly collider: Collider,
    readonly part: number,
  ) {
    const { Ball, Capsule, Cuboid, HalfSpace } = parts.rapier.ShapeType;
    const shape = parts.shapeOf(collider);
    const { min, max } = boundsOf(shape);
    const pose = poseOf(collider);
    const turned = (x: number, y: number, z: number): Vec3 => rotate(pose.rotation, vec(x, y, z));
    // A ball is a capsule without height.
    this.kind = shape.type === Cuboid ? 'box' : shape.type === Ball || shape.type === Capsule ? 'capsule' : 'other';
    const margin = shape.type === HalfSpace ? Infinity : this.kind === 'other' ? 1e-3 : 0;
    this.middle = transform(pose, scale(add(min, max), 0.5));
    this.half = add(scale(sub(max, min), 0.5), vec(margin, margin, margin));
    this.axes = { x: turned(1, 0, 0), y: turned(0, 1, 0), z: turned(0, 0, 1) };
    this.radiusSquared = 1.001 * dot(this.half, this.half);
  }

  /** False if the ray's line passes clear of it. */
  mayMeet({ origin, direction }: SpnRay): boolean {
    const x = origin.x - this.middle.x;
    const y = origin.y - this.middle.y;
    const z = origin.z - this.middle.z;
    const along = x * direction.x + y * direction.y + z * direction.z;
    return (x * x + y * y + z * z) * 0.99999 - along * along <= this.radiusSquared;
  }

  cast({ origin, direction }: SpnRay, reach: number): RayHit | undefined {
    const { axes, middle } = this;
    const x = origin.x - middle.x;
    const y = origin.y - middle.y;
    const z = origin.z - middle.z;
    local.x = x * axes.x.x + y * axes.x.y + z * axes.x.z;
    local.y = x * axes.y.x + y * axes.y.y + z * axes.y.z;
    local.z = x * axes.z.x + y * axes.z.y + z * axes.z.z;
    local.u = dot(direction, axes.x);
    local.v = dot(direction, axes.y);
    local.w = dot(direction, axes.z);
    if (this.kind === 'capsule') return this.enterCapsule(reach);
    const hit = this.enterBox(reach);
    if (!hit || this.kind === 'box') return hit;
    return this.collider.castRayAndGetNormal(new this.parts.rapier.Ray(origin, direction), reach, true) ?? undefined;
  }

  private enterBox(reach: number): RayHit | undefined {
    const { x, y, z, u, v, w } = local;
    const { half } = this;
    const byX = entry(x, u, half.x);
    const byY = entry(y, v, half.y);
    const byZ = entry(z, w, half.z);
    const time = Math.max(0, byX, byY, byZ);
    if (time > Math.min(reach, exit(x, u, half.x), exit(y, v, half.y), exit(z, w, half.z))) return undefined;
    const axis = time === byX ? this.axes.x : time === byY ? this.axes.y : this.axes.z;
    return { timeOfImpact: time, normal: scale(axis, -Math.sign(time === byX ? u : time === byY ? v : w)) };
  }

  /** It meets the endless tube round the capsule, and then the ball at the nearer end if it has to. */
  private enterCapsule(reach: number): RayHit | undefined {
    const { x, y, z, u, v, w } = local;
    const radius = this.half.x;
    const halfHeight = this.half.y - radius;
    const intoTube = timeToReach(radius, 0, 0);
    if (intoTube > reach) return undefined;
    const height = y + v * intoTube;
    const aboveAxis = y - Math.max(-halfHeight, Math.min(height, halfHeight));
    const time = Math.abs(height) < halfHeight ? intoTube : timeToReach(radius, aboveAxis, v);
    if (time > reach) return undefined;
    const out = vec((x + u * time) / radius, (aboveAxis + v * time) / radius, (z + w * time) / radius);
    const { x: first, y: second, z: third } = this.axes;
    return { timeOfImpact: time, normal: add(add(scale(first, out.x), scale(second, out.y)), scale(third, out.z)) };
  }
}
