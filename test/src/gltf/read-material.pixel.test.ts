import { KHRMaterialsTransmission, KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { pick } from 'bitecs-billboards';
import { loadGltf } from 'bitecs-billboards/gltf';
import { loadBake, saveBake } from 'bitecs-billboards/impostors';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, test } from 'vitest';
import { KINDS } from '../../support/grove.ts';
import { expectColor, shareThatDiffers } from '../../support/stage.ts';
import { colorAround, createStudio, PIXELS } from '../../support/three-picture.ts';
import { createTriangle } from './gltf-document.ts';

/** Its materials are unlit, so that three.js shows their colours as they are. */
function createScene() {
  const { document, accessor, node, scene, glb } = createTriangle();
  const unlit = document.createExtension(KHRMaterialsUnlit).setRequired(true);
  node.dispose();

  function add(geometry: THREE.BufferGeometry, color: number[]) {
    const { position, uv } = geometry.toNonIndexed().attributes;
    const material = document
      .createMaterial()
      .setBaseColorFactor([color[0], color[1], color[2], color[3] ?? 1])
      .setExtension('KHR_materials_unlit', unlit.createUnlit());
    const primitive = document
      .createPrimitive()
      .setMaterial(material)
      .setAttribute('POSITION', accessor('VEC3', [...position.array]))
      .setAttribute('TEXCOORD_0', accessor('VEC2', [...uv.array]));
    const added = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
    scene.addChild(added);
    return {
      material,
      primitive,
      node: added,
      xs: Array.from({ length: position.count }, (_, nth) => position.getX(nth)),
    };
  }

  async function png(width: number, height: number, texelAt: (x: number, y: number) => number[]) {
    const canvas = new OffscreenCanvas(width, height);
    const bytes = Array.from({ length: width * height }, (_, at) =>
      texelAt(at % width, Math.floor(at / width)),
    ).flat();
    canvas.getContext('2d')!.putImageData(new ImageData(Uint8ClampedArray.from(bytes), width), 0, 0);
    const file = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
    return document.createTexture().setMimeType('image/png').setImage(file);
  }

  async function load() {
    const bytes = await glb();
    return {
      model: await loadGltf(bytes),
      object: (await new GLTFLoader().parseAsync(bytes.buffer, '')).scene,
    };
  }
  return { document, accessor, add, png, load };
}

function createOutlinedBall() {
  const scene = createScene();
  const ball = scene.add(new THREE.SphereGeometry(1), [1, 0, 0]);
  const hull = scene.add(new THREE.SphereGeometry(1.7).scale(-1, 1, 1), [0, 0, 0]);
  return { ...scene, ball, hull };
}

function createWindow() {
  const scene = createScene();
  scene.add(new THREE.BoxGeometry(1.4, 3, 0.2).translate(-0.8, 0, -0.3), [0, 1, 0]);
  const pane = scene.add(new THREE.PlaneGeometry(3, 3), [1, 0, 0, 0.2]);
  pane.material.setAlphaMode('BLEND');
  return { ...scene, pane };
}

describe.each(KINDS)('as a %s', (kind) => {
  test('a red ball inside a black inverted hull is red, mirrored or not', async () => {
    const { load, ball, hull } = createOutlinedBall();
    const studio = createStudio();
    for (const inFile of [1, -1]) {
      for (const { node } of [ball, hull]) node.setScale([inFile, 1, 1]);
      const { model, object } = await load();
      const theirs = studio.byThree(object);
      expectColor(colorAround(theirs, 0, 0), [1, 0, 0]);
      for (const scale of [1, -1]) {
        const ours = await studio.byUs(model, kind, [1, scale, 1]);
        expectColor(colorAround(ours, 0, 0), [1, 0, 0], 4);
        expectColor(colorAround(ours, 1.35, 0, 0.25), colorAround(theirs, 1.35, 0, 0.25), 8);
        expect(pick(studio.world, PIXELS / 2, PIXELS / 2)!.point[2]).toBeCloseTo(1, 1);
      }
    }
  });

  test('vertex colours blend as light: midway from black to white is 188', async () => {
    const { add, accessor, load } = createScene();
    const { primitive, xs } = add(new THREE.PlaneGeometry(3, 3), [1, 1, 0.25]);
    primitive.setAttribute(
      'COLOR_0',
      accessor(
        'VEC3',
        xs.flatMap((x) => (x < 0 ? [0, 0, 0] : [1, 1, 1])),
      ),
    );
    const { model, object } = await load();
    const studio = createStudio();
    const [theirs, ours] = [studio.byThree(object), await studio.byUs(model, kind)];
    expectColor(colorAround(ours, 0, 0, 0.125).slice(0, 1), [188 / 255]);
    for (const x of [-1, 0, 1]) expectColor(colorAround(ours, x, 0), colorAround(theirs, x, 0), 3);
  });

  test.for([2, 3])('NEAREST keeps pixel art crisp, %i texels wide', async (width) => {
    const { add, png, load } = createScene();
    const { material } = add(new THREE.PlaneGeometry(3, 3), [1, 1, 1]);
    material.setBaseColorTexture(
      await png(width, 4, (x, y) => ((x + y) % 2 ? [255, 0, 0, 255] : [0, 255, 0, 255])),
    );
    material.getBaseColorTextureInfo()!.setMagFilter(9728);
    const { model, object } = await load();
    const studio = createStudio();
    const [theirs, ours] = [studio.byThree(object), await studio.byUs(model, kind)];
    // An impostor is a filtered picture, and an odd width is resampled, so the pixels on an edge may be mixed.
    expect(shareThatDiffers(ours, theirs, 24)).toBeLessThanOrEqual(
      kind !== 'mesh' ? 0.16 : width === 3 ? 0.05 : 0,
    );
  });

  test('a faint pane shows as faintly as in three.js, and is picked', async () => {
    const { model, object } = await createWindow().load();
    const studio = createStudio([0.7, 1, 10]);
    const [theirs, ours] = [studio.byThree(object), await studio.byUs(model, kind)];
    expectColor(colorAround(theirs, 0.8, 0), [0.2, 0, 0.8]);
    for (const x of [-0.8, 0.8]) expectColor(colorAround(ours, x, 0, 1), colorAround(theirs, x, 0, 1), 10);
    expect(pick(studio.world, PIXELS * 0.7, PIXELS / 2)!.point[2]).toBeCloseTo(0, 0);
  });
});

