import type { World } from 'bitecs';
import type { Regl } from 'regl';
import { getResource } from '../../components/ecs/world-state.ts';
import { createRenderer, type Renderer } from './renderer.ts';
import { createRestorable, type Restorable } from './restorable.ts';

const createRenderers = (): Map<Regl, { renderer: Restorable<Renderer>; holders: number }> => new Map();

/** A world's systems on one regl have one renderer, so that nothing is uploaded twice. The last `destroy` frees it. */
export function holdRenderer(world: World, regl: Regl): Restorable<Renderer> {
  const renderers = getResource(world, createRenderers);
  const held = renderers.get(regl) ?? {
    renderer: createRestorable(regl, () => createRenderer(world, regl)),
    holders: 0,
  };
  renderers.set(regl, held);
  held.holders++;
  return {
    ...held.renderer,
    destroy() {
      if (--held.holders > 0) return;
      held.renderer.destroy();
      renderers.delete(regl);
    },
  };
}
