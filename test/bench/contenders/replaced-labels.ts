import { addEntity } from 'bitecs';
import { addBillboard, addLabel, removeBillboards } from 'bitecs-billboards';
import type { Enter } from '../race.ts';
import { createGame } from './billboards.ts';

const LABELS = 100;
const DISTANCE = 50;

/** A ring of labels round the camera. In every frame the oldest is removed, and a new entity takes its place. */
export const replacedLabels =
  (isStatic: boolean): Enter =>
  (canvas, scene) => {
    const { world, ids, drawFrame } = createGame(canvas, scene);
    // The world is full, so the first labels take the places of trees.
    const labels = ids.slice(0, LABELS);
    let made = 0;

    function replaceOldest() {
      const place = made++ % LABELS;
      const angle = (place / LABELS) * 2 * Math.PI;
      removeBillboards(world, [labels[place]]);
      const eid = (labels[place] = addEntity(world));
      addBillboard(world, eid, {
        position: [Math.sin(angle) * DISTANCE, 8, Math.cos(angle) * DISTANCE],
        static: isStatic,
      });
      addLabel(world, eid, { text: `Camp ${place}` });
    }

    while (made < LABELS) replaceOldest();
    return () => {
      replaceOldest();
      drawFrame();
    };
  };
