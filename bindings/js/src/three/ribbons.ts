// Lines of any width in metres, which face the camera and cast shadows.
import {
  Color,
  type ColorRepresentation,
  DoubleSide,
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  Vector4,
  type WebGLRenderer,
} from 'three';
import type { Vec3 } from '../math.js';

// One that is thinner than a pixel is drawn a pixel wide, and fainter.
const vertexShader = /* glsl */ `
  uniform vec4 viewport;
  attribute vec4 head, tail;
  varying float across, cover;
  void main() {
    vec3 from = (viewMatrix * vec4(head.xyz, 1.0)).xyz, to = (viewMatrix * vec4(tail.xyz, 1.0)).xyz;
    vec3 at = mix(from, to, position.x);
    float width = mix(head.w, tail.w, position.x);
    float pixel = 2.0 * abs((projectionMatrix * vec4(at, 1.0)).w) / (projectionMatrix[1][1] * viewport.w);
    vec3 side = cross(to - from, isOrthographic ? vec3(0.0, 0.0, -1.0) : at);
    across = position.y;
    cover = clamp(width / pixel, 0.25, 1.0);
    at += side / max(length(side), 1e-12) * position.y * max(width, pixel) / 2.0;
    gl_Position = projectionMatrix * vec4(at, 1.0);
  }`;

const fragmentShader = /* glsl */ `
  uniform vec3 color;
  uniform float opacity;
  varying float across, cover;
  void main() {
    gl_FragColor = vec4(color * (1.0 - 0.3 * across * across), opacity * cover);
    #include <colorspace_fragment>
  }`;

const stride = 8;

/** Its points are in the world, wherever it is in the scene. Call `erase`, and then add to it. */
export class Ribbons extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  readonly isEffect = true;
  readonly color: Color;
  #buffer = new InstancedInterleavedBuffer(new Float32Array(0), stride);

  constructor(color: ColorRepresentation = 0xffffff, opacity = 1) {
    const uniforms = {
      color: { value: new Color(color) },
      opacity: { value: opacity },
      viewport: { value: new Vector4(0, 0, 1, 1) },
    };
    const settings = { uniforms, vertexShader, fragmentShader, side: DoubleSide };
    super(
      new InstancedBufferGeometry(),
      new ShaderMaterial({ ...settings, transparent: true, depthWrite: false, forceSinglePass: true }),
    );
    this.color = uniforms.color.value;
    this.customDepthMaterial = new ShaderMaterial(settings);
    this.castShadow = true;
    this.frustumCulled = false;
    this.onBeforeRender = this.onBeforeShadow = (renderer: WebGLRenderer) =>
      void renderer.getCurrentViewport(uniforms.viewport.value);
    this.geometry
      .setAttribute('position', new Float32BufferAttribute([0, -1, 0, 1, -1, 0, 1, 1, 0, 0, 1, 0], 3))
      .setIndex([0, 1, 2, 0, 2, 3]);
    this.#grow(64);
    this.erase();
  }

  /** How many straight pieces it has. */
  get pieces(): number {
    return this.geometry.instanceCount;
  }

  erase(): void {
    this.geometry.instanceCount = 0;
  }

  addPiece(from: Vec3, to: Vec3, width: number, endWidth = width): void {
    const count = this.geometry.instanceCount++;
    if (count >= this.#buffer.count) this.#grow(2 * count);
    this.#setEnd(stride * count, from, width);
    this.#setEnd(stride * count + 4, to, endWidth);
    this.#buffer.needsUpdate = true;
  }

  addLine(points: readonly Vec3[], width: number): void {
    points.slice(1).forEach((point, i) => this.addPiece(points[i] ?? point, point, width));
  }

  override raycast(): void {
    // Rays go through it.
  }

  override dispose(): void {
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
    this.customDepthMaterial?.dispose();
  }

  #setEnd(at: number, { x, y, z }: Vec3, width: number): void {
    const { array } = this.#buffer;
    array[at] = x;
    array[at + 1] = y;
    array[at + 2] = z;
    array[at + 3] = width;
  }

  #grow(count: number): void {
    const numbers = new Float32Array(stride * count);
    numbers.set(this.#buffer.array);
    // The renderer keeps the old size otherwise.
    this.geometry.dispose();
    this.#buffer = new InstancedInterleavedBuffer(numbers, stride).setUsage(DynamicDrawUsage);
    this.geometry.setAttribute('head', new InterleavedBufferAttribute(this.#buffer, 4, 0));
    this.geometry.setAttribute('tail', new InterleavedBufferAttribute(this.#buffer, 4, 4));
  }
}
