import { modelFromThree } from 'bitecs-billboards/three';
import * as THREE from 'three';
import { expect, test } from 'vitest';
import { expectColor, shareThatDiffers } from '../../support/stage.ts';
import { colorAround, createStudio } from '../../support/three-picture.ts';

const paint = (parameters: THREE.MeshBasicMaterialParameters) => new THREE.MeshBasicMaterial(parameters);
const card = (parameters: THREE.MeshBasicMaterialParameters, side = 3) =>
  new THREE.Mesh(new THREE.PlaneGeometry(side, side), paint(parameters));
const moved = (x: number, y: number) => new THREE.Matrix4().makeTranslation(x, y, 0);

/** Red and grey above green and a clear white. */
const TEXELS = [255, 0, 0, 255, 128, 128, 128, 255, 0, 255, 0, 255, 255, 255, 255, 0];
const crisp = <Kind extends THREE.Texture>(texture: Kind, fields: Partial<THREE.Texture> = {}) =>
  Object.assign(
    texture,
    { magFilter: THREE.NearestFilter, colorSpace: THREE.SRGBColorSpace, needsUpdate: true },
    fields,
  );
const dataMap = (fields?: Partial<THREE.Texture>) =>
  crisp(new THREE.DataTexture(Uint8Array.from(TEXELS), 2, 2), fields);
const imageData = () => new ImageData(Uint8ClampedArray.from(TEXELS), 2);
const REPEATS = {
  wrapS: THREE.RepeatWrapping,
  wrapT: THREE.MirroredRepeatWrapping,
  repeat: new THREE.Vector2(3, 2),
};

const OBJECTS: Record<string, () => THREE.Object3D | Promise<THREE.Object3D>> = {
  'nested, mirrored groups'() {
    const inner = new THREE.Group().add(
      card({ color: 'orange' }, 1).translateX(1),
      card({ color: 'red' }, 1).rotateY(3),
    );
    inner.scale.set(-1.5, 1, 1);
    return new THREE.Group().add(inner.rotateZ(0.5)).translateY(0.5);
  },
  'hidden objects, hidden materials and coarser levels of detail'() {
    const hidden = Object.assign(new THREE.Group().add(card({})), { visible: false });
    const lod = new THREE.LOD().addLevel(card({ color: 'red' }, 1), 0).addLevel(card({}), 500);
    return new THREE.Group().add(
      hidden,
      lod,
      card({ visible: false }),
      card({ colorWrite: false, depthWrite: false }),
    );
  },
  'front, back and double sides'() {
    const cards = [THREE.FrontSide, THREE.BackSide, THREE.DoubleSide].flatMap((side, column) =>
      [0, 1].map((row) =>
        card({ side }, 0.75)
          .translateX(column - 1)
          .translateY(row)
          .rotateY(row * Math.PI),
      ),
    );
    return new THREE.Group().add(...cards);
  },
  'an InstancedMesh with colours and morphs'() {
    const { geometry, material } = card({ color: 0xc0c0c0 }, 1);
    geometry.morphAttributes.position = [geometry.clone().scale(0.5, 2, 1).attributes.position];
    const [mesh, pose] = [new THREE.InstancedMesh(geometry, material, 3), new THREE.Mesh(geometry)];
    ['red', 'teal', 'white'].forEach((color, nth) => {
      pose.morphTargetInfluences![0] = nth / 2;
      mesh.setMatrixAt(nth, moved(nth * 1.25 - 1, 0));
      mesh.setColorAt(nth, new THREE.Color(color));
      mesh.setMorphAt(nth, pose);
    });
    mesh.morphTexture!.needsUpdate = true;
    return Object.assign(mesh.translateY(0.5), { count: 2 });
  },
  'a BatchedMesh with deleted and hidden instances'() {
    const mesh = new THREE.BatchedMesh(8, 100, 200, paint({}));
    const shapes = [new THREE.PlaneGeometry(0.5, 1), new THREE.CircleGeometry(0.4, 8)].map((shape) =>
      mesh.addGeometry(shape),
    );
    for (const nth of [0, 1, 2, 3]) mesh.setMatrixAt(mesh.addInstance(shapes[nth % 2]), moved(nth - 1.5, 0));
    return mesh
      .setColorAt(3, new THREE.Color('salmon'))
      .setVisibleAt(1, false)
      .deleteInstance(0)
      .translateY(1);
  },
  'a skinned mesh in a pose'() {
    const geometry = new THREE.PlaneGeometry(0.5, 2, 1, 4);
    const shares = [1, 1, 0.75, 0.75, 0.5, 0.5, 0, 0, 0, 0];
    geometry.setAttribute(
      'skinIndex',
      new THREE.Uint8BufferAttribute(
        shares.flatMap(() => [0, 1, 0, 0]),
        4,
      ),
    );
    geometry.setAttribute(
      'skinWeight',
      new THREE.Float32BufferAttribute(
        shares.flatMap((share) => [1 - share, share, 0, 0]),
        4,
      ),
    );
    const bones = [new THREE.Bone(), new THREE.Bone().translateY(0.25)];
    const mesh = new THREE.SkinnedMesh(geometry, paint({})).add(bones[0].add(bones[1])).translateX(0.5);
    mesh.updateMatrixWorld();
    mesh.bind(new THREE.Skeleton(bones));
    bones[1].rotateZ(1);
    return new THREE.Group().add(mesh.translateY(-0.5)).rotateZ(0.3);
  },
  'relative morphs of positions'() {
    const mesh = card({}, 1);
    mesh.geometry.morphAttributes.position = [mesh.geometry.clone().translate(1, 0, 0).attributes.position];
    mesh.geometry.morphTargetsRelative = true;
    return Object.assign(mesh, { morphTargetInfluences: [0.5] });
  },
  'material groups within a draw range'() {
    const geometry = new THREE.PlaneGeometry(3, 1, 6).toNonIndexed();
    [1, 0, 5, 1].forEach((material, nth) => geometry.addGroup(nth * 9, nth === 3 ? Infinity : 9, material));
    geometry.setDrawRange(3, 30);
    return new THREE.Mesh(geometry, [paint({ color: 'red' }), paint({ color: 'gold' })]);
  },
  'interleaved, quantised and half-float attributes'() {
    const most = 32767;
    const buffer = new THREE.InterleavedBuffer(
      Int16Array.of(-most, -most, 0, most, 0, 0, most, -most, 0, 0, most, 0, 0, most, 0, 900, 900, 0),
      6,
    );
    const geometry = new THREE.BufferGeometry()
      .setAttribute('position', new THREE.InterleavedBufferAttribute(buffer, 3, 0, true))
      .setAttribute('color', new THREE.InterleavedBufferAttribute(buffer, 3, 3, true))
      .setAttribute('uv', new THREE.Float16BufferAttribute([0, 0, 1, 0, 0, 1], 2));
    return new THREE.Mesh(geometry, paint({ vertexColors: true, map: dataMap() }));
  },
  'vertex colours that the material ignores'() {
    const mesh = card({});
    mesh.geometry.setAttribute('color', mesh.geometry.attributes.normal);
    return mesh;
  },
  'an opaque data texture': () => card({ map: dataMap(), opacity: 0.2 }),
  'a flipped, linear texture': () => card({ map: dataMap({ flipY: true, colorSpace: THREE.NoColorSpace }) }),
  'a float texture of one channel': () =>
    card({
      map: crisp(
        new THREE.DataTexture(Float32Array.of(0.1, 0.3, 0.6, 1), 2, 2, THREE.RedFormat, THREE.FloatType),
        { colorSpace: THREE.NoColorSpace },
      ),
    }),
  'a turned and repeated texture': () =>
    card({ map: dataMap({ ...REPEATS, rotation: 0.4, offset: new THREE.Vector2(0.2, 0.1) }) }),
  'a second set of coordinates'() {
    const mesh = card({ map: dataMap({ channel: 1 }) });
    mesh.geometry.setAttribute('uv1', new THREE.Float32BufferAttribute([1, 1, 1, 0, 0, 1, 0, 0], 2));
    return mesh;
  },
  'a canvas with an alphaTest'() {
    const canvas = new OffscreenCanvas(2, 2);
    canvas.getContext('2d')!.putImageData(imageData(), 0, 0);
    return card({ map: crisp(new THREE.CanvasTexture(canvas)), alphaTest: 0.5 });
  },
  'a bitmap, which ignores flipY': async () =>
    card({
      map: crisp(new THREE.Texture(await createImageBitmap(imageData(), { premultiplyAlpha: 'none' }))),
    }),
  'an alphaMap alone': () => card({ alphaMap: dataMap(REPEATS), alphaTest: 0.5, color: 'gold' }),
  'an alphaMap that repeats apart from the map': () =>
    card({ map: dataMap(), alphaMap: dataMap(REPEATS), alphaTest: 0.5 }),
  'a compressed texture'() {
    // One DXT1 block: red and green, with two rows of each.
    const block = { width: 4, height: 4, data: Uint8Array.of(0, 0xf8, 0xe0, 0x07, 0, 0, 0x55, 0x55) };
    return card({
      map: crisp(new THREE.CompressedTexture([block], 4, 4, THREE.RGB_S3TC_DXT1_Format), {
        minFilter: THREE.LinearFilter,
      }),
    });
  },
};

