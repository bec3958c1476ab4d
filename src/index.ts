export {
  addBillboard,
  addBillboards,
  type BulkBillboardOptions,
  removeBillboards,
} from '../components/add-billboard.ts';
export { addCamera, type CameraOptions, setCamera } from '../components/add-camera.ts';
export { type BillboardStore, Facing } from '../components/billboard.ts';
export type { BillboardOptions } from '../components/billboard-options.ts';
export { Blend, type BlendModeStore } from '../components/blend-mode.ts';
export type { CameraStore } from '../components/camera.ts';
export type { Viewport } from '../components/camera-inputs.ts';
export { addFade, type FadeOptions, getFadeStores } from '../components/fade.ts';
export type { FrameId } from '../components/frames.ts';
export { touch } from '../components/roster.ts';
export type { TransformStore } from '../components/transform.ts';
export { getStores, type Stores } from '../components/world-state.ts';
export { createBillboardSystem } from '../systems/billboard/billboard-system.ts';
export { type System } from '../systems/system.ts';
export {
  getBillboardMatrix,
  getStatistics,
  getVisible,
  type ViewStatistics,
} from '../systems/billboard/inspect.ts';
export { createFadeSystem } from '../systems/fade-system.ts';
export { EXTENSIONS } from '../systems/render/gpu.ts';
export type { Fog, RenderOptions } from '../systems/render/render-options.ts';
export {
  createRenderSystem,
  type RenderStatistics,
  type RenderSystem,
} from '../systems/render/render-system.ts';
export type { Timing } from '../systems/timing.ts';
export * from './features/index.ts';
export * from './hosts/index.ts';
export { addImage, findImage, type ImageOptions, removeImage, replaceImage } from './images.ts';
export type { ImageSource, Pixels } from './read-pixels.ts';
export {
  type BillboardSetup,
  type HostTransform,
  type SetupOptions,
  setupBillboards,
} from './setup-billboards.ts';
export * from './sheets/index.ts';
