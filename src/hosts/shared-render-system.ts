import type { World } from 'bitecs';
import type { Regl } from 'regl';
import { checkOptionNames, checkPositive } from '../../components/ecs/checks.ts';
import { getState } from '../../components/ecs/world-state.ts';
import type { RenderOptions } from '../../systems/render/render-options.ts';
import { createRenderSystem, type RenderSystem } from '../../systems/render/render-system.ts';
import { type Context, checkContext } from './context.ts';
import { shareContext } from './shared-context.ts';
import type { Terms } from './shared-state.ts';
import { takeTurns } from './turns.ts';
import { watchContext } from './watch-context.ts';

export interface SharingOptions {
  /**
   * Leaves the blend function and equation, the depth function and range, the write masks, the front face and
   * the unpack rectangle at GL's defaults. In return, no method of the context is wrapped to hear the game's values.
   */
  assumesDefaults?: boolean;
  /** Lets the game's scissor and stencil tests clip billboards too. */
  keepsClipping?: boolean;
}

export interface SharedRenderOptions extends Omit<RenderOptions, 'sceneDepth'> {
  /** The depth of the game's scene, for soft particles. It can't be attached to the bound framebuffer. */
  sceneDepth?: WebGLTexture;
  /** Of the bound framebuffer. `sceneDepth` needs it, unless the canvas is bound. */
  targetSize?: Terms['targetSize'];
}

export interface SharedRenderSystem extends Pick<RenderSystem, 'statistics' | 'destroy'> {
  <W extends World>(world: W, options?: SharedRenderOptions): W;
  /** For the functions of this package that take a regl. */
  readonly regl: Regl;
}

/** A RenderSystem for a context that the game draws with too. It draws into the bound framebuffer. */
export function createSharedRenderSystem(
  world: World,
  gl: Context,
  sharing: SharingOptions = {},
): SharedRenderSystem {
  const { cleanUps } = getState(world);
  checkOptionNames('createSharedRenderSystem', sharing, ['assumesDefaults', 'keepsClipping']);
  checkContext(gl);
  const watch = sharing.assumesDefaults ? undefined : watchContext(gl);
  const shared = shareContext(gl, watch);
  const { regl } = shared;
  const destroyUsers = takeTurns(regl, gl, (action) => shared.visit(action, sharing));
  // Clean-ups run backward, so this one comes after those of whatever was made with this regl.
  cleanUps.add(destroy);
  const RenderSystem = createRenderSystem(world, regl);

  function destroy(): void {
    if (!cleanUps.delete(destroy)) return;
    destroyUsers();
    RenderSystem.destroy();
    shared.destroy();
    watch?.release();
  }

  function SharedRenderSystem<W extends World>(given: W, options: SharedRenderOptions = {}): W {
    const { sceneDepth, targetSize, ...rest } = options;
    if (gl.isContextLost() || !cleanUps.has(destroy)) return RenderSystem(given, rest);
    checkSceneDepth(gl, options);
    rest.antialiased ??= watch?.isMultisampled();
    const borrowed = sceneDepth && shared.borrow(sceneDepth);
    return shared.visit(
      () => {
        // regl learns the target's size only here.
        regl.poll();
        return RenderSystem(given, { ...rest, sceneDepth: borrowed });
      },
      { ...sharing, targetSize },
    );
  }
  return Object.assign(SharedRenderSystem, { regl, statistics: RenderSystem.statistics, destroy });
}

function checkSceneDepth(gl: Context, { sceneDepth, targetSize }: SharedRenderOptions): void {
  if (targetSize) {
    checkPositive('targetSize.width', targetSize.width ?? null);
    checkPositive('targetSize.height', targetSize.height ?? null);
  }
  if (!sceneDepth) return;
  if (!(sceneDepth instanceof WebGLTexture))
    throw new TypeError(
      'sceneDepth is not a WebGLTexture. Give the texture that holds the depth of the scene.',
    );
  if (!targetSize && gl.getParameter(gl.FRAMEBUFFER_BINDING))
    throw new TypeError(
      'sceneDepth needs the size of the bound framebuffer. Give targetSize: { width, height }.',
    );
}
