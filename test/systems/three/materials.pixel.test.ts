import { Blend } from 'bitecs-billboards';
import * as THREE from 'three';
import { DisplayP3ColorSpace, DisplayP3ColorSpaceImpl } from 'three/addons/math/ColorSpaces.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { describe, expect, inject, test } from 'vitest';
import { readBytes } from '../../src/hosts/game-context.ts';
import { createTwins, expectAlike, placed, SIDE } from './twins.ts';

function createSky() {
  const data = Uint8Array.from(
    { length: 64 * 32 * 4 },
    (_, at) => [at >> 6, 200 - (at >> 6), 150, 255][at % 4],
  );
  const mapping = THREE.EquirectangularReflectionMapping;
  return Object.assign(new THREE.DataTexture(data, 64, 32), { mapping, needsUpdate: true });
}

const TONE_MAPPINGS = [
  THREE.NoToneMapping,
  THREE.LinearToneMapping,
  THREE.ReinhardToneMapping,
  THREE.CineonToneMapping,
  THREE.ACESFilmicToneMapping,
  THREE.AgXToneMapping,
  THREE.NeutralToneMapping,
];

const sun = () => placed(new THREE.DirectionalLight(0xffeedd, 3), [0, 2, 3]);

describe.runIf(inject('webgl') === 2)('a billboard agrees with a Mesh', () => {
  test('under every kind of light', () => {
    const { scene, render } = createTwins({ lit: true, emissive: [0.1, 0, 0.2] });
    const spot = placed(new THREE.SpotLight(0xddffdd, 40, 0, 0.7, 0.6), [0, 1, 0]);
    spot.target = placed(new THREE.Object3D(), [0, 0, -4]);
    scene.add(spot.target);
    const lights = [
      sun(),
      placed(new THREE.PointLight(0xffddaa, 20), [0, 1, -2]),
      spot,
      placed(new THREE.HemisphereLight(0x88aaff, 0x553311, 2), [0, 1, 1]),
      new THREE.AmbientLight(0xff8888, 1.5),
    ];
    const pictures = lights.map((light) => {
      scene.add(light);
      const picture = expectAlike(render());
      light.removeFromParent();
      return picture;
    });
    Object.assign(scene, { environment: createSky(), environmentIntensity: 0.8 });
    pictures.push(expectAlike(render()));
    expect(new Set(pictures).size).toBe(6);
  });

  test.for([true, false])('under each tone mapping (lit: %s)', (lit) => {
    const { scene, renderer, render } = createTwins({ lit });
    scene.add(sun());
    renderer.toneMappingExposure = 1.3;
    const pictures = TONE_MAPPINGS.map((mapping) => {
      renderer.toneMapping = mapping;
      return expectAlike(render());
    });
    expect(new Set(pictures).size).toBe(lit ? 7 : 1);
  });

  test.for([{ lit: true }, { blend: Blend.Alpha, opacity: 0.6 }, { fog: false }])(
    'in both fogs (%o)',
    (options) => {
      const { scene, render } = createTwins(options);
      scene.add(sun());
      const pictures = [new THREE.Fog(0xcc9966, 1, 9), new THREE.FogExp2(0xcc9966, 0.25)].map((fog) => {
        scene.fog = fog;
        return expectAlike(render());
      });
      expect(new Set(pictures).size).toBe('fog' in options ? 1 : 2);
    },
  );

  test("under the renderer's clipping planes, and its own", () => {
    const { renderer, render, mesh, billboards } = createTwins();
    const whole = expectAlike(render());
    renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, -1, 0), 1.5)];
    const cut = expectAlike(render());
    renderer.localClippingEnabled = true;
    for (const { material } of [mesh, billboards.solid])
      material.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, 1, 0), 1.5)];
    expect(new Set([whole, cut, expectAlike(render())]).size).toBe(3);
  });

  test.for(['logarithmicDepthBuffer', 'reversedDepthBuffer'] as const)(
    'with %s, where a wall cuts both',
    (name) => {
      const { renderer, render, addPlane } = createTwins({ renderer: { [name]: true } });
      expect(renderer.capabilities[name]).toBe(true);
      const whole = expectAlike(render());
      addPlane([0, 1.25, -4], [0, 1, 0], {}, 20).rotateX(0.5);
      expect(expectAlike(render())).not.toBe(whole);
    },
  );

  test.for([true, false])('through a composer (lit: %s)', (lit) => {
    const { scene, camera, renderer, gl } = createTwins({ lit, blend: Blend.Alpha, opacity: 0.7 });
    scene.add(sun());
    renderer.toneMapping = THREE.AgXToneMapping;
    const composer = new EffectComposer(renderer);
    composer.addPass(new RenderPass(scene, camera));
    composer.addPass(new OutputPass());
    composer.render();
    expectAlike(readBytes(gl, SIDE));
  });

  test('on a display-p3 canvas', () => {
    const { renderer, render } = createTwins();
    const inSrgb = expectAlike(render());
    THREE.ColorManagement.define({ [DisplayP3ColorSpace]: DisplayP3ColorSpaceImpl });
    renderer.outputColorSpace = DisplayP3ColorSpace;
    expect(expectAlike(render())).not.toBe(inSrgb);
  });

  test('behind glass with transmission', () => {
    const { scene, render } = createTwins();
    const bare = render().join();
    const glass = new THREE.MeshPhysicalMaterial({ transmission: 1, roughness: 0, color: 0xaaffaa });
    scene.add(placed(new THREE.Mesh(new THREE.PlaneGeometry(9, 9), glass), [0, 0, -3]));
    expect(expectAlike(render())).not.toBe(bare);
  });

  test('in passes of depth and of normals, which leave out its clear texels', () => {
    const { scene, camera, render, mesh } = createTwins();
    camera.position.y = 1;
    camera.lookAt(0, 0, -4);
    // three.js's override would fill in the Mesh's clear stripe, so two Meshes stand for the rest.
    mesh.geometry = new THREE.PlaneGeometry(3, 2).translate(0, 1, 0);
    mesh.add(new THREE.Mesh(new THREE.PlaneGeometry(3, 1).translate(0, -1.5, 0), mesh.material));
    const own = new THREE.ShaderMaterial({
      uniforms: { gain: { value: 0.1 } },
      vertexShader:
        'varying vec4 seen; void main() { seen = modelViewMatrix * vec4(position, 1.0); gl_Position = projectionMatrix * seen; }',
      fragmentShader:
        'uniform float gain; varying vec4 seen; void main() { gl_FragColor = vec4(-seen.zzz * gain, 1.0); }',
    });
    const pictures = [new THREE.MeshDepthMaterial(), new THREE.MeshNormalMaterial(), own, own].map(
      (material) => {
        scene.overrideMaterial = material;
        const picture = expectAlike(render());
        if (material === own) own.uniforms.gain.value = 0.2;
        return picture;
      },
    );
    expect(new Set(pictures).size).toBe(4);
  });
});