test.for(Object.keys(OBJECTS))('a model of %s looks as three.js draws it', async (name) => {
  const object = await OBJECTS[name]();
  const studio = createStudio();
  // The model comes first, since drawing would bring the object's matrices up to date.
  const ours = await studio.byUs(modelFromThree(object));
  const theirs = studio.byThree(object);
  expect(studio.letters(theirs).join('')).toMatch(/[^b.]{4}/);
  expect(shareThatDiffers(ours, theirs, 2)).toBeLessThan(0.002);
});

test('a transparent material is about as faint as in three.js', async () => {
  const object = card({ color: 'red', transparent: true, opacity: 0.3 });
  const studio = createStudio();
  const ours = await studio.byUs(modelFromThree(object));
  expectColor(colorAround(ours, 0, 0, 2), colorAround(studio.byThree(object), 0, 0, 2), 4);
});

test('meshes that share a texture share its copy, and the texture is left as it was', () => {
  const map = dataMap({ onUpdate: () => expect.unreachable() });
  const { version } = map;
  const { meshes } = modelFromThree(new THREE.Group().add(card({ map }), card({ map })));
  expect(meshes[0].texture).toBe(meshes[1].texture);
  expect(meshes[0].texture).toEqual({ width: 2, height: 2, data: Uint8Array.from(TEXELS) });
  expect(map.version).toBe(version);
});

test('many calls leave no WebGL contexts behind', () => {
  const { regl } = createStudio();
  for (let call = 0; call < 17; call++) modelFromThree(card({ map: dataMap() }));
  expect(regl._gl.isContextLost()).toBe(false);
});