test('a single-sided card is neither seen nor picked from behind, unless the material is double-sided', async () => {
  const { add, load } = createScene();
  const { material } = add(new THREE.PlaneGeometry(3, 3), [1, 0, 0]);
  const studio = createStudio([0, 0, -10]);
  for (const doubleSided of [false, true]) {
    material.setDoubleSided(doubleSided);
    const { model, object } = await load();
    expect(await studio.byUs(model)).toEqual(studio.byThree(object));
    expect(!!pick(studio.world, PIXELS / 2, PIXELS / 2)).toBe(doubleSided);
  }
});

test('a camera that mirrors the picture sees the same sides', async () => {
  const { model } = await createOutlinedBall().load();
  const studio = createStudio();
  studio.aim({ projection: new THREE.Matrix4().makeOrthographic(-2, 2, -2, 2, 0.1, 100).elements });
  expectColor(colorAround(await studio.byUs(model), 0, 0), [1, 0, 0]);
});

test('a dark texture times a dark factor is what three.js gives', async () => {
  const { add, png, load } = createScene();
  add(new THREE.PlaneGeometry(3, 3), [0.05, 0.2, 0.1]).material.setBaseColorTexture(
    await png(1, 1, () => [60, 128, 90, 255]),
  );
  const { model, object } = await load();
  const studio = createStudio();
  expect(shareThatDiffers(await studio.byUs(model), studio.byThree(object), 1)).toBe(0);
});

test('a saved bake keeps its panes', async () => {
  const { model } = await createWindow().load();
  const { bake } = createStudio();
  expect((await loadBake(await saveBake(await bake(model)))).translucent).toBe(true);
});

test('a pane in a corner of a texture shows, while leaves that are marked BLEND keep crisp edges', async () => {
  const { add, png, load } = createScene();
  const { material } = add(new THREE.PlaneGeometry(4, 4), [1, 0, 0]);
  const studio = createStudio();
  const drawWith = async (mode: 'MASK' | 'BLEND', alphaAt: (x: number, y: number) => number) => {
    material
      .setAlphaMode(mode)
      .setBaseColorTexture(await png(32, 32, (x, y) => [255, 255, 255, alphaAt(x, y)]));
    return studio.byUs((await load()).model);
  };
  const withPane = await drawWith('BLEND', (x, y) => (x < 8 && y < 8 ? 64 : 255));
  expectColor(colorAround(withPane, -1.5, -1.5), [0.25, 0, 0.75], 10);
  const leaf = (x: number, y: number) => Math.min(Math.max((12 - Math.hypot(x - 16, y - 16)) * 100, 0), 255);
  expect(await drawWith('BLEND', leaf)).toEqual(await drawWith('MASK', leaf));
});

test('glass that transmits light is a faint pane', async () => {
  const { document, add, load } = createScene();
  const glass = document
    .createExtension(KHRMaterialsTransmission)
    .createTransmission()
    .setTransmissionFactor(1);
  add(new THREE.PlaneGeometry(3, 3), [1, 1, 1])
    .material.setMetallicFactor(0)
    .setExtension('KHR_materials_transmission', glass);
  expectColor(colorAround(await createStudio().byUs((await load()).model), 0, 0, 2), [0.1, 0.1, 1], 4);
});
