import { addBillboard, addSheet } from 'bitecs-billboards';
import { expect } from 'vitest';
import { getFrameTable } from '../../components/resources/frames.ts';
import { createScene } from '../support/world.ts';
import { createDamage, createTally } from './damage.ts';
import { LENGTH, SEED } from './length.ts';

const image = { width: 16, height: 16, data: new Uint8Array(1024).fill(200) };

/** Each spoiled description must be refused clearly and add no frame, or give frames that all show. */
export async function fuzzSheet(kind: 'json' | 'xml' | 'atlas', text: string) {
  const { world, spawn, Billboard, visible } = createScene({ position: [0, 0, 10] });
  const frames = getFrameTable(world).byId;
  const eid = spawn();
  const damage = createDamage(SEED);
  const { tally, attempt } = createTally();
  const faults: string[] = [];

  function read(description: string | Uint8Array, changes: string) {
    const sheet = addSheet(world, 'sheet', { description, image });
    try {
      for (const name of [undefined, ...sheet.animationNames]) {
        const { frames: ids, durations = [] } = sheet.animation(name);
        if (!durations.every((seconds) => seconds >= 0 && seconds < Infinity))
          faults.push(`${changes}: bad durations`);
        for (const frame of ids) {
          addBillboard(world, eid, { frame });
          if (visible().length === 0 && Math.abs(Billboard.pivotX[eid] + Billboard.pivotY[eid]) < 9)
            faults.push(`${changes}: hidden`);
          if (!Number.isFinite(Billboard.width[eid] + Billboard.pivotX[eid] + Billboard.pivotY[eid]))
            faults.push(`${changes}: not finite`);
        }
      }
    } finally {
      sheet.destroy();
    }
  }

  read(text, 'none');
  for (let round = 0; round < 500 * LENGTH; round++) {
    const spoiled = kind === 'json' ? damage.json(JSON.parse(text)) : damage[kind](text);
    const description = round % 5 ? spoiled.text : damage.bytes(new TextEncoder().encode(text));
    const changes = round % 5 ? spoiled.changes : `bytes, round ${round}`;
    await attempt(changes, () => read(description, changes));
    expect(frames.size, changes).toBe(1);
  }
  expect({ faults: faults.slice(0, 5), unclear: tally.unclear }).toEqual({ faults: [], unclear: {} });
  expect(Math.min(tally.read, tally.refused)).toBeGreaterThan(20);
}
