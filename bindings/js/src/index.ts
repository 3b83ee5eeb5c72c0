export type { Physics, Surfaces } from './backend.js';
export { Blanket, type BlanketOptions } from './blanket.js';
export { describe } from './convert.js';
export { type ErrorCode, SpinneretError } from './errors.js';
export { type InitOptions, init } from './init.js';
export {
  type CameraPose,
  TakedownCamera,
  type TakedownShot,
  findAnchor,
  findSnapPoints,
  lineCurve,
  warpStrand,
} from './jobs.js';
export { type Limb, type Rig, blendGetUp } from './limbs.js';
export type { Pose, Quat, Vec2, Vec3 } from './math.js';
export { Mechanics } from './mechanics.js';
export { type DrawnMesh, Sheet, type Threads } from './sheet.js';
export type * from './status.js';
export { type Tunable, type Tuning, type TuningChanges, tunables } from './tuning.js';
export type * from './types.js';
