import {
  addBillboards,
  addFlipbook,
  addMaterial,
  addShader,
  type BillboardOptions,
  Blend,
  removeBillboards,
} from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { CUBE, createGrove, KINDS } from '../../support/grove.ts';
import { watchPrograms } from '../../support/watch-programs.ts';

test('a game that has drawn each look once, at opacity 0, needs no new program later', async () => {
  const grove = createGrove({ pixels: 16, capacity: 10_100 });
  const { world, spawn } = grove;
  const shader = addShader(world, { key: 'a', fragment: 'void shade(inout Surface surface) {}' });
  const frames = [255, 200].map((red) => grove.image(1, 1, () => [red, 0, 0, 255]));
  const species: number[] = [];
  for (const kind of KINDS) species.push(await grove.species(kind, CUBE));

  function withMaterial(eid: number, material: Parameters<typeof addMaterial>[2]) {
    addMaterial(world, eid, material);
    return eid;
  }
  const looks: ((options: Pick<BillboardOptions, 'opacity'>) => number)[] = [
    (options) => spawn(options),
    (options) => spawn({ ...options, blend: Blend.Cutout, static: true }),
    (options) => withMaterial(spawn(options), { outline: { color: [1, 1, 0], pixels: 1 } }),
    (options) => withMaterial(spawn(options), { shader }),
    ...species.map(
      (id) => (options: object) => grove.plant({ ...options, species: id, position: [0, 0, -5] }),
    ),
  ];
  const shows = () => grove.render().join('').replaceAll('.', '') !== '';

  const takePrograms = watchPrograms(grove);
  const samples = looks.map((add) => add({ opacity: 0 }));
  expect(shows()).toBe(false);
  removeBillboards(world, samples);
  const rehearsed = takePrograms();

  for (const add of looks) {
    const eid = add({});
    expect(shows()).toBe(true);
    removeBillboards(world, [eid]);
  }
  // Neither an animated Static billboard nor a crowd of small ones is a new look.
  addFlipbook(world, spawn({ static: true, frame: frames[0] }), { clip: { frames } });
  const positions = Float32Array.from({ length: 30_000 }, (_, at) => (at % 3 === 2 ? -50 : 0));
  addBillboards(world, 10_000, { positions, size: 0.1 });
  expect(shows()).toBe(true);
  const used = takePrograms();
  expect(used.size).toBeGreaterThan(5);
  expect(used.difference(rehearsed).size).toBe(0);
});
