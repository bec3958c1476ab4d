export { type BillboardStore, Facing } from '../components/billboard.ts';
export { Blend, type BlendModeStore } from '../components/blend-mode.ts';
export type { CameraStore } from '../components/camera.ts';
export type { System } from '../components/ecs/system.ts';
export type { Timing } from '../components/ecs/timing.ts';
export { getFadeStores } from '../components/fade.ts';
export { Playback } from '../components/flipbook.ts';
export type { Viewport } from '../components/resources/camera-inputs.ts';
export type { ClipId } from '../components/resources/clips.ts';
export type { FrameId } from '../components/resources/frames.ts';
export type { ShaderId } from '../components/resources/shaders.ts';
export type { Sunlight } from '../components/resources/sunlight.ts';
export type { Wind } from '../components/resources/wind.ts';
export { getStores, type Stores } from '../components/stores.ts';
export type { TransformStore } from '../components/transform.ts';
export { createBillboardSystem } from '../systems/billboard/billboard-system.ts';
export { createFadeSystem } from '../systems/fade/fade-system.ts';
export { createFlipbookSystem } from '../systems/flipbook/flipbook-system.ts';
export type { Hit } from '../systems/pick/cast-ray.ts';
export { EXTENSIONS } from '../systems/render/gpu.ts';
export type { Lighting } from '../systems/render/lighting.ts';
export type { Fog, RenderOptions } from '../systems/render/render-options.ts';
export {
  createRenderSystem,
  type RenderStatistics,
  type RenderSystem,
} from '../systems/render/render-system.ts';
export type { ShadowPass, ShadowSystem } from '../systems/shadow/shadow-system.ts';
export type { ViewStatistics } from '../systems/view/view.ts';
export { type AttachmentOptions, addAttachment, getAttachmentStores } from './api/attachment.ts';
export { addBillboard, addBillboards, type BulkBillboardOptions, removeBillboards } from './api/billboard.ts';
export type { BillboardOptions } from './api/billboard-options.ts';
export { addCamera, type CameraOptions, setCamera } from './api/camera.ts';
export { addClip, type Clip, type ClipOptions, removeClip } from './api/clips.ts';
export { addDeclutter, type DeclutterOptions, getDeclutterStores } from './api/declutter.ts';
export {
  addDirectional,
  addDirections,
  type DirectionalOptions,
  type DirectionsOptions,
  getDirectionalStores,
} from './api/directional.ts';
export { addFade, type FadeOptions } from './api/fade.ts';
export { addFlipbook, type FlipbookOptions, getFlipbookStores } from './api/flipbook.ts';
export { createIdMap } from './api/id-map.ts';
export { addImage, findImage, removeImage, replaceImage } from './api/images.ts';
export { getBillboardMatrix, getStatistics, getVisible } from './api/inspect.ts';
export { addLabel, getLabelStores, type LabelOptions } from './api/label.ts';
export { addLight, getLighting, getLightStores, type LightOptions } from './api/light.ts';
export { addMarker, type DistanceRamp, getMarkerStores, type MarkerOptions } from './api/marker.ts';
export { addMaterial, getMaterialStores, type MaterialOptions, type Outline } from './api/material.ts';
export { type PickOptions, type PickRectangleOptions, pick, pickRay, pickRectangle } from './api/pick.ts';
export {
  type BillboardSetup,
  type HostTransform,
  type SetupOptions,
  setupBillboards,
} from './api/setup-billboards.ts';
export { addShader, removeShader, type ShaderOptions } from './api/shader.ts';
export { createShadowSystem, type ShadowOptions } from './api/shadow.ts';
export { addSoftness, getSoftnessStores, type SoftnessOptions } from './api/softness.ts';
export { addStretch, getStretchStores, type StretchOptions } from './api/stretch.ts';
export { setSunlight } from './api/sunlight.ts';
export { touch } from './api/touch.ts';
export { trackBillboards } from './api/track-billboards.ts';
export { addVisibleRange, getVisibleRangeStores, type VisibleRangeOptions } from './api/visible-range.ts';
export { setWind } from './api/wind.ts';
export type { Entities } from './api/write-component.ts';
export * from './hosts/index.ts';
export type { ImageOptions } from './images/frame-image.ts';
export type { ImageSource, Pixels } from './images/read-pixels.ts';
export type { Uniform } from './materials/read-uniform.ts';
export * from './sheets/index.ts';
