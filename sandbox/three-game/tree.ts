import {
  type BufferGeometry,
  CanvasTexture,
  CylinderGeometry,
  Group,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { dab, paint, ramp } from '../art/canvas.ts';
import { createRandom, TURN } from '../art/numbers.ts';

const LEAVES = [0x5c8c20, 0x86ac28, 0xb0c438];
/** Metres: the centre and radius of each bough's foliage. */
const BOUGHS = [
  [0, 7.2, 0, 1.5],
  [1.5, 5.5, 0.6, 1.3],
  [-1.4, 5.8, 0.9, 1.2],
  [-0.2, 5.3, -1.6, 1.3],
  [0.3, 4.3, 1.7, 1],
  [-1.8, 4.2, -0.5, 1],
  [1.5, 4, -1.1, 0.9],
];
const FORK = new Vector3(0, 2.4, 0);
const HEART = new Vector3(0, 4.5, 0);

const random = createRandom(7);
const randomDirection = (): Vector3 =>
  new Vector3().setFromSphericalCoords(1, Math.acos(random(-1, 1)), random(0, TURN));

function paintTwig(): CanvasTexture<OffscreenCanvas> {
  const image = paint(128, 128, (brush) => {
    for (let leaf = 0; leaf < 70; leaf++) {
      const [angle, out] = [random(0, TURN), Math.sqrt(random()) * 52];
      const [x, y] = [64 + Math.cos(angle) * out, 64 + Math.sin(angle) * out];
      dab(brush, ramp(LEAVES, random()), x, y, 10, 5, angle + random(-1, 1));
    }
  });
  return Object.assign(new CanvasTexture(image), { colorSpace: SRGBColorSpace });
}

function createLimb(from: Vector3, to: Vector3, radius: number): BufferGeometry {
  const length = from.distanceTo(to);
  return new CylinderGeometry(radius * 0.6, radius, length, 7, 1, true)
    .translate(0, length / 2, 0)
    .rotateX(Math.PI / 2)
    .lookAt(to.clone().sub(from))
    .translate(...from.toArray());
}

/** Both sides of a card, with normals that point out of the foliage, so that it is shaded as a soft ball. */
function createCard(centre: Vector3, radius: number): BufferGeometry[] {
  const outward = randomDirection();
  const facing = randomDirection().add(outward);
  const place = centre.clone().addScaledVector(outward, radius * random(0.6, 1));
  return [0, Math.PI].map((turn) => {
    const card = new PlaneGeometry(1.5, 1.5)
      .rotateY(turn)
      .lookAt(facing)
      .translate(...place.toArray());
    const { position, normal } = card.attributes;
    for (let vertex = 0; vertex < position.count; vertex++) {
      const corner = new Vector3().fromBufferAttribute(position, vertex);
      const { x, y, z } = corner.clone().sub(HEART).setLength(radius).add(corner).sub(centre).normalize();
      normal.setXYZ(vertex, x, y, z);
    }
    return card;
  });
}

/** A tree 9 m high. In a game, this would come from a GLTFLoader. */
export function createTree(): Group {
  const limbs = [createLimb(new Vector3(0, -0.5, 0), FORK.clone().setY(2.7), 0.34)];
  const cards: BufferGeometry[] = [];
  for (const [x, y, z, radius] of BOUGHS) {
    const centre = new Vector3(x, y, z);
    limbs.push(createLimb(FORK, centre, 0.13));
    for (let card = 0; card < 24 * radius ** 2; card++) cards.push(...createCard(centre, radius));
  }
  const wood = new Mesh(mergeGeometries(limbs), new MeshLambertMaterial({ color: 0x4e463c }));
  const foliage = new Mesh(
    mergeGeometries(cards),
    new MeshLambertMaterial({ map: paintTwig(), alphaTest: 0.5 }),
  );
  wood.castShadow = foliage.castShadow = true;
  return new Group().add(wood, foliage);
}
