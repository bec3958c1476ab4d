import { modelFromThree } from 'bitecs-billboards/three';
import * as THREE from 'three';
import { expect, test } from 'vitest';
import { expectNear } from '../../support/world.ts';

const createCard = (material: THREE.Material = new THREE.MeshStandardMaterial()) =>
  Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material), { name: 'sign' });
const firstNormalOf = (object: THREE.Object3D) =>
  Array.from(modelFromThree(object).meshes[0].normals ?? []).slice(0, 3);

test('a hidden template is read, where it stands in the world', () => {
  const card = Object.assign(createCard(), { visible: false });
  new THREE.Group().add(card).translateX(5);
  expectNear(Array.from(modelFromThree(card).meshes[0].positions).slice(0, 3), [4, 1, 0]);
});

test('normals turn with the object, face inward on a back side, and go with flat shading', () => {
  expectNear(firstNormalOf(createCard().rotateY(Math.PI / 2)), [1, 0, 0]);
  expectNear(firstNormalOf(createCard(new THREE.MeshLambertMaterial({ side: THREE.BackSide }))), [0, 0, -1]);
  expect(firstNormalOf(createCard(new THREE.MeshPhongMaterial({ flatShading: true })))).toEqual([]);
});

test("what can't be read is refused, with its name and the fix", () => {
  const mapped = (map: THREE.Texture, more = {}) => createCard(new THREE.MeshBasicMaterial({ map, ...more }));
  const texel = (channel = 0) => Object.assign(new THREE.DataTexture(new Uint8Array(4)), { channel });
  const broken = createCard();
  broken.geometry.attributes.position.setX(1, Number.NaN);
  const refusals: [unknown, RegExp][] = [
    [{ scene: createCard() }, /Give a three.js Object3D/],
    [new THREE.Group().add(new THREE.Points(), new THREE.Sprite(), new THREE.Mesh()), /shows no triangles/],
    [createCard(new THREE.ShaderMaterial()), /"sign" come from a ShaderMaterial/],
    [mapped(Object.assign(new THREE.Texture(), { name: 'oak' })), /"oak" of "sign" has no image. Wait/],
    [mapped(new THREE.WebGLRenderTarget().texture), /only on the GPU/],
    [mapped(texel(), { alphaMap: texel(1), alphaTest: 0.5 }), /same channel/],
    [mapped(texel()), /in a browser or a worker/],
    [broken, /positions of "sign" are not numbers/],
    [
      new THREE.InstancedMesh(new THREE.SphereGeometry(1, 100, 100), undefined, 600),
      /more than 10 million triangles/,
    ],
  ];
  for (const [object, message] of refusals) expect(() => modelFromThree(object as never)).toThrow(message);
});
