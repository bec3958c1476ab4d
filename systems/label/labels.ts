import { type EntityId, type World } from 'bitecs';
import { BILLBOARD, getEntityFlags, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { listMembers } from '../../components/ecs/id-set.ts';
import { trackMembers, trackQuery } from '../../components/ecs/tracked-query.ts';
import { type LabelStore, type LabelValues, readLabel } from '../../components/label.ts';
import { getCameraInputs, getPixelRatio } from '../../components/resources/camera-inputs.ts';
import {
  addFrame,
  type Frame,
  type FrameImage,
  getFrame,
  getFrameTable,
  removeFrame,
  replaceFrame,
} from '../../components/resources/frames.ts';
import { getStores } from '../../components/stores.ts';
import { getFeatures } from '../billboard/features.ts';

export interface Typesetter {
  /** Returns nothing for values that can't be drawn. */
  draw(values: LabelValues, pixelRatio: number): FrameImage | undefined;
  /** Changes whenever the page's fonts do. */
  fontsVersion(): number;
}

/** One image, shared by all the labels that look alike. */
interface Print {
  key: string;
  values: LabelValues;
  frame: Frame | undefined;
  users: number;
}

/** A canvas's ratio wavers as its size is rounded. Less than this is no reason to draw every label again. */
const RATIO_TOLERANCE = 0.02;

/** Keeps each label's frame and size in step with its store, at the start of every tick. */
export function startLabels(world: World, Label: LabelStore, typesetter: Typesetter): void {
  const { frame, width, height } = getStores(world).Billboard;
  const table = getFrameTable(world);
  const entityFlags = getEntityFlags(world);
  const { flags } = entityFlags;
  const { text, font, color, outline, outlineWidth, background, padding, align } = Label;
  const { lineHeight, maxWidth, resolution, unitsPerPixel } = Label;
  const members = trackMembers(world, Label);
  const prints = new Map<string, Print>();
  const printOf: (Print | undefined)[] = Array.from({ length: frame.length });
  /** Freed at the end of the next tick, so that the last one can still be drawn and picked. */
  const unused = new Set<Print>();
  const drawn = { ratio: 1, fonts: 0, frames: 0 };

  function release(eid: EntityId): void {
    const print = printOf[eid];
    printOf[eid] = undefined;
    if (print && --print.users === 0) unused.add(print);
  }

  function paint(print: Print): void {
    const image = typesetter.draw(print.values, drawn.ratio);
    if (image && print.frame) return replaceFrame(table, print.frame, image);
    if (print.frame) removeFrame(table, print.frame);
    print.frame = image && getFrame(world, addFrame(table, image, `\0label ${drawn.frames++}`));
  }

  function reprint(eid: EntityId): Print {
    const values = readLabel(Label, eid);
    const key = Object.values(values).join('\0');
    const old = printOf[eid];
    // The same key with other values means a NaN, which equals nothing.
    if (old?.key === key) return old;
    release(eid);
    let print = prints.get(key);
    if (!print) {
      // A label that had its image to itself draws over it.
      print = { key, values, frame: old?.users === 0 ? old.frame : undefined, users: 0 };
      paint(print);
      if (old?.users === 0) forget(old);
      prints.set(key, print);
    }
    unused.delete(print);
    print.users++;
    // Equal strings compare letter by letter, unless they are one and the same.
    if (text[eid] === print.values.text) text[eid] = print.values.text;
    return (printOf[eid] = print);
  }

  function forget(print: Print): void {
    prints.delete(print.key);
    unused.delete(print);
  }

  /** Written out, since a loop over the columns would cost several times as much on every tick. */
  const isCurrent = (values: LabelValues, eid: EntityId): boolean =>
    values.text === text[eid] &&
    values.font === font[eid] &&
    values.color === color[eid] &&
    values.outline === outline[eid] &&
    values.outlineWidth === outlineWidth[eid] &&
    values.background === background[eid] &&
    values.padding === padding[eid] &&
    values.align === align[eid] &&
    values.lineHeight === lineHeight[eid] &&
    values.maxWidth === maxWidth[eid] &&
    values.resolution === resolution[eid];

  function update(eid: EntityId, shrink: number): void {
    // Nothing would reset the fields of an entity that is no billboard, and its id's next owner would inherit them.
    if (!(flags[eid] & BILLBOARD)) return;
    const known = printOf[eid];
    const image = (known && isCurrent(known.values, eid) ? known : reprint(eid)).frame;
    // NaN hides the billboard and counts it as skipped.
    const across = Math.fround(image ? image.width * shrink * unitsPerPixel[eid] : Number.NaN);
    const along = Math.fround(image ? image.height * shrink * unitsPerPixel[eid] : 1);
    const id = image ? image.id : 0;
    if (
      frame[eid] === id &&
      (width[eid] === across || Object.is(width[eid], across)) &&
      height[eid] === along
    )
      return;
    frame[eid] = id;
    width[eid] = across;
    height[eid] = along;
    touchIfStatic(entityFlags, eid);
  }

  function updateAll(ids: Int32Array, shrink: number): void {
    for (let index = 0; index < ids.length; index++) update(ids[index], shrink);
  }

  trackQuery(world, Label).onRemove.push(release);
  getFeatures(world).beforeTick.push(() => {
    const ratio = members.count > 0 ? highestPixelRatio(world) : drawn.ratio;
    const fonts = typesetter.fontsVersion();
    if (Math.abs(ratio / drawn.ratio - 1) > RATIO_TOLERANCE || fonts !== drawn.fonts) {
      Object.assign(drawn, { ratio, fonts });
      for (const print of prints.values()) paint(print);
    }
    updateAll(listMembers(members), drawn.ratio / ratio);
    for (const print of unused) {
      if (print.frame) removeFrame(table, print.frame);
      forget(print);
    }
  });
}

function highestPixelRatio(world: World): number {
  let highest = 0;
  for (const camera of getCameraInputs(world).keys())
    highest = Math.max(highest, getPixelRatio(world, camera));
  return highest || 1;
}
