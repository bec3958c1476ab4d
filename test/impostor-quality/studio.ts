import { addEntity, createWorld } from 'bitecs';
import {
  addBillboard,
  addCamera,
  addImage,
  Blend,
  createBillboardSystem,
  createRenderSystem,
  EXTENSIONS,
  Facing,
  replaceImage,
  setCamera,
  setupBillboards,
} from 'bitecs-billboards';
import { addImpostor, addSpecies, type Bake, type SpeciesOptions } from 'bitecs-billboards/impostors';
import { mat3, quat, vec3 } from 'gl-matrix';
import createREGL from 'regl';
import { tileSize } from '../../components/resources/bake.ts';
import { getSunlight, type Sunlight } from '../../components/resources/sunlight.ts';
import { viewDirection } from '../../systems/impostors/baked/view-grid.ts';
import { captureAxes } from '../../systems/impostors/model/capture-view.ts';
import { fromSamples, fromTwoBackgrounds, SIDE, SKY } from './pictures.ts';

/** The model's height on screen, and the focal length of a 60° lens on a 1080p screen. */
const HEIGHT_PIXELS = 128;
const FOCAL_PIXELS = 540 / Math.tan(Math.PI / 6);

export interface Pose {
  /** Toward the camera, in model space. */
  look: number[];
  rotation: number[];
}

export const sine = (degrees: number) => Math.sin((degrees * Math.PI) / 180);

/** `y` is the sine of the elevation. */
export function lookFrom(azimuth: number, y: number) {
  const level = Math.sqrt(1 - y * y);
  return [level * Math.sin(azimuth), y, level * Math.cos(azimuth)];
}

/** One entity and one camera. With `samples` it is supersampled; without, the canvas is antialiased. */
export function createStudio({ centre, radius, halfHeight }: Bake['bounds'], samples?: number) {
  const side = SIDE * (samples ?? 1);
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const regl = createREGL({
    canvas,
    extensions: EXTENSIONS,
    attributes: { antialias: !samples, preserveDrawingBuffer: true },
  });
  const world = createWorld();
  const stores = setupBillboards(world, { capacity: 8 });
  const [camera, eid] = [addEntity(world), addEntity(world)];
  // A model that is much wider than tall is shown smaller, so that it fits.
  const distance = (2 * Math.max(halfHeight, HEIGHT_PIXELS / SIDE) * radius * FOCAL_PIXELS) / HEIGHT_PIXELS;
  const fovY = 2 * Math.atan(SIDE / 2 / FOCAL_PIXELS);
  addCamera(world, camera, { viewport: canvas, fovY, near: distance / 2, far: distance * 2 });
  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createRenderSystem(world, regl);

  function drawOver([red, green, blue]: number[], alpha = 1) {
    regl.clear({ color: [red, green, blue, alpha], depth: 1 });
    RenderSystem(world);
    return regl.read();
  }

  function shoot({ look, rotation }: Pose) {
    const target = vec3.transformQuat([], centre, rotation);
    const position = vec3.scaleAndAdd([], target, vec3.transformQuat([], look, rotation), distance);
    setCamera(world, camera, { position, target });
    BillboardSystem(world);
    if (samples) return fromSamples(drawOver([0, 0, 0], 0), samples);
    return fromTwoBackgrounds(drawOver(SKY), drawOver([0, 0, 0]));
  }

  function destroy() {
    stores.destroy();
    regl.destroy();
    regl._gl.getExtension('WEBGL_lose_context')?.loseContext();
  }

  /** Returns what pictures the species in a pose. */
  function showing(options: SpeciesOptions) {
    const species = addSpecies(world, { key: 'model', ...options });
    return (pose: Pose) => {
      addImpostor(world, eid, { species, rotation: pose.rotation });
      return shoot(pose);
    };
  }

  /** The classic impostor to compare with: the nearest baked view, lit the same, as a plain Cutout billboard. */
  function showingNearestView(bake: Bake) {
    const frame = addImage(world, { width: 1, height: 1, data: [0, 0, 0, 0] });
    const looks = Array.from({ length: bake.grid ** 2 }, (_, view) => viewDirection(bake, view));
    return (pose: Pose) => {
      const closeness = looks.map((look) => vec3.dot(look, pose.look));
      const view = closeness.indexOf(Math.max(...closeness));
      const { right, up, look } = captureAxes(looks[view]);
      const [left, bottom, width, height] = bake.windows.slice(view * 4, view * 4 + 4);
      const axes = quat.fromMat3([], [...right, ...up, ...look] as mat3);
      replaceImage(world, frame, litCell(bake, view, pose, getSunlight(world)));
      addBillboard(world, eid, {
        frame,
        blend: Blend.Cutout,
        facing: Facing.None,
        position: vec3.transformQuat([], centre, pose.rotation),
        rotation: quat.multiply([], pose.rotation, axes),
        size: [width * radius, height * radius],
        pivot: [-left / width, -bottom / height],
      });
      return shoot(pose);
    };
  }

  return { world, showing, showingNearestView, destroy };
}

function litCell(bake: Bake, view: number, { rotation }: Pose, sunlight: Sunlight) {
  const pixels = tileSize(bake);
  const sun = vec3.transformQuat([], Array.from(sunlight.direction), quat.conjugate([], rotation));
  const data = new Uint8ClampedArray(pixels * pixels * 4);
  for (let texel = 0; texel < pixels * pixels; texel++) {
    const row = (Math.floor(view / bake.grid) + 1) * pixels - 1 - Math.floor(texel / pixels);
    const at = (row * bake.size + (view % bake.grid) * pixels + (texel % pixels)) * 4;
    const coverage = bake.color[at + 3];
    const normal = [0, 1, 2].map((axis) => (2 * bake.surface[at + axis]) / coverage - 1);
    const facing = vec3.dot(normal, sun);
    const sunlit =
      (facing +
        Math.sqrt(
          facing ** 2 + 0.27 * (1 - Math.abs(facing)) ** 2 * Math.max(1 - vec3.squaredLength(normal), 0),
        )) /
      2;
    for (let channel = 0; channel < 3; channel++) {
      const light = sunlight.ambient[channel] + sunlight.color[channel] * sunlit;
      data[texel * 4 + channel] = ((bake.color[at + channel] * 255) / coverage) * light;
    }
    data[texel * 4 + 3] = coverage;
  }
  return { width: pixels, height: pixels, data };
}
