import { Facing } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { getDrawList } from '../../../systems/queue/draw-list.ts';
import { sliceBlended } from '../../../systems/queue/slices.ts';
import { getView } from '../../../systems/view/view.ts';
import { idsIn } from '../../support/inside.ts';
import { createScene } from '../../support/world.ts';

test.each([false, true])('a billboard at the eye comes after every cut (Static %s)', (isStatic) => {
  const scene = createScene({ near: 1 });
  const eid = scene.spawn({ position: [0, 0, 0], size: 10, facing: Facing.None, static: isStatic });
  const view = getView(scene.tick());
  const list = getDrawList(view);
  const slices = sliceBlended(list, view, [5]).between;
  expect([0, 1].map((nth) => (slices[nth] ? idsIn(slices[nth], list.order, view) : []))).toEqual([[], [eid]]);
});
