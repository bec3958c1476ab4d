import { addEntity, getAllEntities } from 'bitecs';
import {
  addImage,
  addMaterial,
  addShader,
  addSoftness,
  Blend,
  Facing,
  getBillboardMatrix,
  pick,
} from 'bitecs-billboards';
import { addImpostor, addSpecies, bakeModel, removeSpecies, setSunlight } from 'bitecs-billboards/impostors';
import { joinThree } from 'bitecs-billboards/three';
import * as THREE from 'three';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { Octree } from 'three/addons/math/Octree.js';
import { describe, expect, inject, test, vi } from 'vitest';
import { plain } from '../../support/flat-stage.ts';
import { CUBE } from '../../support/grove.ts';
import { BLACK, BLUE, expectColor, GREEN, RED, shareThatDiffers } from '../../support/stage.ts';
import { colorAt, loseAndRestore, SIZE } from '../hosts/game-context.ts';
import { readState } from '../hosts/gl-state.ts';
import { createGame, fromSRGB } from './three-game.ts';

const TEAL = [0.2, 0.5, 0.7];

describe.runIf(inject('webgl') === 2)('in a three.js scene', () => {
  test.for([Blend.Cutout, Blend.Alpha])('billboards and meshes hide each other (blend %i)', (blend) => {
    const game = createGame();
    game.join();
    game.spawn([0, 0, -4], { size: 7, color: RED, blend });
    game.addPlane([-2, 0, -3], GREEN);
    game.addPlane([2, 0, -5], BLUE, {}, 20);
    const bytes = game.render();
    expect([4, 12, 15].map((x) => colorAt(bytes, x, 8))).toEqual([GREEN, RED, BLUE]);
  });

  test('solid billboards show through glass, and nearer blended ones lie over it', () => {
    const game = createGame();
    game.join();
    game.addPlane([0, 0, -4], BLUE, { transparent: true, opacity: 0.5 }, 20);
    game.spawn([-3, 0, -5], { color: RED, blend: Blend.Cutout });
    game.spawn([2, 0, -3], { color: GREEN });
    const bytes = game.render();
    expectColor(colorAt(bytes, 3, 8), [0.5, 0, 0.5]);
    expectColor(colorAt(bytes, 13, 8), GREEN);
  });

  const targets = {
    'the canvas': () => null,
    'a linear target': () => new THREE.WebGLRenderTarget(SIZE, SIZE),
    'an sRGB target': () => new THREE.WebGLRenderTarget(SIZE, SIZE, { colorSpace: THREE.SRGBColorSpace }),
    'a multisampled target': () => new THREE.WebGLRenderTarget(SIZE, SIZE, { samples: 4 }),
  };
  test.for(Object.keys(targets))('colours and both fogs match on %s', (name) => {
    const game = createGame();
    game.join();
    const target = targets[name as keyof typeof targets]();
    const frame = addImage(game.world, {
      width: 1,
      height: 1,
      data: TEAL.map((part) => Math.round(part * 255)).concat(255),
    });
    game.addPlane([-3, 0, -5], TEAL);
    game.spawn([3, 1, -5], { size: 2, color: TEAL, blend: Blend.Cutout });
    game.spawn([3, -1, -5], { size: 2, frame });
    const haze = fromSRGB([0.9, 0.6, 0.3]);
    const seen = [null, new THREE.Fog(haze, 1, 12), new THREE.FogExp2(haze, 0.2)].map((fog) => {
      game.scene.fog = fog;
      const bytes = game.render(target);
      for (const y of [6, 9]) expectColor(colorAt(bytes, 12, y), colorAt(bytes, 3, 8), 1);
      return colorAt(bytes, 3, 8).join();
    });
    expect(new Set(seen).size).toBe(3);
  });

  test("three.js's own picture stays the same, frame after frame", () => {
    const pictures = [false, true].map((joined) => {
      const game = createGame({ stencil: true });
      game.renderer.shadowMap.enabled = true;
      const map = new THREE.DataTexture(Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 128), 1, 2);
      Object.assign(map, { flipY: true, needsUpdate: true });
      const light = Object.assign(new THREE.DirectionalLight(), { castShadow: true });
      light.shadow.mapSize.set(16, 16);
      const boxes = new THREE.InstancedMesh(
        new THREE.BoxGeometry(),
        new THREE.MeshLambertMaterial({ map }),
        2,
      );
      for (const nth of [0, 1]) boxes.setMatrixAt(nth, new THREE.Matrix4().setPosition(-2, nth * 3 - 2, -4));
      game.scene.add(light, Object.assign(boxes, { castShadow: true, receiveShadow: true }));
      game.addPlane([-3, 0, -6], TEAL).renderOrder = 2;
      game.addPlane([-2, 1, -3], TEAL, { map, transparent: true }).renderOrder = 2;
      game.addPlane([-2, -1, -3], RED, { blending: THREE.AdditiveBlending, transparent: true });
      const billboards = joined ? game.join() : undefined;
      for (const blend of [Blend.Cutout, Blend.Multiply, Blend.Screen])
        game.spawn([3, 0, -4], { size: 2, blend });

      return Array.from({ length: 30 }, (_, frame) => {
        map.needsUpdate = frame % 3 === 0;
        boxes.rotation.x = frame / 100;
        if (frame === 25) billboards?.destroy();
        const bytes = game.render();
        expect(colorAt(bytes, 13, 8)[0]).toBe(+(joined && frame < 25));
        return bytes.filter((_, at) => (at >> 2) % SIZE < SIZE / 2).join();
      });
    });
    expect(pictures[1]).toEqual(pictures[0]);
  });

  test('all uploads and captures are over before the pass begins, and leave the state as it was', () => {
    const game = createGame();
    const { solid } = game.join();
    const gl = game.gl as WebGL2RenderingContext;
    const species = addSpecies(game.world, { key: 'cube', model: CUBE, meshPixels: Infinity });
    addImpostor(game.world, addEntity(game.world), { species, position: [0, 0, -5] });
    for (const blend of [Blend.Cutout, Blend.Multiply]) game.spawn([0, 0, -4], { blend });
    const root = solid.parent as THREE.LOD;
    const update = root.update.bind(root);
    const states: unknown[] = [];
    const calls = (['texSubImage2D', 'bindFramebuffer'] as const).map((name) => vi.spyOn(gl, name));
    root.update = (camera) => {
      states.push(readState(gl));
      update(camera);
      states.push(readState(gl));
      for (const spy of calls) {
        expect(spy).toHaveBeenCalled();
        spy.mockClear();
      }
    };
    game.render();
    expect(states[1]).toEqual(states[0]);
    for (const spy of calls) expect(spy).not.toHaveBeenCalled();
  });

  test('a quad lands where a plane does, for any camera, viewport and scissor', () => {
    const game = createGame();
    game.join();
    const offCentre = game.camera.clone();
    offCentre.setViewOffset(20, 20, 6, 2, 12, 12);
    const rig = new THREE.Group().add(offCentre).rotateZ(0.4).translateX(0.5);
    game.scene.add(rig);
    const plane = game.addPlane([0.3, 0.6, -4], RED);
    plane.layers.set(1);
    game.spawn([0.3, 0.6, -4], { color: RED, facing: Facing.None, layers: 4 });
    game.renderer.setViewport(2, 1, 12, 14);
    game.renderer.setScissor(0, 0, 9, SIZE);
    game.renderer.setScissorTest(true);

    for (const camera of [offCentre, new THREE.OrthographicCamera(-3, 5, 4, -4, 1, 9)]) {
      const [blank, mesh, billboard] = [0, 1, 2].map((layer) => {
        camera.layers.set(layer);
        return game.render(null, camera);
      });
      expect(shareThatDiffers(mesh, blank)).toBeGreaterThan(0.1);
      expect(shareThatDiffers(billboard, mesh)).toBe(0);
    }
  });

  test('each eye of an ArrayCamera gets its view, and both can face the head', () => {
    const game = createGame();
    const billboards = game.join();
    const eyes = [-1, 1].map((side) => {
      const eye = game.camera.clone().translateX(side);
      eye.updateMatrixWorld();
      return Object.assign(eye, { viewport: new THREE.Vector4(4 + side * 4, 0, 8, SIZE) });
    });
    const eid = game.spawn([0, 0, -2], { size: 1, color: RED, facing: Facing.Point });
    billboards.faceToward = new THREE.Object3D();
    const bytes = game.render(null, new THREE.ArrayCamera(eyes));
    expect([2, 6, 9, 13].map((x) => colorAt(bytes, x, 8))).toEqual([BLACK, RED, RED, BLACK]);
    const look = () => getBillboardMatrix<number[]>([], game.world, eid).slice(8, 11);
    expectColor(look(), [0, 0, 1], 0.01);
    billboards.faceToward = null;
    game.render(null, eyes[1]);
    expectColor(look(), [0.447, 0, 0.894], 0.2);
  });

  test('a render in the middle of a render, as a mirror makes, disturbs neither', () => {
    const game = createGame();
    game.join();
    const eid = game.spawn([0, 0, -4], { color: RED });
    game.spawn([0, 0, 4], { color: GREEN });
    const behind = game.camera.clone().rotateY(Math.PI);
    const mirror = game.addPlane([0, 0, -9], BLUE, { transparent: true });
    let reflection = new Uint8Array();
    mirror.onBeforeRender = () => {
      reflection = game.render(new THREE.WebGLRenderTarget(SIZE, SIZE), behind);
      game.renderer.setRenderTarget(null);
    };
    expect([game.render(), reflection].map((bytes) => colorAt(bytes, 8, 8))).toEqual([RED, GREEN]);
    expect(pick(game.world, 8, 8)?.eid).toBe(eid);
  });

  test.for([0, 4])("a render target's depth texture softens particles (%i samples)", (samples) => {
    const game = createGame();
    const billboards = game.join();
    const depthPass = new THREE.WebGLRenderTarget(SIZE, SIZE, {
      samples,
      depthTexture: new THREE.DepthTexture(SIZE, SIZE),
    });
    billboards.sceneDepth = depthPass.depthTexture;
    game.addPlane([-10, 0, -4], BLACK, {}, 20);
    addSoftness(game.world, game.spawn([0, 0, -3], { size: 9 }), { distance: 4 });
    expectColor(colorAt(game.render(depthPass), 4, 8), [1, 1, 1]);
    for (const size of [SIZE, 32]) {
      const bytes = game.render(size === SIZE ? null : new THREE.WebGLRenderTarget(size, size));
      expectColor(colorAt(bytes, size / 2 - 2, 8, size), [0.25, 0.25, 0.25]);
      expectColor(colorAt(bytes, size / 2 + 2, 8, size), [1, 1, 1]);
    }
  });

  test('a depth texture that three.js has freed is not touched again', () => {
    const game = createGame();
    const billboards = game.join();
    const depthPass = new THREE.WebGLRenderTarget(SIZE, SIZE, {
      depthTexture: new THREE.DepthTexture(SIZE, SIZE),
    });
    billboards.sceneDepth = depthPass.depthTexture;
    addSoftness(game.world, game.spawn([0, 0, -3], { color: RED }));
    for (const size of [SIZE, 8]) {
      depthPass.setSize(size, size);
      game.render(depthPass);
      expect(colorAt(game.render(), 8, 8)).toEqual(RED);
    }
  });

  test.for(['baked', 'dynamic', 'mesh'])(
    'a %s impostor made with its regl stands where the model does, even with reversed depth',
    async (kind) => {
      const game = createGame({ reversedDepthBuffer: true });
      const { regl } = game.join();
      const ball = new THREE.IcosahedronGeometry(2, 3);
      const model = { meshes: [{ positions: ball.attributes.position.array, color: GREEN }] };
      const mesh = new THREE.Mesh(ball, new THREE.MeshBasicMaterial({ color: fromSRGB(GREEN) }));
      game.scene.add(mesh.translateZ(-5));
      game.addPlane([2, 0, -2], RED);
      game.renderer.setScissor(0, 0, SIZE, 9);
      game.renderer.setScissorTest(true);
      const expected = game.render();

      const bake = kind === 'baked' ? await bakeModel(regl, model, { grid: 4, size: 128 }) : undefined;
      const species = addSpecies(game.world, {
        key: 'ball',
        model,
        bake,
        meshPixels: kind === 'mesh' ? 0 : Infinity,
      });
      setSunlight(game.world, { color: BLACK, ambient: [1, 1, 1] });
      addImpostor(game.world, addEntity(game.world), { species, position: [0, 0, -5] });
      mesh.visible = false;
      game.render();
      const bytes = game.render();
      expectColor(colorAt(bytes, 6, 7), GREEN);
      expect(shareThatDiffers(bytes, expected, 8)).toBeLessThan(0.02);
    },
  );

  test('a mirrored scene keeps its meshes, and tools that walk the scene find no more triangles', () => {
    const game = createGame();
    game.addPlane([2, 0, -4], GREEN).renderOrder = 2;
    game.scene.scale.x = -1;
    const survey = () => [
      new STLExporter().parse(game.scene),
      new Octree().fromGraphNode(game.scene).bounds,
      new THREE.Box3().setFromObject(game.scene),
      new THREE.Raycaster(new THREE.Vector3(), new THREE.Vector3(0.5, 0, -1)).intersectObject(game.scene)
        .length,
    ];
    game.render();
    const before = survey();
    game.join();
    game.spawn([2, 0, -4], { color: RED, blend: Blend.Cutout });
    for (const bytes of [game.render(), game.render()])
      expect([4, 12].map((x) => colorAt(bytes, x, 8))).toEqual([GREEN, RED]);
    expect(survey()).toEqual(before);
  });

  test('`solid` and `blended` hide their billboards, and the statistics count the draws', () => {
    const game = createGame();
    const { solid, blended, statistics } = game.join({ Mesh: THREE.Mesh });
    game.spawn([-2, 0, -4], { color: RED, blend: Blend.Cutout });
    game.spawn([2, 0, -4], { color: GREEN });
    game.spawn([0, 0, 9]);
    const colors = (bytes = game.render()) => [4, 12].map((x) => colorAt(bytes, x, 8));
    expect(colors()).toEqual([RED, GREEN]);
    expect(statistics).toMatchObject({ visible: 2, culled: 1, draws: 2 });
    expect(game.renderer.info.render.calls).toBe(2);
    solid.visible = false;
    expect(colors()).toEqual([BLACK, GREEN]);
    [solid.visible, blended.visible] = [true, false];
    expect(colors()).toEqual([RED, BLACK]);
  });

  test('an atlas page that three.js has bound can be replaced', () => {
    const game = createGame();
    game.join();
    for (const [side, color] of [
      [2, RED],
      [1500, GREEN],
    ] as const) {
      const frame = addImage(game.world, plain(side, side, [...color.map((part) => part * 255), 255]), {
        key: `${side}`,
      });
      game.spawn([0, 0, side > 2 ? -3 : -4], { frame });
      expect(colorAt(game.render(), 8, 8)).toEqual(color);
    }
  });

  test('replaced shaders and removed species are freed, and so may a material of the game be', () => {
    const game = createGame();
    game.join();
    const [fine, coarse] = [0, Infinity].map((meshPixels) =>
      addSpecies(game.world, { key: `${meshPixels}`, model: CUBE, meshPixels }),
    );
    for (const species of [fine, coarse])
      addImpostor(game.world, addEntity(game.world), { species, position: [0, 0, -5] });
    const paint = (red: string) =>
      addShader(game.world, {
        key: 'paint',
        fragment: `void shade(inout Surface s) { s.color.r = ${red}; }`,
      });
    addMaterial(game.world, game.spawn([0, 0, -2]), { shader: paint('0.0') });
    const plane = game.addPlane([0, 0, -9], RED, { transparent: true, vertexColors: true });
    plane.renderOrder = 5;
    game.render();
    const { memory, programs } = game.renderer.info;
    const before = [memory.geometries - 1, programs?.length];
    plane.material.dispose();
    paint('0.2');
    removeSpecies(game.world, fine);
    expectColor(colorAt(game.render(), 8, 8), [0.2, 1, 1]);
    expect([memory.geometries, programs?.length]).toEqual(before);
  });

  test('destroying it frees all that three.js holds for it', () => {
    const game = createGame();
    const billboards = game.join();
    const species = addSpecies(game.world, { key: 'cube', model: CUBE, meshPixels: 0 });
    addImpostor(game.world, addEntity(game.world), { species, position: [0, 0, -5] });
    game.spawn([0, 0, -4]);
    game.render();
    const { memory, programs } = game.renderer.info;
    expect(memory.geometries).toBe(3);
    billboards.destroy();
    expect([memory.geometries, programs?.length, game.scene.children.length]).toEqual([0, 0, 0]);
  });

  test('the picture comes back with the context', async () => {
    const game = createGame();
    game.join();
    game.spawn([2, 0, -4], { frame: addImage(game.world, { width: 1, height: 1, data: [0, 255, 0, 255] }) });
    game.addPlane([-2, 0, -4], RED);
    game.render();
    await loseAndRestore(game.gl, () => game.renderer.render(game.scene, game.camera));
    expect([4, 12].map((x) => colorAt(game.render(), x, 8))).toEqual([RED, GREEN]);
  });

  test('a world with no room for the camera is refused, and keeps its entities', () => {
    const { world, scene, join } = createGame();
    for (let count = 0; count < 98; count++) addEntity(world);
    expect(join).toThrow('does not fit capacity');
    expect([getAllEntities(world).length, scene.children.length]).toEqual([98, 0]);
  });

  test('mistakes are refused with the fix, and add nothing to the scene', () => {
    const { world, renderer, scene } = createGame();
    const refusalOf = (options: object) => () => joinThree(world, { renderer, scene, ...options });
    expect(refusalOf({ renderer: { isWebGPURenderer: true } })).toThrow(
      /WebGPURenderer.*Use a WebGLRenderer/,
    );
    expect(refusalOf({ renderer: scene })).toThrow('WebGLRenderer');
    expect(refusalOf({ scene: renderer })).toThrow('Scene');
    expect(refusalOf({ softParticles: 'yes' })).toThrow('softParticles');
    expect(scene.children).toEqual([]);
  });

  test('a world joins a scene once at a time', () => {
    const { world, renderer, scene } = createGame();
    const join = () => joinThree(world, { renderer, scene });
    const first = join();
    expect(join).toThrow('has joined this scene already');
    expect(scene.children).toHaveLength(1);
    first.destroy();
    join().destroy();
  });
});
