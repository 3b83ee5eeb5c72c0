// A capsule on Rapier's character controller that does what the mechanics ask. A game may have its own instead.
import type { Collider, KinematicCharacterController, RigidBody } from '@dimforge/rapier3d-compat';
import type { Filter } from '../backend.js';
import { checkKeys, invalid, positive } from '../errors.js';
import {
  type Vec3,
  add,
  addScaled,
  capped,
  length,
  level,
  normalized,
  radians,
  scale,
  sub,
  up,
  vec,
  zero,
} from '../math.js';
import type { Mechanics } from '../mechanics.js';
import { type RapierBody, collidersOf, groupsMeet } from './parts.js';
import type { RapierPhysics } from './physics.js';

export interface CharacterOptions {
  feet?: Vec3;
  /** These are the defaults of the `character` tuning. If you change one, change it there too. */
  height?: number;
  radius?: number;
  mass?: number;
  walkSpeed?: number;
  jumpHeight?: number;
  stepHeight?: number;
}

/** All that changes, to keep beside the other snapshots. */
export interface CharacterMotion {
  readonly velocity: Vec3;
  /** Level, and of unit length. */
  readonly facing: Vec3;
  readonly grounded: boolean;
  /** It keeps the speed of a swing until it lands. */
  readonly flung: boolean;
}

/** The gap that the controller keeps round the capsule, in metres. */
const skin = 0.02;
/** How fast the stick steers in the air, in m/s², and how much of that is left after a swing. */
const airControl = 25;
const flungControl = 0.3;
const fastestFall = 55;
/** Ground is walkable up to 50 degrees. An edge that it stands on is steeper under the capsule. */
const steepest = radians(50);
const steepestEdge = 0.3;

export class Character {
  motion: CharacterMotion = { velocity: zero, facing: vec(0, 0, -1), grounded: false, flung: false };
  walkSpeed: number;
  jumpHeight: number;
  readonly #sizes: { height: number; radius: number; mass: number; stepHeight: number };
  readonly #handle: number;
  readonly #others: Filter;
  #controller: KinematicCharacterController | undefined;

