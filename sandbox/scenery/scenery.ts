import { type Lighting, setSunlight } from 'bitecs-billboards';
import { mat4 } from 'gl-matrix';
import type { DrawCommand } from 'regl';
import { paintPixels } from '../art/canvas.ts';
import { type Color, hash, roughNoise } from '../art/numbers.ts';
import type { Rig } from '../stage/rig.ts';
import type { Stage } from '../stage/stage.ts';
import air from './air.glsl?raw';
import type { Daylight } from './daylight.ts';
import depthFrag from './depth.frag.glsl?raw';
import { type Shape, shapeGround } from './ground.ts';
import type { Land } from './land.ts';
import { createShadows } from './shadows.ts';
import skyFrag from './sky.frag.glsl?raw';
import skyVert from './sky.vert.glsl?raw';
import surfaceFrag from './surface.frag.glsl?raw';
import surfaceVert from './surface.vert.glsl?raw';

interface SceneryOptions {
  land: Land;
  light: Daylight;
  /** How strongly the ground's detail gathers around the camera: 6 suits hills, and 9 a camp. */
  focus: number;
  /** What stands on the ground. */
  props?: Shape;
  /** Metres from the camera. Without it, there are no shadows. */
  shadowDistance?: () => number;
}

/** The part that a game would draw itself: plain regl, which shares the billboards' light and shadows. */
export interface Scenery extends SceneryOptions {
  setLight: (light: Daylight) => void;
  /** Call it before BillboardSystem, which finds the casters. */
  update: () => void;
  /** Call it after BillboardSystem, and before all that takes shadows. */
  drawShadows: () => void;
  draw: () => void;
  /** Only the depth of the ground and the props. */
  drawDepth: () => void;
  /** For RenderSystem, to match. */
  fog: () => { color: Color; near: number; far: number };
}

type Lens = Pick<Rig, 'clipFromEye'>;

/** Metres that the camera may stray from the middle of the ground before it is laid anew. */
const LEASH = 30;

export function createScenery(stage: Stage, rig: Rig, options: SceneryOptions): Scenery {
  const { world, regl, clock } = stage;
  // Red makes clouds, and green roughens surfaces.
  const { data, width, height } = paintPixels(256, 256, (u, v) => {
    const rough = roughNoise(u * 16, v * 16, 4, 16) * 0.75 + hash(u * 512, v * 512) * 0.25;
    return [roughNoise(u * 8, v * 8, 5, 8), rough, 0, 1];
  });
  const inAir = regl({
    uniforms: {
      grain: regl.texture({
        data: new Uint8Array(data),
        width,
        height,
        wrap: 'repeat',
        min: 'mipmap',
        mag: 'linear',
      }),
      time: () => clock.time,
      eye: () => rig.eye,
      toSun: () => scenery.light.toSun,
      glow: () => scenery.light.glow,
      ambient: () => scenery.light.sunlight.ambient,
      zenith: () => scenery.light.zenith,
      horizon: () => scenery.light.horizon,
    },
  });
  const drawSky = regl({
    vert: skyVert,
    frag: air + skyFrag,
    attributes: { corner: [-1, -1, 3, -1, -1, 3] },
    count: 3,
    uniforms: { eyeFromClip: () => mat4.invert([], rig.clipFromEye), night: () => scenery.light.night },
    depth: { func: 'lequal', mask: false },
  });

  function createSurface(shape: Shape): { draw: DrawCommand; reshape: (shape: Shape) => void } {
    const buffer = regl.buffer(Float32Array.from(shape.vertices));
    const attribute = (nth: number): object => ({ buffer, size: 3, stride: 36, offset: nth * 12 });
    const draw = regl({
      vert: surfaceVert,
      attributes: { position: attribute(0), normal: attribute(1), color: attribute(2) },
      elements: regl.elements({ data: Uint16Array.from(shape.indices), primitive: 'triangles' }),
    });
    return { draw, reshape: ({ vertices }) => buffer.subdata(Float32Array.from(vertices)) };
  }

  let { x, z } = rig;
  const ground = createSurface(shapeGround(options.land, x, z, options.focus));
  const props = options.props && createSurface(options.props);

  function drawSurfaces(): void {
    props?.draw();
    ground.draw();
  }

  const inDepth = regl({
    frag: depthFrag,
    uniforms: { clipFromEye: regl.prop<Lens, 'clipFromEye'>('clipFromEye') },
  });
  const drawDepth = (lens: Lens): void => inAir(() => inDepth(lens, drawSurfaces));
  const shadows = createShadows(stage, options.shadowDistance, ({ view, projection }) => {
    const clipFromWorld = mat4.multiply([], projection, view);
    drawDepth({ clipFromEye: mat4.translate([], clipFromWorld, rig.eye) });
  });

  const createLitScope = ({ glsl, uniforms }: Lighting): DrawCommand =>
    regl({
      frag: glsl + air + surfaceFrag,
      uniforms: {
        ...uniforms,
        clipFromEye: () => rig.clipFromEye,
        fogRange: () => [scenery.fog().near, rig.sight],
      },
    });
  let inLight = createLitScope(shadows.lighting);

  const scenery: Scenery = {
    ...options,
    setLight(light) {
      scenery.light = light;
      setSunlight(world, light.sunlight);
    },
    update() {
      if (shadows.update()) inLight = createLitScope(shadows.lighting);
      if (Math.hypot(rig.x - x, rig.z - z) > LEASH + (rig.mode === 'orbit' ? rig.distance / 3 : 0)) {
        ({ x, z } = rig);
        ground.reshape(shapeGround(options.land, x, z, options.focus));
      }
    },
    drawShadows: shadows.draw,
    draw: () =>
      inAir(() => {
        inLight(drawSurfaces);
        drawSky();
      }),
    drawDepth: () => drawDepth(rig),
    fog: () => ({ color: scenery.light.horizon, near: -rig.sight * 0.05, far: rig.sight }),
  };
  scenery.setLight(options.light);
  return scenery;
}
