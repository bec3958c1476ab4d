import type { World } from 'bitecs';
import { show } from '../../components/ecs/checks.ts';
import type { FrameId, FrameImage } from '../../components/resources/frames.ts';
import { blame } from '../files/blame.ts';
import { findAnimations } from './animations.ts';
import type { CutFrames } from './cut-frames.ts';
import { sampleOf } from './frame-names.ts';
import { holdFrames } from './hold-frames.ts';
import type { Layout, SheetFrame } from './layout.ts';

export interface SheetAnimation {
  frames: FrameId[];
  /** Seconds per frame, where the file has them. */
  durations?: number[];
}

export interface Sheet {
  /** In file order. */
  frameNames: string[];
  /** The animations and tags that the file lists, and the sequences of numbered frames. */
  animationNames: string[];
  /** By name, or by number in file order. */
  frame: (name: string | number) => FrameId;
  /** One of `animationNames`, or else the frames whose names start with `name`. Without a name, every frame. */
  animation: (name?: string) => SheetAnimation;
  /** Frees the frames. Billboards that still show them are hidden. */
  destroy: () => void;
}

function findFrame(byName: Map<string, SheetFrame[]>, name: string): SheetFrame {
  const found = byName.get(name);
  if (!found)
    throw new RangeError(`There is no frame ${show(name)}. It has ${sampleOf([...byName.keys()])}.`);
  if (found.length === 1) return found[0];
  throw new RangeError(`${found.length} frames are named ${show(name)}. Rename them, or ask by number.`);
}

/** Aseprite can give many frames one name, and its tags still tell them apart. */
function nameUniquely(cut: CutFrames): Map<string, FrameImage> {
  const images = new Map<string, FrameImage>();
  for (const [{ name }, image] of cut) {
    let unique = name;
    while (images.has(unique)) unique += `#${images.size}`;
    images.set(unique, image);
  }
  return images;
}

/** The one step of loading that changes the world. */
export function createSheet(world: World, key: string, layouts: Layout[], cut: CutFrames): Sheet {
  const { file } = layouts[0];
  const all = [...cut.keys()];
  if (all.length === 0) throw new RangeError(`${file}: It has no frames. Export it again with some.`);
  const byName = Map.groupBy(all, ({ name }) => name);
  const animations = findAnimations(layouts, all, (name) => findFrame(byName, name));
  const { ids, release } = blame(file, () => holdFrames(world, key, nameUniquely(cut)));
  const idByFrame = new Map(all.map((each, index) => [each, ids[index]]));

  function idOf(sheetFrame: SheetFrame): FrameId {
    const id = idByFrame.get(sheetFrame);
    if (id === undefined) throw new Error('The sheet has been destroyed. Load it again.');
    return id;
  }

  function frame(name: string | number): FrameId {
    if (typeof name !== 'number') return idOf(findFrame(byName, name));
    if (all[name]) return idOf(all[name]);
    throw new RangeError(`There is no frame ${name}. Give a name, or 0 to ${all.length - 1}.`);
  }

  function animation(name?: string): SheetAnimation {
    const shown = animations.framesOf(name);
    const frames = shown.map(idOf);
    const durations = shown.map(({ duration }) => duration);
    return durations.every((duration) => duration !== undefined) ? { frames, durations } : { frames };
  }

  return {
    frameNames: all.map(({ name }) => name),
    animationNames: animations.names,
    frame: (name) => blame(file, () => frame(name)),
    animation: (name) => blame(file, () => animation(name)),
    destroy() {
      if (idByFrame.size > 0) release();
      idByFrame.clear();
    },
  };
}
