import type { World } from 'bitecs';
import { show } from '../../components/ecs/checks.ts';
import type { FrameId, FrameImage } from '../../components/resources/frames.ts';
import { blame } from '../files/blame.ts';
import type { CutFrames } from './cut-frames.ts';
import { holdFrames } from './hold-frames.ts';
import type { Layout, Region, Unroll } from './layout.ts';

export interface SheetAnimation {
  frames: FrameId[];
  /** Seconds per frame, where the file has them. */
  durations?: number[];
}

export interface Sheet {
  /** In file order. */
  frameNames: string[];
  /** The animations and tags that the file lists. */
  animationNames: string[];
  /** By name, or by number in file order. */
  frame: (name: string | number) => FrameId;
  /** The listed animation, or else the frames whose names start with `name`. Without a name, every frame. */
  animation: (name?: string) => SheetAnimation;
  /** Frees the frames. Billboards that still show them are hidden. */
  destroy: () => void;
}

function sample(names: string[]): string {
  const more = names.length > 5 ? ` and ${names.length - 5} more` : '';
  return names.slice(0, 5).map(show).join(', ') + more || 'none';
}

function groupByName(regions: Region[]): Map<string, Region[]> {
  const byName = new Map<string, Region[]>();
  for (const region of regions) {
    if (!byName.get(region.name)?.push(region)) byName.set(region.name, [region]);
  }
  return byName;
}

function findRegion(byName: Map<string, Region[]>, name: string): Region {
  const found = byName.get(name);
  if (!found) throw new RangeError(`There is no frame ${show(name)}. It has ${sample([...byName.keys()])}.`);
  if (found.length === 1) return found[0];
  throw new RangeError(`${found.length} frames are named ${show(name)}. Rename them, or ask by number.`);
}

function linkAnimations(layouts: Layout[], byName: Map<string, Region[]>): Map<string, Unroll> {
  const linked = new Map<string, Unroll>();
  for (const { file, animations } of layouts) {
    for (const [name, animation] of animations) {
      if (linked.has(name)) continue;
      if (!Array.isArray(animation)) linked.set(name, animation);
      else if (animation.length > 0) {
        const regions = blame(`${file}: animation "${name}"`, () =>
          animation.map((frame) => findRegion(byName, frame)),
        );
        linked.set(name, () => regions);
      }
    }
  }
  return linked;
}

/** Numbers sort by value, so "walk2" comes before "walk10". */
function startingWith(regions: Region[], prefix: string): Region[] {
  const order = new Intl.Collator('en', { numeric: true });
  return regions.filter(({ name }) => name.startsWith(prefix)).sort((a, b) => order.compare(a.name, b.name));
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
  const regions = [...cut.keys()];
  if (regions.length === 0) throw new RangeError(`${file}: It has no frames. Export it again with some.`);
  const byName = groupByName(regions);
  const animations = linkAnimations(layouts, byName);
  const animationNames = [...animations.keys()];
  const { ids, release } = blame(file, () => holdFrames(world, key, nameUniquely(cut)));
  const idByRegion = new Map(regions.map((region, index) => [region, ids[index]]));

  function idOf(region: Region): FrameId {
    const id = idByRegion.get(region);
    if (id === undefined) throw new Error('The sheet has been destroyed. Load it again.');
    return id;
  }

  function frame(name: string | number): FrameId {
    if (typeof name !== 'number') return idOf(findRegion(byName, name));
    if (regions[name]) return idOf(regions[name]);
    throw new RangeError(`There is no frame ${name}. Give a name, or 0 to ${regions.length - 1}.`);
  }

  function animation(name?: string): SheetAnimation {
    const shown = name === undefined ? regions : (animations.get(name)?.() ?? startingWith(regions, name));
    if (shown.length === 0) {
      throw new RangeError(
        `There is no animation ${show(name)}, and no frame's name starts with it. It has ${sample(animationNames)}.`,
      );
    }
    const frames = shown.map(idOf);
    const durations = shown.map((region) => region.duration);
    return durations.every((duration) => duration !== undefined) ? { frames, durations } : { frames };
  }

  return {
    frameNames: regions.map((region) => region.name),
    animationNames,
    frame: (name) => blame(file, () => frame(name)),
    animation: (name) => blame(file, () => animation(name)),
    destroy() {
      if (idByRegion.size > 0) release();
      idByRegion.clear();
    },
  };
}
