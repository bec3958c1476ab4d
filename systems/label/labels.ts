import { type EntityId, hasComponent, type World } from 'bitecs';
import {
  BILLBOARD,
  getEntityFlags,
  markChanged,
  STATIC,
  touchIfStatic,
} from '../../components/ecs/entity-flags.ts';
import { createIdSet, isMember, listMembers, setMember } from '../../components/ecs/id-set.ts';
import { trackMembers, trackQuery } from '../../components/ecs/tracked-query.ts';
import { type LabelStore, type LabelValues, readLabel } from '../../components/label.ts';
import { getCameraInputs, getPixelRatio } from '../../components/resources/camera-inputs.ts';
import type { FrameImage } from '../../components/resources/frames.ts';
import { getStores } from '../../components/stores.ts';
import { addFeature } from '../billboard/features.ts';
import { createPrints, type Print } from './prints.ts';

export interface Typesetter {
  /** Returns nothing for values that can't be drawn. */
  draw(values: LabelValues, pixelRatio: number): FrameImage | undefined;
  /** Since the last time that it was asked. */
  haveFontsChanged(): boolean;
}

/** A canvas's ratio wavers as its size is rounded. Less than this is no reason to draw every label again. */
const RATIO_TOLERANCE = 0.02;

/** Keeps each label's frame and size in step with its store, at the start of every tick. */
export function startLabels(world: World, Label: LabelStore, typesetter: Typesetter): void {
  const { frame, width, height } = getStores(world).Billboard;
  const entityFlags = getEntityFlags(world);
  const { flags } = entityFlags;
  const { text, font, color, outline, outlineWidth, background, padding, align } = Label;
  const { lineHeight, maxWidth, resolution, unitsPerPixel } = Label;
  const members = trackMembers(world, Label);
  /** These are compared with their prints in every tick, and Static ones only when touched. */
  const moving = createIdSet();
  const printOf: (Print | undefined)[] = [];
  /** The pixel ratio of the prints, and that of the cameras. */
  let drawnRatio = 1;
  let shownRatio = 1;
  const prints = createPrints(world, (values) => typesetter.draw(values, drawnRatio));

  // The game needn't touch a Static label whose text it writes.
  Label.text = new Proxy(text, {
    set(_, key, value) {
      if (typeof key === 'string') touchIfStatic(entityFlags, Number(key));
      return Reflect.set(text, key, value);
    },
  });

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

  function reprint(eid: EntityId): Print {
    const print = prints.take(readLabel(Label, eid), printOf[eid]);
    // Equal strings compare letter by letter, unless they are one and the same.
    if (text[eid] === print.values.text) text[eid] = print.values.text;
    return (printOf[eid] = print);
  }

  function show(eid: EntityId, id: number, across: number, along: number): void {
    if (frame[eid] === id && Object.is(width[eid], Math.fround(across)) && height[eid] === Math.fround(along))
      return;
    frame[eid] = id;
    width[eid] = across;
    height[eid] = along;
    touchIfStatic(entityFlags, eid);
  }

  function update(eid: EntityId): void {
    // Nothing would reset the fields of an entity that is no billboard, and its id's next owner would inherit them.
    if (!(flags[eid] & BILLBOARD)) return;
    const known = printOf[eid];
    const image = (known && isCurrent(known.values, eid) ? known : reprint(eid)).frame;
    const scale = (drawnRatio / shownRatio) * unitsPerPixel[eid];
    if (image) show(eid, image.id, image.width * scale, image.height * scale);
    // NaN hides the billboard and counts it as skipped.
    else show(eid, 0, Number.NaN, 1);
  }

  /** Says whether every label's size must be worked out again. */
  function followPage(): boolean {
    const ratioBefore = shownRatio;
    shownRatio = highestPixelRatio(world);
    const isStale = typesetter.haveFontsChanged() || Math.abs(shownRatio / drawnRatio - 1) > RATIO_TOLERANCE;
    if (isStale) {
      drawnRatio = shownRatio;
      prints.repaintAll();
    }
    return isStale || shownRatio !== ratioBefore;
  }

  const { onAdd, onRemove } = trackQuery(world, Label);
  onAdd.push((eid) => {
    // A gap would turn the array into a slow dictionary.
    while (printOf.length <= eid) printOf.push(undefined);
    markChanged(entityFlags, eid);
  });
  onRemove.push((eid) => {
    const print = printOf[eid];
    setMember(moving, eid, false);
    if (!print) return;
    printOf[eid] = undefined;
    prints.release(print);
    // An entity that is being removed still has its components, and the game's observers may read them.
    const stays = !hasComponent(world, eid, Label);
    if (stays && frame[eid] === (print.frame?.id ?? 0) && flags[eid] & BILLBOARD) show(eid, 0, 1, 1);
  });

  function beforeTick(): void {
    const updatesAll = members.count > 0 && followPage();
    for (const eid of entityFlags.changed) {
      if (!isMember(members, eid)) continue;
      setMember(moving, eid, !(flags[eid] & STATIC));
      if (flags[eid] & STATIC) update(eid);
    }
    const ids = listMembers(updatesAll ? members : moving);
    for (let index = 0; index < ids.length; index++) update(ids[index]);
    prints.freeUnused();
  }
  addFeature(world, { name: 'label', beforeTick });
}

function highestPixelRatio(world: World): number {
  let highest = 0;
  for (const camera of getCameraInputs(world).keys())
    highest = Math.max(highest, getPixelRatio(world, camera));
  return highest || 1;
}
