import type { EntityId, World } from 'bitecs';
import { mat4 } from 'gl-matrix';
import type { Regl } from 'regl';
import { createWorldCheck } from '../../components/ecs/system.ts';
import { getState } from '../../components/ecs/world-state.ts';
import { getSunlight } from '../../components/resources/sunlight.ts';
import { createLighting, type Lighting } from '../render/lighting.ts';
import { runInScope } from '../render/own-target.ts';
import type { RenderStatistics } from '../render/render-system.ts';
import type { Renderer } from '../render/renderer.ts';
import { createRestorable } from '../render/restorable.ts';
import { holdRenderer } from '../render/shared-renderer.ts';
import { addShadowView, getShadowViews } from '../view/shadow-views.ts';
import { getView } from '../view/view.ts';
import { createShadowTarget, describeMap, emptyMapOf } from './shadow-target.ts';
import { aimSun, type SunCamera } from './sun-camera.ts';

/** The sun's matrices, for the game's own casters. */
export interface ShadowPass {
  view: number[];
  projection: number[];
}

export interface ShadowSettings {
  /** Texels along each side of the map. Defaults to 2048. */
  size: number;
  /** From the camera. Shadows fade out over the last fifth of it. Defaults to 100. */
  distance: number;
  /** Draws the game's own casters. The map is bound, and takes only their depth. */
  drawCasters?: (pass: ShadowPass) => void;
  /** The one that the shadows lie around. May be left out while the world has only one. */
  camera?: EntityId;
}

export interface ShadowSystem extends Lighting {
  <W extends World>(world: W): W;
  /** Of its last call. `visible` counts the casters. */
  readonly statistics: RenderStatistics;
  /** Frees the map, and ends the shadows. */
  destroy(): void;
}

/** How a regl that shares its context takes turns with the game. */
export interface Turns {
  /** Runs our draws. */
  visit(action: () => void): void;
  /** Runs the game's, with the framebuffer bound that our last draw or clear went into. */
  lend(action: () => void, size: number): void;
  /** Has `destroy` run before the regl is destroyed, where that is in our hands. */
  beforeDestroy(destroy: () => void): void;
}

export function createSunShadows(
  world: World,
  regl: Regl,
  settings: ShadowSettings,
  turns: Turns,
): ShadowSystem {
  const { size, distance, drawCasters, camera } = settings;
  const checkWorld = createWorldCheck(world);
  const { cleanUps } = getState(world);
  const shadowViews = getShadowViews(world);
  const statistics: RenderStatistics = { visible: 0, culled: 0, skipped: 0, draws: 0, bytesUploaded: 0 };
  const renderers = holdRenderer(world, regl);
  const targets = createRestorable(regl, () => createShadowTarget(regl, size));
  const noMap = emptyMapOf(regl);
  let sun: SunCamera | undefined;
  let drawnBy: Renderer | undefined;

  const view = addShadowView(world, (views) => {
    const main = views.find((seen) => (camera === undefined ? views.length === 1 : seen.camera === camera));
    if (!main?.open) return undefined;
    const aimed = aimSun(main, Array.from(getSunlight(world).direction), size, distance, sun);
    // A bad number would otherwise stay in every later aim.
    sun = aimed.worldFromEye.every(Number.isFinite) ? aimed : undefined;
    return sun;
  });

  function draw(renderer: Renderer, aimed: SunCamera): void {
    const target = targets.get();
    if (!target) return;
    const { gpu, shadowMaps } = renderer;
    // The game may cast with the command that also receives, and a texture can't be read while it is drawn into.
    shadowMaps.delete(view);
    gpu.draws = gpu.bytesUploaded = 0;
    runInScope(target.scope, () => {
      turns.visit(() => {
        regl.clear({ depth: 1 });
        renderer.render({
          world,
          view,
          options: { antialiased: false },
          ditherOffset: aimed.moved.slice(0, 2),
        });
      });
      const pass = { view: mat4.invert([], aimed.worldFromEye), projection: aimed.projection };
      if (drawCasters) turns.lend(() => drawCasters(pass as ShadowPass), size);
    });
    const { visible, culled, skipped } = view;
    Object.assign(statistics, {
      visible,
      culled,
      skipped,
      draws: gpu.draws,
      bytesUploaded: gpu.bytesUploaded,
    });
    shadowMaps.set(view, describeMap(target.texture, aimed, distance));
    drawnBy = renderer;
  }

  function ShadowSystem<W extends World>(given: W): W {
    checkWorld(given);
    if (!cleanUps.has(destroy))
      throw new Error('This ShadowSystem was destroyed. Make another with createShadowSystem.');
    getView(world, camera);
    const renderer = view.open && renderers.get();
    if (renderer && sun) draw(renderer, sun);
    return given;
  }

  function destroy(): void {
    if (!cleanUps.delete(destroy)) return;
    shadowViews.delete(view);
    drawnBy?.shadowMaps.delete(view);
    for (const held of [targets, renderers]) held.destroy();
  }
  cleanUps.add(destroy);
  turns.beforeDestroy(destroy);

  const lighting = createLighting(world, camera, () => drawnBy?.shadowMaps.get(view) ?? noMap);
  return Object.assign(ShadowSystem, lighting, { statistics, destroy });
}
