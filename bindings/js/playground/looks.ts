// Materials, with textures that are painted here, and the meshes of the level's pieces.
import {
  BoxGeometry,
  CanvasTexture,
  CylinderGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  RepeatWrapping,
  SRGBColorSpace,
  type Object3D,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';

export type Size = [x: number, y: number, z: number];

/** Courses of blocks, each a little lighter or darker. */
function masonry(color: number, rows: number, columns: number, stagger: number): MeshStandardMaterial {
  const size = 512;
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  const paint = canvas.getContext('2d');
  const [wide, high] = [size / columns, size / rows];
  for (let i = -1; paint && i < rows * (columns + 1); i++) {
    const [row, column] = [Math.floor(i / (columns + 1)), (i % (columns + 1)) - 1];
    const noise = Math.abs(Math.sin(row * 12.9898 + ((column + columns) % columns) * 78.233) * 43758.5453) % 1;
    paint.fillStyle = i < 0 ? '#aaa' : `hsl(30 12% ${84 + 16 * noise}%)`;
    if (i < 0) paint.fillRect(0, 0, size, size);
    else paint.fillRect((column + (row % 2) * stagger) * wide + 1.5, row * high + 1.5, wide - 3, high - 3);
  }
  const map = Object.assign(new CanvasTexture(canvas), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    colorSpace: SRGBColorSpace,
    anisotropy: 8,
  });
  return new MeshStandardMaterial({ color, map, roughness: 0.95 });
}

const plain = (color: number, roughness = 0.8): MeshStandardMaterial => new MeshStandardMaterial({ color, roughness });

export const looks = {
  paving: masonry(0x9a9488, 4, 4, 0.5),
  stone: masonry(0xb98a6c, 10, 4, 0.5),
  slate: masonry(0x687391, 8, 4, 0.5),
  trim: plain(0xe6d2b2),
  timber: plain(0x6e4329),
  wood: plain(0xd59a55),
  roof: plain(0xb5473a),
  leaves: new MeshStandardMaterial({ color: 0x4f8450, flatShading: true }),
  teal: plain(0x2f9c95, 0.5),
  iron: plain(0x30323d, 0.6),
  glow: new MeshStandardMaterial({ color: 0xffd58a, emissive: 0xffb347, emissiveIntensity: 1.3 }),
  gem: new MeshStandardMaterial({ color: 0x4dffd2, emissive: 0x14c9a0, emissiveIntensity: 0.8, flatShading: true }),
};

export function shaded<Kind extends Object3D>(object: Kind): Kind {
  object.traverse((each) => (each.castShadow = each.receiveShadow = true));
  return object;
}

/** Its texture repeats every 4 m, whatever its size. */
export function block(size: Size, material: MeshStandardMaterial): Mesh {
  const geometry = new BoxGeometry(...size);
  const [position, normal, uv] = [
    geometry.getAttribute('position'),
    geometry.getAttribute('normal'),
    geometry.getAttribute('uv'),
  ];
  for (let i = 0; i < uv.count; i++) {
    uv.setXY(
      i,
      (normal.getX(i) ? position.getZ(i) : position.getX(i)) / 4,
      (normal.getY(i) ? position.getZ(i) : position.getY(i)) / 4,
    );
  }
  return new Mesh(geometry, material);
}

export const board = (size: Size, material = looks.wood): Mesh =>
  new Mesh(new RoundedBoxGeometry(...size, 1, 0.025), material);

export function crate(): Group {
  const group = new Group().add(board([0.94, 0.94, 0.94]));
  for (let edge = 0; edge < 12; edge++) {
    const axis = edge % 3;
    const slat = board([0, 1, 2].map((k) => (k === axis ? 0.99 : 0.13)) as Size, looks.timber);
    slat.position
      .setComponent((axis + 1) % 3, edge % 6 < 3 ? 0.435 : -0.435)
      .setComponent((axis + 2) % 3, edge < 6 ? 0.435 : -0.435);
    group.add(slat);
  }
  return group;
}

/** Its axle is along Y. */
export function wheel(radius: number, width: number): Group {
  const spokes = [0, 1, 2].map((i) => board([1.6 * radius, width + 0.02, 0.07], looks.trim).rotateY((i * Math.PI) / 3));
  return new Group().add(
    new Mesh(new CylinderGeometry(radius, radius, width, 24), looks.iron),
    new Mesh(new CylinderGeometry(0.12, 0.12, width + 0.04, 12), looks.teal),
    ...spokes,
  );
}
