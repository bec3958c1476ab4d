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
}

/** The part that a game would draw itself: plain regl, with no billboards in it. */
export interface Scenery extends SceneryOptions {
  firelight: Color;
  draw: () => void;
  /** Only the depth of the ground and the props. */
  drawDepth: () => void;
  /** For RenderSystem, to match. */
  fog: () => { color: Color; near: number; far: number };
}

/** Metres that the camera may stray from the middle of the ground before it is laid anew. */
const LEASH = 30;

export function createScenery({ regl, clock }: Stage, rig: Rig, options: SceneryOptions): Scenery {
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
      sunDirection: () => scenery.light.direction,
      sunColor: () => scenery.light.color,
      ambient: () => scenery.light.ambient,
      zenith: () => scenery.light.zenith,
      horizon: () => scenery.light.horizon,
    },
  });
  const drawSky = regl({
    vert: skyVert,
    frag: air + skyFrag,
    attributes: { corner: [-1, -1, 3, -1, -1, 3] },
    count: 3,
    uniforms: { eyeFromClip: () => mat4.invert([], rig.clipFromEye), stars: () => scenery.light.stars },
    depth: { func: 'lequal', mask: false },
  });

  function createSurface(shape: Shape): { draw: DrawCommand; reshape: (shape: Shape) => void } {
    const buffer = regl.buffer(Float32Array.from(shape.vertices));
    const attribute = (nth: number): object => ({ buffer, size: 3, stride: 36, offset: nth * 12 });
    const draw = regl({
      vert: surfaceVert,
      attributes: { position: attribute(0), normal: attribute(1), color: attribute(2) },
      elements: regl.elements({ data: Uint16Array.from(shape.indices), primitive: 'triangles' }),
      uniforms: {
        clipFromEye: () => rig.clipFromEye,
        fogRange: () => [scenery.fog().near, rig.sight],
        firelight: () => scenery.firelight,
      },
    });
    return { draw, reshape: ({ vertices }) => buffer.subdata(Float32Array.from(vertices)) };
  }

  let { x, z } = rig;
  const ground = createSurface(shapeGround(options.land, x, z, options.focus));
  const props = options.props && createSurface(options.props);

  const inColor = regl({ frag: air + surfaceFrag });
  const inDepth = regl({ frag: depthFrag });

  function drawSurfaces(): void {
    if (Math.hypot(rig.x - x, rig.z - z) > LEASH + (rig.mode === 'orbit' ? rig.distance / 3 : 0)) {
      ({ x, z } = rig);
      ground.reshape(shapeGround(options.land, x, z, options.focus));
    }
    props?.draw();
    ground.draw();
  }

  const scenery: Scenery = {
    ...options,
    firelight: [0, 0, 0],
    draw: () =>
      inAir(() => {
        inColor(drawSurfaces);
        drawSky();
      }),
    drawDepth: () => inAir(() => inDepth(drawSurfaces)),
    fog: () => ({ color: scenery.light.horizon, near: -rig.sight * 0.05, far: rig.sight }),
  };
  return scenery;
}
