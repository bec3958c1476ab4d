import type { EntityId } from 'bitecs';
import { LIT_BY_KIND, type MaterialStore, NORMALS } from '../../components/material.ts';
import {
  FLAG_CAST_SHADOW,
  FLAG_LIT,
  FLAG_NO_FOG,
  FLAG_RECEIVE_SHADOW,
  FLAG_ROUND,
  FLAG_UNLIT,
  LOOK,
  OVERLAY,
  SWAY,
} from '../view/material-parts.ts';

/** What packing finds: nothing more to do, a material that needs the `detail` part too, or a bad number. */
export const PACKED = 0;
export const NEEDS_DETAIL = 1;
export const BAD = 2;

/** A share from 0 to 1, as a byte. */
const toByte = (share: number): number => (share >= 1 ? 255 : share > 0 ? (share * 255 + 0.5) | 0 : 0);

export const packColor = (red: number, green: number, blue: number): number =>
  toByte(red) | (toByte(green) << 8) | (toByte(blue) << 16);

/** Returns what writes an entity's `material` part at `out[at]`, but for its foot and its detail. */
export function createMaterialPacker(
  Material: MaterialStore,
): (out: Float32Array, at: number, eid: EntityId) => number {
  const { lit, normal, castShadow, receiveShadow, fog, sway, shader, outlinePixels } = Material;
  const { overlayRed, overlayGreen, overlayBlue, overlayAmount, emissiveRed, emissiveGreen, emissiveBlue } =
    Material;
  const normalCount = NORMALS.length;

  function packOverlay(out: Float32Array, at: number, eid: EntityId): boolean {
    out[at + LOOK] += toByte(overlayAmount[eid]) << 8;
    out[at + OVERLAY] = packColor(overlayRed[eid], overlayGreen[eid], overlayBlue[eid]);
    return Number.isFinite(overlayRed[eid] + overlayGreen[eid] + overlayBlue[eid] + overlayAmount[eid]);
  }

  return function packMaterial(out, at, eid) {
    out[at + LOOK] =
      (lit[eid] === LIT_BY_KIND ? 0 : lit[eid] ? FLAG_LIT : FLAG_UNLIT) |
      // FLAG_UP is twice FLAG_ROUND.
      (normal[eid] * FLAG_ROUND) |
      (castShadow[eid] ? FLAG_CAST_SHADOW : 0) |
      (receiveShadow[eid] ? FLAG_RECEIVE_SHADOW : 0) |
      (fog[eid] ? 0 : FLAG_NO_FOG);
    out[at + OVERLAY] = 0;
    out[at + SWAY] = sway[eid];
    if (!(Math.abs(sway[eid]) < Infinity && normal[eid] < normalCount)) return BAD;
    if (overlayAmount[eid] !== 0 && !packOverlay(out, at, eid)) return BAD;
    const isEmissive = emissiveRed[eid] !== 0 || emissiveGreen[eid] !== 0 || emissiveBlue[eid] !== 0;
    return isEmissive || outlinePixels[eid] !== 0 || shader[eid] !== 0 ? NEEDS_DETAIL : PACKED;
  };
}
