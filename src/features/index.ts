export { type ClipId, Playback } from '../../components/flipbook.ts';
export { createFlipbookSystem } from '../../systems/flipbook-system.ts';
export type { Hit } from '../../systems/pick/cast-ray.ts';
export { type AttachmentOptions, addAttachment, getAttachmentStores } from './attachment.ts';
export { addClip, type Clip, type ClipOptions } from './clips.ts';
export {
  addDirectional,
  addDirections,
  type DirectionalOptions,
  type DirectionsOptions,
  getDirectionalStores,
} from './directional.ts';
export { addFlipbook, type FlipbookOptions, getFlipbookStores } from './flipbook.ts';
export { addLabel, getLabelStores, type LabelOptions } from './label.ts';
export { addMarker, type DistanceRamp, getMarkerStores, type MarkerOptions } from './marker.ts';
export { type PickOptions, type PickRectangleOptions, pick, pickRay, pickRectangle } from './pick.ts';
export { addSoftness, getSoftnessStores, type SoftnessOptions } from './softness.ts';
export { addStretch, getStretchStores, type StretchOptions } from './stretch.ts';
export { trackBillboards } from './track-billboards.ts';
export { addVisibleRange, getVisibleRangeStores, type VisibleRangeOptions } from './visible-range.ts';
