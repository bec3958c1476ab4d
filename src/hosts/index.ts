export { applyLighting } from './apply-lighting.ts';
export {
  createSharedRenderSystem,
  type SharedRenderOptions,
  type SharedRenderSystem,
  type SharingOptions,
} from './shared-render-system.ts';
export { wrapContext } from './wrap-context.ts';
