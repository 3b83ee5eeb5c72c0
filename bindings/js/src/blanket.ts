// A web's lattice of joints by itself, with no mechanics round it.
import * as abi from './abi.js';
import type { Surfaces } from './backend.js';
import { Bridge } from './callbacks.js';
import { checkKeys } from './errors.js';
import { type Pose, type Vec3, add, up } from './math.js';
import { Owner, api, call, get, list, put, putAll, word } from './native.js';
import type { BlanketStatus } from './status.js';
import { type TuningChanges, withTuning } from './tuning.js';

export interface BlanketOptions<Body> {
  /** The point of the target that its middle lies on. */
  at: Vec3;
  /** Out of the surface that the target is stuck to. Up by default. */
  normal?: Vec3;
  /** Where it was shot from. It leans that way. */
  from?: Vec3;
  /** The target's long direction. */
  spine?: Vec3;
  /** What it does not land on. */
  ignore?: readonly Body[];
  tuning?: TuningChanges['web'];
}

/** It starts bunched, spreads over what is under it, and after a second locks to that and follows it. */
export class Blanket<Body> extends Owner implements BlanketStatus {
  age = 0;
  /** Raise it from 0 to 1 to tear the threads. */
  wear = 0;

  constructor(surfaces: Surfaces<Body>, options: BlanketOptions<Body>) {
    checkKeys(options, ['at', 'normal', 'from', 'spine', 'ignore', 'tuning'], 'a blanket');
    const { at, normal = up, from = add(at, normal), spine, ignore = [], tuning: web = {} } = options;
    const ignored = ignore.map((body) => surfaces.backend.partOf(body));
    const [handle, bridge] = withTuning({ web }, (tuning) => {
      const place = { attach: at, backingNormal: normal, shooter: from, spine, tuning };
      const frame = get(abi.SpnPose, (c, out) => c.spn_blanket_frame(put(abi.SpnBlanketFrameDef, place), out));
      const lent = new Bridge(surfaces.backend);
      const def = { frame, tuning, physics: lent.handle, ignoreCount: ignored.length };
      return [
        get(word, (c, out) =>
          c.spn_blanket_create(put(abi.SpnBlanketDef, { ...def, ignore: putAll(word, ignored) }), out),
        ),
        lent,
      ];
    });
    super(handle, () => {
      call((c) => c.spn_blanket_destroy(handle));
      bridge.dispose();
    });
  }

  /** Set it to follow a moving target, until the blanket has locked. */
  get frame(): Pose {
    return this.#status().frame;
  }

  set frame(frame: Pose) {
    call((c) => c.spn_blanket_set_frame(this.handle, put(abi.SpnPose, frame)));
  }

  get locked(): boolean {
    return this.#status().locked;
  }

  update(seconds: number): void {
    call((c) => c.spn_blanket_update(this.handle, seconds));
    this.age += seconds;
  }

  joints(): Pose[] {
    return list(abi.SpnPose, (c, ...buffer) => c.spn_blanket_joints(this.handle, ...buffer));
  }

  /** @internal */
  fit(sheet: number, meshes?: number, count = 0): number {
    return meshes === undefined
      ? api().spn_blanket_sheet(this.handle, sheet)
      : api().spn_blanket_sheet_on(this.handle, meshes, count, sheet);
  }

  #status(): abi.SpnBlanketStatus {
    return get(abi.SpnBlanketStatus, (c, out) => c.spn_blanket_status(this.handle, out));
  }
}
