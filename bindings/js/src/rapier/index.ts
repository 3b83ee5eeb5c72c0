export { Character, type CharacterMotion, type CharacterOptions } from './character.js';
export type { RapierBody, RapierModule } from './parts.js';
export { RapierPhysics, type RapierSnapshot } from './physics.js';
export { Ragdoll } from './ragdoll.js';
