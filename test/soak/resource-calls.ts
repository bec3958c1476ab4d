import { addClip, addDirections, addFlipbook, addImage, removeClip, removeImage } from 'bitecs-billboards';
import { bankOf } from '../../components/resources/atlas-space.ts';
import { BANK_BITS, getFrameTable } from '../../components/resources/frames.ts';
import { lookUp } from '../../components/resources/id-lookup.ts';
import { onBillboard } from './core-calls.ts';
import { framesOf, type State } from './state.ts';

const white = (side: number) => ({
  width: side,
  height: side,
  data: new Uint8Array(side * side * 4).fill(255),
});
/** The large one grows a page, which is compacted when it goes. */
const UNKEYED = [white(3), white(3), white(3), white(520)];

/** Each with its weight. Images with keys, and sheets, come and go in the core's calls. */
export const RESOURCE_CALLS: [number, (state: State) => unknown][] = [
  [
    2,
    function changeUnkeyedImage({ world, images, below }) {
      const nth = below(UNKEYED.length);
      const id = images.get(`unkeyed ${nth}`);
      if (id === undefined)
        images.set(`unkeyed ${nth}`, addImage(world, UNKEYED[nth], { resolution: nth || 1 }));
      else if (images.delete(`unkeyed ${nth}`)) removeImage(world, id);
    },
  ],
  [
    2,
    function changeClip(state) {
      const { world, clips, below, oneOf, chance } = state;
      const key = `clip ${below(5)}`;
      const id = clips.get(key);
      const frames = Array.from({ length: 1 + below(4) }, () => oneOf(framesOf(state)));
      if (id === undefined || chance(0.5)) clips.set(key, addClip(world, { frames }, { key }));
      else if (clips.delete(key)) removeClip(world, id);
    },
  ],
  [
    2,
    onBillboard(function playSheet({ world, sheets, oneOf, chance }, eid, entry) {
      if (sheets.size === 0 || entry.spoiled) return;
      const clip = oneOf(sheets.values()).animation();
      entry.plain = false;
      addFlipbook(world, eid, { clip: { ...clip, fps: oneOf([4, 12]) } });
      if (chance(0.3)) addDirections(world, clip.frames, { mirror: chance(0.5) });
    }),
  ],
];

/** What is wrong with the resources after a tick. */
export function auditResources({ world }: State) {
  const { byId, bySlot, addresses, space } = getFrameTable(world);
  const faults: string[] = [];
  for (const [id, frame] of byId) {
    const { page } = frame.rect.shelf;
    const address = (frame.slot << BANK_BITS) | bankOf(page);
    if (
      bySlot[frame.slot] !== frame ||
      lookUp(addresses.cells, id) !== address ||
      space.pages[page.index] !== page
    )
      faults.push(`frame ${id} is not where it is said to be`);
  }
  const frames = new Set(byId.values());
  if (bySlot.filter(Boolean).length !== frames.size) faults.push('a removed frame has kept its slot');
  const inUse = [...frames].reduce((sum, { rect }) => sum + rect.width * rect.height, 0);
  if (space.pages.reduce((sum, page) => sum + (page?.area ?? 0), 0) !== inUse)
    faults.push('atlas room is lost');
  return faults;
}
