import { show } from '../../components/ecs/checks.ts';
import { blame } from '../files/blame.ts';
import { sampleOf } from './frame-names.ts';
import type { Layout, SheetFrame, Unroll } from './layout.ts';
import { findSequences } from './sequences.ts';

export interface Animations {
  names: string[];
  framesOf: (name?: string) => SheetFrame[];
}

/** What the files list. Where two list one name, the first holds. */
function linkListed(
  layouts: Layout[],
  findFrame: (name: string) => SheetFrame,
): Map<string, Unroll | string> {
  const linked = new Map<string, Unroll | string>();
  for (const { file, animations, tags = [] } of layouts) {
    for (const [name, animation] of new Map([...tags, ...animations] as [
      string,
      Unroll | string | string[],
    ][])) {
      if (linked.has(name)) continue;
      if (!Array.isArray(animation)) linked.set(name, animation);
      else if (animation.length > 0) {
        const frames = blame(`${file}: animation "${name}"`, () => animation.map(findFrame));
        linked.set(name, () => frames);
      }
    }
  }
  return linked;
}

export function findAnimations(
  layouts: Layout[],
  frames: SheetFrame[],
  findFrame: (name: string) => SheetFrame,
): Animations {
  const listed = linkListed(layouts, findFrame);
  const sequences = findSequences(frames);
  const playable = [...listed.keys()].filter((name) => typeof listed.get(name) !== 'string');
  // Beside tags, the frames' names only repeat the sprite's own.
  const hasTags = playable.length > 0 && layouts.some(({ tags }) => tags?.size);
  const names = hasTags ? playable : playable.concat(sequences.names.filter((name) => !listed.has(name)));

  function framesOf(name?: string): SheetFrame[] {
    if (name === undefined) return sequences.everyFrame();
    const animation = listed.get(name);
    if (typeof animation === 'string') throw new RangeError(`tag "${name}": ${animation}`);
    const found = animation?.() ?? sequences.find(String(name));
    if (found.length > 0) return found;
    throw new RangeError(
      `There is no animation ${show(name)}, and no frame's name starts with it. It has ${sampleOf(names)}.`,
    );
  }
  return { names, framesOf };
}