  constructor(
    readonly physics: RapierPhysics,
    options: CharacterOptions = {},
  ) {
    checkKeys(options, ['feet', 'height', 'radius', 'mass', 'walkSpeed', 'jumpHeight', 'stepHeight'], 'a character');
    const {
      feet = zero,
      height = 1.8,
      radius = 0.3,
      mass = 70,
      walkSpeed = 5,
      jumpHeight = 1.2,
      stepHeight = 0.35,
    } = options;
    const { rapier, world } = physics;
    const halfLength = positive(height / 2 - positive(radius, 'The radius'), 'Half the height less the radius');
    const body = world.createRigidBody(
      rapier.RigidBodyDesc.kinematicPositionBased().setTranslation(feet.x, feet.y, feet.z),
    );
    world.createCollider(rapier.ColliderDesc.capsule(halfLength, radius - skin).setTranslation(0, height / 2, 0), body);
    this.#sizes = { height, radius, mass, stepHeight };
    this.#handle = body.handle;
    const own = physics.backend.partOf(body);
    this.#others = (parts) =>
      new Set(parts.filter((part) => part !== own && this.#collidesWith(physics.backend.bodyOf(part))));
    this.walkSpeed = walkSpeed;
    this.jumpHeight = jumpHeight;
  }

  /** Give it to `Mechanics.addPlayer` or `addFamiliar`. Its origin is at the feet. */
  get body(): RigidBody {
    return (
      this.physics.find(this.#handle) ??
      invalid('This character is not in the world: it has been disposed of, or was made after the restored snapshot.')
    );
  }

  get feet(): Vec3 {
    return this.body.translation();
  }

  /** Tells the mechanics where it is. Call it before `beforePhysics`. */
  report(mechanics: Mechanics<RapierBody>): void {
    const { height, radius } = this.#sizes;
    const { feet } = this;
    const chest = addScaled(feet, up, (height * 1.3) / 1.8);
    mechanics.setCharacter(this.body, {
      feet,
      chest,
      height,
      radius,
      facing: this.motion.facing,
      ground: this.#ground(),
    });
  }

  /** Call it between `beforePhysics` and the step. `walk` is a level vector in the world, of length up to 1. */
  move(mechanics: Mechanics<RapierBody>, { walk = zero, jump = false }: { walk?: Vec3; jump?: boolean } = {}): void {
    const { world, backend } = this.physics;
    const seconds = world.timestep;
    if (seconds <= 0) return;
    const control = mechanics.control(this.body);
    const wish = control.locked ? zero : scale(capped(level(walk), 1), this.walkSpeed);
    const velocity = control.velocity ?? this.#velocity(wish, jump && !control.locked, control.gravityOff);
    const carried = control.carrying && backend.partOf(control.carrying);
    const controller = this.#ready();
    const blocks = (other: Collider): boolean => backend.partOf(other) !== carried;
    const excludeSensors = this.physics.rapier.QueryFilterFlags.EXCLUDE_SENSORS;
    const capsule = this.body.collider(0);
    controller.computeColliderMovement(
      capsule,
      scale(velocity, seconds),
      excludeSensors,
      capsule.collisionGroups(),
      blocks,
    );
    const moved = controller.computedMovement();

    // The controller's own snapping shakes by centimetres on a large box, and can sink into it.
    const walking = this.motion.grounded && !control.velocity && velocity.y <= 0;
    const under =
      velocity.y <= 0.1 ? this.#under(add(this.feet, moved), walking ? this.#sizes.stepHeight : skin) : undefined;
    const grounded = under !== undefined;
    this.body.setNextKinematicTranslation(addScaled(add(this.feet, moved), up, -(under?.drop ?? 0)));
    const flung = !grounded && (this.motion.flung || mechanics.status(this.body).swinging);
    const real = scale(moved, 1 / seconds);
    const kept = vec(real.x, grounded ? 0 : Math.min(velocity.y, Math.max(real.y, 0)), real.z);
    const heading = control.facing ?? (flung ? level(kept) : wish);
    this.motion = {
      velocity: kept,
      grounded,
      flung,
      facing: length(heading) > 0.1 ? normalized(heading) : this.motion.facing,
    };
  }

  /** Moves it at a stroke, and ends what it was doing. */
  teleport(mechanics: Mechanics<RapierBody>, feet: Vec3): void {
    this.body.setTranslation(feet, true);
    this.motion = { ...this.motion, velocity: zero, flung: false };
    mechanics.teleported(this.body);
  }

  /** Takes it out of the world. */
  dispose(): void {
    if (!this.physics.find(this.#handle)) return;
    this.physics.world.removeCharacterController(this.#ready());
    this.physics.world.removeRigidBody(this.body);
  }

  #velocity(wish: Vec3, jump: boolean, gravityOff: boolean): Vec3 {
    const { world } = this.physics;
    const { velocity, grounded, flung } = this.motion;
    const [gravity, seconds] = [gravityOff ? 0 : -Math.fround(world.gravity.y), world.timestep];
    const fall = Math.max(velocity.y - gravity * seconds, -fastestFall);
    if (grounded) {
      const ground = this.#ground();
      const body = ground instanceof this.physics.rapier.RigidBody ? ground : undefined;
      // The controller carries it along with kinematic ground, as long as it presses on that.
      const riding = body?.isDynamic() ? level(body.velocityAtPoint(this.feet)) : zero;
      return addScaled(
        add(wish, riding),
        up,
        jump ? Math.sqrt(2 * gravity * this.jumpHeight) : body?.isKinematic() ? fall : 0,
      );
    }
    const steered = flung
      ? capped(
          addScaled(level(velocity), wish, (flungControl * airControl * seconds) / this.walkSpeed),
          Math.max(length(level(velocity)), this.walkSpeed),
        )
      : add(level(velocity), capped(sub(wish, level(velocity)), airControl * seconds));
    return addScaled(steered, up, fall);
  }

  #ground(): RapierBody | undefined {
    return this.physics.backend.bodyOf((this.motion.grounded ? this.#under(this.feet, 0.1)?.part : 0) ?? 0);
  }

  /** What it would stand on within `reach` below these feet, and how far down that is. */
  #under(feet: Vec3, reach: number): { part: number; drop: number } | undefined {
    const { backend } = this.physics;
    const [lift, radius] = [0.15, this.#sizes.radius - 2 * skin];
    const ray = {
      origin: addScaled(feet, up, this.#sizes.radius + lift),
      direction: vec(0, -1, 0),
      length: lift + reach + 4 * skin,
    };
    const hit = backend.castSphere(ray, radius, this.#others);
    if (!hit || hit.distance === 0 || hit.normal.y < steepestEdge) return undefined;
    const drop = hit.distance - lift - (2 * skin) / hit.normal.y;
    return drop <= reach && (hit.normal.y > Math.cos(steepest) || this.#isEdge(hit.point))
      ? { part: hit.part, drop }
      : undefined;
  }

  /** Whether the surface just beyond the point is level enough, as a step's is and a steep slope's is not. */
  #isEdge(point: Vec3): boolean {
    const { backend } = this.physics;
    const origin = addScaled(addScaled(point, normalized(level(sub(point, this.feet))), 0.02), up, 0.1);
    const [top] = backend.castRays([{ origin, direction: vec(0, -1, 0), length: 0.2 }], this.#others);
    return top !== undefined && top.distance > 0 && top.normal.y > Math.cos(steepest);
  }

  #collidesWith(other: RapierBody | undefined): boolean {
    const groups = this.body.collider(0).collisionGroups();
    const colliders = other instanceof this.physics.rapier.RigidBody ? collidersOf(other) : [other];
    return colliders.some((collider) => collider && groupsMeet(groups, collider.collisionGroups()));
  }

  /** A restored world has no controllers. */
  #ready(): KinematicCharacterController {
    const { world } = this.physics;
    if (!this.#controller || !world.characterControllers.has(this.#controller)) {
      this.#controller = world.createCharacterController(skin);
      this.#controller.enableAutostep(this.#sizes.stepHeight, 0.1, true);
      this.#controller.setMaxSlopeClimbAngle(steepest);
      this.#controller.setMinSlopeSlideAngle(steepest);
      this.#controller.setCharacterMass(this.#sizes.mass);
      this.#controller.setApplyImpulsesToDynamicBodies(true);
    }
    return this.#controller;
  }
}
