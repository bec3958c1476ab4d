import { hasComponent, type World } from 'bitecs';
import { checkPositive } from '../../components/ecs/checks.ts';
import { forEachSurvivor } from '../../components/ecs/entity-ids.ts';
import { registerStore } from '../../components/ecs/store.ts';
import { getResource, getState } from '../../components/ecs/world-state.ts';
import { createLabelStore, type LabelStore, readLabel } from '../../components/label.ts';
import { startLabels } from '../../systems/label/labels.ts';
import { checkLabel, createTypesetter, type LabelTypesetter } from '../text/typesetter.ts';
import { addBillboard } from './billboard.ts';
import { BILLBOARD_OPTION_NAMES } from './billboard-options.ts';
import { addMarker, getMarkerStores } from './marker.ts';
import { checkAddCall, type Entities, writeComponent } from './write-component.ts';

/** Lengths are CSS pixels, and fonts and colours are written as in CSS. */
export interface LabelOptions {
  /** A line break starts a new line. */
  text?: string;
  /** Defaults to '16px sans-serif'. */
  font?: string;
  /** Defaults to white, which `Billboard`'s colour can tint at no cost. */
  color?: string;
  outline?: string;
  /** Defaults to 2. */
  outlineWidth?: number;
  background?: string;
  padding?: number;
  /** Of the lines among themselves; the billboard's pivot places the whole. Defaults to 'center'. */
  align?: 'left' | 'center' | 'right';
  /** Multiplies the font's own line spacing. */
  lineHeight?: number;
  /** Longer lines wrap where CSS would wrap them. */
  maxWidth?: number;
  /** Texels per device pixel, for a label that gets enlarged. */
  resolution?: number;
  /** Gives the label a size in the world, like a sign. Without it, it keeps its size on screen. */
  unitsPerPixel?: number;
}

interface LabelStores {
  Label: LabelStore;
}

function createLabels(world: World): { stores: LabelStores; typesetter: LabelTypesetter | undefined } {
  const { capacity } = getState(world);
  const Label = registerStore(world, createLabelStore(capacity));
  // A server or a test in Node keeps its labels' data and draws no text.
  const typesetter = typeof OffscreenCanvas === 'undefined' ? undefined : createTypesetter();
  if (typesetter) startLabels(world, Label, typesetter);
  return { stores: { Label }, typesetter };
}

export const getLabelStores = (world: World): LabelStores => getResource(world, createLabels).stores;

/** A label is a billboard, so the billboard's options are the likeliest mistake. */
function refuseBillboardOptions(options: LabelOptions, names: string[]): void {
  for (const name in options) {
    if (!names.includes(name) && (BILLBOARD_OPTION_NAMES as readonly string[]).includes(name))
      throw new TypeError(`addLabel has no option "${name}". Give it to addBillboard, for the same entity.`);
  }
}

/**
 * Makes the entity a billboard that shows text. BillboardSystem writes its frame, width and height from now on.
 * A second call changes only what it is given.
 */
export function addLabel(world: World, entities: Entities, options: LabelOptions = {}): void {
  const { stores, typesetter } = getResource(world, createLabels);
  const { Label } = stores;
  refuseBillboardOptions(options, Object.keys(Label));
  const ids = checkAddCall('addLabel', world, entities, options, Object.keys(Label));
  // What isn't given stays as it is, so the defaults in row 0 can stand in for it.
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const values = { ...readLabel(Label, 0), ...Object.fromEntries(given) };
  checkLabel(values);
  checkPositive('unitsPerPixel', options.unitsPerPixel);
  typesetter?.checkCss(values);

  const inPixels = options.unitsPerPixel === undefined;
  forEachSurvivor(world, ids, (eid) => {
    const isNew = !hasComponent(world, eid, Label);
    if (isNew) addBillboard(world, eid);
    const changesUnits = inPixels ? isNew : getMarkerStores(world).Marker.inPixels[eid];
    if (changesUnits) addMarker(world, eid, { inPixels, snap: inPixels });
    writeComponent(world, eid, Label, options);
  });
}
