import type { ImpostorsOptions } from '../contenders/impostors.ts';
import { product } from '../contenders/index.ts';
import { type Contender, lanesOn, type Race } from '../race.ts';
import { forest } from '../scenes/forest.ts';
import { MILLION } from './static.ts';

const trees = (name: string, options: ImpostorsOptions): Contender => ({
  name,
  draws: 'unchecked',
  load: async () => (await import('../contenders/impostors.ts')).impostors(options),
});

export const cutouts = { ...product, name: 'Static cutouts' };
export const baked = trees('Static baked impostors', { leafy: false, asMeshes: false });
const leafyImpostors = trees('baked impostors', { leafy: true, asMeshes: false });
const leafyMeshes = trees('instanced meshes', { leafy: true, asMeshes: true });

export const impostorRaces: Race[] = [
  {
    name: 'impostors-1m',
    frames: 100,
    lanes: lanesOn(() => forest(MILLION, { static: true, blends: ['Cutout'] }), baked, cutouts),
    figures: (results) => [
      {
        label: 'over the cutouts',
        value: results(baked).median / results(cutouts).median,
        unit: '×',
        atMost: 1.5,
      },
    ],
  },
  ...(['swiftshader', 'llvmpipe'] as const).map(
    (driver): Race => ({
      name: `whole-impostors-2k-${driver}`,
      frames: 3,
      wholeFrameOn: driver,
      lanes: lanesOn(() => forest(2000, { static: true }), leafyImpostors, leafyMeshes),
      figures: (results) => [
        {
          label: 'faster than the meshes',
          value: results(leafyMeshes).median / results(leafyImpostors).median,
          unit: '×',
          atLeast: 30,
        },
      ],
    }),
  ),
];
