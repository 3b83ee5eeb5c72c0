// The renderer, the sky and the light.
import {
  BackSide,
  BufferAttribute,
  Color,
  ConeGeometry,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  NeutralToneMapping,
  PMREMGenerator,
  Scene,
  SphereGeometry,
  Vector3,
  WebGLRenderer,
  type PerspectiveCamera,
} from 'three';

const toSun = new Vector3(-0.55, 0.62, 0.56).normalize();
const horizon = new Color(0xffd0a8);

function sky(): Mesh {
  const dome = new SphereGeometry(400, 48, 48);
  const position = dome.getAttribute('position');
  const colors = new BufferAttribute(new Float32Array(3 * position.count), 3);
  for (let i = 0; i < position.count; i++) {
    const way = new Vector3().fromBufferAttribute(position, i).normalize();
    const height = Math.max(way.y, 0);
    const color = horizon
      .clone()
      .lerp(new Color(0x8fa4dd), Math.min(height * 4, 1))
      .lerp(new Color(0x2f4a9c), height);
    color.lerp(new Color(0xfff4d6), Math.max(way.dot(toSun), 0) ** 40);
    colors.setXYZ(i, color.r, color.g, color.b);
  }
  return new Mesh(
    dome.setAttribute('color', colors),
    new MeshBasicMaterial({ vertexColors: true, side: BackSide, fog: false, depthWrite: false }),
  );
}

function hills(): Mesh[] {
  const material = new MeshLambertMaterial({ color: 0x5c6a94, flatShading: true });
  return Array.from({ length: 26 }, (_, i) => {
    const height = 30 + 16 * Math.sin(i * 2.3) + 8 * Math.sin(i * 5.1);
    const hill = new Mesh(new ConeGeometry(2 * height, height, 6), material);
    hill.position.setFromCylindricalCoords(190 + 30 * Math.sin(i * 1.7), (2 * Math.PI * i) / 26, height / 2 - 2);
    return hill.rotateY(i);
  });
}

export class Stage {
  readonly scene = new Scene();
  readonly #renderer: WebGLRenderer;
  readonly #sun = new DirectionalLight(0xffe2bd, 2.7);

  constructor(canvas: HTMLCanvasElement, context: WebGL2RenderingContext) {
    this.#renderer = new WebGLRenderer({ canvas, context });
    this.#renderer.toneMapping = NeutralToneMapping;
    this.#renderer.shadowMap.enabled = true;
    this.#sun.castShadow = true;
    Object.assign(this.#sun.shadow.camera, { left: -26, right: 26, top: 26, bottom: -26, near: 1, far: 120 });
    Object.assign(this.#sun.shadow, { normalBias: 0.04, radius: 2 }).mapSize.setScalar(2048);
    // Without something to reflect, a visitor's metal model would be black.
    this.scene.environment = new PMREMGenerator(this.#renderer).fromScene(new Scene().add(sky()), 0, 1, 500, {
      size: 32,
    }).texture;
    this.scene.environmentIntensity = 0.6;
    this.scene.fog = new Fog(horizon, 35, 330);
    this.scene.add(sky(), ...hills(), this.#sun, this.#sun.target, new HemisphereLight(0xdfe2ff, 0xb09880, 0.9));
  }

  /** Shadows are sharp round `focus`. */
  draw(camera: PerspectiveCamera, focus: Vector3): void {
    const { clientWidth, clientHeight, width, height } = this.#renderer.domElement;
    const [wide, high] = [clientWidth, clientHeight].map((size) =>
      Math.max(Math.round(size * Math.min(devicePixelRatio, 2)), 1),
    ) as [number, number];
    if (wide !== width || high !== height) this.#renderer.setSize(wide, high, false);
    camera.aspect = wide / high;
    camera.updateProjectionMatrix();
    this.#sun.target.position.copy(focus).divideScalar(4).round().multiplyScalar(4);
    this.#sun.position.copy(this.#sun.target.position).addScaledVector(toSun, 60);
    this.#renderer.render(this.scene, camera);
  }
}
