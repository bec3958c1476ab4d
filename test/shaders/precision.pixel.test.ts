// What GLSL leaves open, and software drivers happen to get right.

import { Blend } from 'bitecs-billboards';
import { setSunlight } from 'bitecs-billboards/impostors';
import { expect, test } from 'vitest';
import { CUBE, createGrove, KINDS } from '../support/grove.ts';
import { BLACK, createStage, expectColor, GREEN, onThree, RED, type Stage } from '../support/stage.ts';

function editShaders({ regl: { _gl: gl } }: Stage, edit: (source: string) => string) {
  const shaderSource = gl.shaderSource.bind(gl);
  gl.shaderSource = (shader, source) => shaderSource(shader, edit(source));
}

/** Has every varying arrive a little off, as even a constant one may. */
function blurVaryings(stage: Stage, factor: number) {
  editShaders(stage, (source) => {
    if (!source.includes('gl_Position')) return source;
    let blurs = '';
    // The marks leave out the varyings that an #if does.
    const marked = source.replace(/(?<!#define )\bvarying \w+ ([\w, ]+);/g, (line, list: string) => {
      const names = list.split(/, ?/);
      for (const name of names) blurs += `#ifdef HAS_${name}\n${name} *= ${factor};\n#endif\n`;
      return `${line}\n${names.map((name) => `#define HAS_${name}\n`).join('')}`;
    });
    return marked.replace(/\}\s*$/, `\n${blurs}}`);
  });
}

const PICKY = `
vec3 pickyPow(vec3 x, vec3 y) { if (any(lessThan(x, vec3(0.0)))) discard; return pow(x, y); }
#define pow pickyPow
`;

/** Drops each fragment that takes a power of a negative number, which may be NaN. */
function dropUndefined(stage: Stage) {
  editShaders(stage, (source) =>
    source.includes('gl_Position') ? source : source.replace('precision highp float;', `$&${PICKY}`),
  );
}

const FACTORS = [0.9999, 1.0001];

test.each(FACTORS)('images show when varyings are off by a factor of %f', (factor) => {
  const stage = createStage({ pixels: 8, height: 4 });
  blurVaryings(stage, factor);
  const filters = ['linear', 'nearest'] as const;
  filters.forEach((filter, row) => {
    const frame = stage.image(8, 8, () => [255, 255, 255, 255], { filter, key: filter });
    [Blend.Opaque, Blend.Cutout, Blend.Alpha, Blend.Add].forEach((blend, column) => {
      stage.spawn({ position: [column - 1.5, 0.5 - row, -1], frame, blend, color: row ? GREEN : RED });
    });
  });
  expect(stage.render()).toEqual(['rrrrrrrr', 'rrrrrrrr', 'gggggggg', 'gggggggg']);
});

test.each(KINDS)('a %s impostor shows when varyings are off', async (kind) => {
  const grove = createGrove();
  const species = await grove.species(kind, CUBE);
  blurVaryings(grove, FACTORS[0]);
  grove.plant({ species, position: [0, 0, -5] });
  expectColor(grove.color(), [0.5, 0.5, 0.5], 4);
});

test.skipIf(onThree)('a fog colour below 0 leaves what is before the fog alone, in linear light', () => {
  const stage = createStage();
  dropUndefined(stage);
  stage.spawn({ color: RED, screenFraction: 1 });
  expectColor(stage.color({ colorSpace: 'linear', fog: { color: [-1, -1, -1], near: 5, far: 9 } }), RED);
});

test.skipIf(onThree).each(KINDS)(
  'a %s impostor under a light below 0 is black, and fogs, in linear light',
  async (kind) => {
    const grove = createGrove();
    dropUndefined(grove);
    setSunlight(grove.world, { ambient: [-1, -1, -1] });
    grove.plant({ species: await grove.species(kind, CUBE), position: [0, 0, -5] });
    expectColor(grove.color({ colorSpace: 'linear' }), BLACK);
    expectColor(grove.color({ colorSpace: 'linear', fog: { color: RED, near: 0, far: 1 } }), RED);
  },
);
