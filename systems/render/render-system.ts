import type { World } from 'bitecs';
import type { Regl } from 'regl';
import { createWorldCheck } from '../../components/ecs/system.ts';
import { getState } from '../../components/ecs/world-state.ts';
import { getView, type ViewStatistics } from '../view/view.ts';
import { checkEval } from './check-eval.ts';
import { checkExtensions } from './gpu.ts';
import { checkRenderOptions, type RenderOptions } from './render-options.ts';
import { holdRenderer } from './shared-renderer.ts';

export interface RenderStatistics extends ViewStatistics {
  draws: number;
  bytesUploaded: number;
}

export interface RenderSystem {
  <W extends World>(world: W, options?: RenderOptions): W;
  /** Of the last camera drawn, over all its passes in this tick. */
  readonly statistics: RenderStatistics;
  /** Frees every GL object that it made. */
  destroy(): void;
}

/** Draws what BillboardSystem last saw, into whatever framebuffer regl has in scope. It never clears. */
export function createRenderSystem(world: World, regl: Regl): RenderSystem {
  const checkWorld = createWorldCheck(world);
  const { cleanUps } = getState(world);
  checkExtensions(regl);
  checkEval();
  const statistics: RenderStatistics = { visible: 0, culled: 0, skipped: 0, draws: 0, bytesUploaded: 0 };
  const counted = { camera: 0, tick: 0 };
  const restorable = holdRenderer(world, regl);

  function destroy(): void {
    if (cleanUps.delete(destroy)) restorable.destroy();
  }
  cleanUps.add(destroy);

  function RenderSystem<W extends World>(given: W, options: RenderOptions = {}): W {
    checkWorld(given);
    if (!cleanUps.has(destroy))
      throw new Error('This RenderSystem was destroyed. Make another with createRenderSystem.');
    checkRenderOptions(options);
    const view = getView(world, options.camera);
    statistics.visible = view.visible;
    statistics.culled = view.culled;
    statistics.skipped = view.skipped;
    if (counted.camera !== view.camera || counted.tick !== view.tick)
      statistics.draws = statistics.bytesUploaded = 0;
    counted.camera = view.camera;
    counted.tick = view.tick;
    const renderer = view.open && restorable.get();
    if (!renderer) return given;

    const { gpu } = renderer;
    gpu.draws = gpu.bytesUploaded = 0;
    renderer.render({ world, view, options, shadowMap: renderer.shadowMapFor(view) });
    statistics.draws += gpu.draws;
    statistics.bytesUploaded += gpu.bytesUploaded;
    return given;
  }
  return Object.assign(RenderSystem, { statistics, destroy });
}
