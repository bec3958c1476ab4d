import { addSheet, type SheetData, type SheetOptions } from 'bitecs-billboards';
import { getFrame } from '../../../components/resources/frames.ts';
import { createScene } from '../../support/world.ts';

export function open(description: SheetData['description'], options?: SheetOptions, more: SheetData = {}) {
  const { world } = createScene();
  const sheet = addSheet(world, 'art/hero.json', { description, ...more }, options);
  const frame = (name: string | number) => getFrame(world, sheet.frame(name));
  /** An animation as its frames' names. */
  const played = (name?: string) =>
    sheet.animation(name).frames.map((id) => sheet.frameNames.find((_, index) => sheet.frame(index) === id));
  return { world, sheet, frame, played };
}
