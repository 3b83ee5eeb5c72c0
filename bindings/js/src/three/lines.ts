// All the lines of the mechanics.
import type { ColorRepresentation } from 'three';
import { lineCurve } from '../jobs.js';
import { type Vec3, distance, zero } from '../math.js';
import type { Mechanics } from '../mechanics.js';
import { Ribbons } from './ribbons.js';

/** Slack ones sag and lie on the ground, and taut ones quiver. */
export class Lines<Body extends object> extends Ribbons {
  width = 0.025;

  constructor(
    private readonly mechanics: Mechanics<Body>,
    color: ColorRepresentation = 0xffffff,
  ) {
    super(color);
  }

  /** `time` is in seconds, for the quiver. A held line starts at its actor's chest, or where `handOf` says. */
  update(time: number, handOf?: (actor: Body) => Vec3 | undefined): void {
    this.erase();
    for (const line of this.mechanics.lines()) {
      const holder = line.held ? line.actor : undefined;
      const [chest = zero, next = zero] = line.points;
      const start = (holder && handOf?.(holder)) ?? chest;
      const drawn = {
        points: line.points.with(0, start),
        length: line.length + distance(start, next) - distance(chest, next),
      };
      const options = { ignore: holder && [holder], time, quiver: Math.min(line.tension * 1e-5, 0.015) };
      this.addLine(lineCurve(this.mechanics.physics, drawn, options), this.width);
    }
  }
}
