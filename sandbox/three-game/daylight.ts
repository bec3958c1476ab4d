import { Color, Fog, HemisphereLight, MathUtils, type Scene } from 'three';
import { SunLight } from 'three/addons/lights/SunLight.js';
import { Sky } from 'three/addons/objects/Sky.js';
import { EXTENT } from './ground.ts';

interface Daylight {
  sun: SunLight;
  /** In degrees. */
  moveSun: (height: number, bearing: number) => void;
}

const DUSK = { sun: new Color(0xff7a30), haze: new Color(0.3, 0.24, 0.24) };
const NOON = { sun: new Color(0xfff0d8), haze: new Color(0.7, 1.05, 1.5) };

export function addDaylight(scene: Scene, shadowPixels: number): Daylight {
  const sun = new SunLight();
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(shadowPixels);
  sun.shadow.camera.far = 160;
  const skylight = new HemisphereLight(0xa8c8ff, 0x6a7040);
  const sky = new Sky();
  sky.scale.setScalar(EXTENT * 2);
  const { uniforms } = sky.material;
  uniforms.sunPosition.value = sun.position;
  // The sun and its halo are so bright that their bloom would fill the screen.
  uniforms.showSunDisc.value = false;
  uniforms.mieCoefficient.value = 0.001;
  uniforms.mieDirectionalG.value = 0.4;
  const fog = (scene.fog = new Fog(0, 60, EXTENT));
  scene.add(sun, skylight, sky);

  function moveSun(height: number, bearing: number): void {
    const day = Math.sqrt(MathUtils.smoothstep(height, 0, 40));
    sun.position.setFromSphericalCoords(1, MathUtils.degToRad(90 - height), MathUtils.degToRad(bearing));
    sun.color.lerpColors(DUSK.sun, NOON.sun, day);
    sun.intensity = MathUtils.lerp(3, 10, day);
    skylight.intensity = MathUtils.lerp(1.2, 2.6, day);
    fog.color.lerpColors(DUSK.haze, NOON.haze, day);
  }
  return { sun, moveSun };
}
