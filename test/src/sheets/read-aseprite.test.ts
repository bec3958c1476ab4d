import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { strip, trimmed } from './descriptions.ts';
import { open } from './open.ts';

/** Tags are written "name from to", and lists are parted by commas. */
function exported(names: string, tags: string, meta: object = {}) {
  const frameTags = tags.split(',').map((tag) => {
    const [name, from, to] = tag.split(' ');
    return { name, from: Number(from), to: Number(to) };
  });
  return open(strip(names.split(','), { frameTags, ...meta }, () => trimmed(0, 0, 1, 1, 4, 4)));
}

// biome-ignore format: a table
const EXPORTS: [how: string, names: string, tags: string, animations: Record<string, string>][] = [
  ['Ignore Empty', 'p 0,p 2,p 3,p 4,p 5', 'hurt 0 2,run 3 4', { hurt: 'p 0,p 2', run: 'p 3,p 4' }],
  ['an empty first frame', 'p 1.ase,p 2.ase,p 3.ase', 'in 0 1,run 2 3', { in: 'p 1.ase', run: 'p 2.ase,p 3.ase' }],
  ['an empty last frame', 'p 0,p 1,p 2,p 3', 'run 0 1,die 2 4', { run: 'p 0,p 1', die: 'p 2,p 3' }],
  ['an empty tag', 'p 0,p 2', 'a 0 0,gone 1 1,b 2 2', { a: 'p 0', b: 'p 2' }],
  ['Split Tags', 'p #idle 0,p #idle 1,p #run 0,p #run 2', 'idle 1 2,run 5 7', { idle: 'p #idle 0,p #idle 1', run: 'p #run 0,p #run 2' }],
  ['Split Tags that overlap', 'p #all 0,p #all 1,p #hit1.ase', 'all 0 1,hit1 1 1', { all: 'p #all 0,p #all 1', hit1: 'p #hit1.ase' }],
  ['one tag, named', 'p #run 0,p #run 1', 'idle 0 1,run 2 3,step 3 3,all 0 3', { run: 'p #run 0,p #run 1', step: 'p #run 1' }],
  ['one tag, known by its length', 'p 0,p 1', 'idle 0 2,run 3 4', { run: 'p 0,p 1' }],
  ['a sprite named as one of its tags', 'run 0,run 1,run 2', 'idle 0 0,run 1 2', { idle: 'run 0', run: 'run 1,run 2' }],
  ['a still sprite beside it', 'a.ase,p 0.ase,p 1.ase', 'run 0 1', { run: 'p 0.ase,p 1.ase' }],
  ['{frame}', '0,1,2,9,10', 'a 0 2,b 9 10', { a: '0,1,2', b: '9,10' }],
  ['{title}{frame001}', 'p001,p002,p003', 'a 0 0,b 1 2', { a: 'p001', b: 'p002,p003' }],
  ['{title}_{tag}_{tagframe}', 'p_run_0,p_run_2,p_fast_run_0', 'run 0 2,fast_run 3 3', { run: 'p_run_0,p_run_2', fast_run: 'p_fast_run_0' }],
  ['{tag}', 'sword,axe', 'sword 0 0,axe 1 1', { sword: 'sword', axe: 'axe' }],
];

test.each(EXPORTS)(
  '%s: tags play their own frames, in any order of the keys',
  async (_, names, tags, animations) => {
    const all = names.split(',');
    const orders = fc.shuffledSubarray(all, { minLength: all.length });
    const property = fc.property(orders, (order) => {
      const { sheet, played } = exported(order.join(), tags);
      expect(Object.fromEntries(sheet.animationNames.map((name) => [name, played(name).join()]))).toEqual(
        animations,
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 8, examples: [[all]] });
  },
);

test('a tag around another has the frames that are named after that one', () => {
  expect(exported('all_0,hit_0,all_2', 'all 0 2,hit 1 1').played('all').join()).toBe('all_0,hit_0,all_2');
});

test.each([
  ['1.2.25-x64', 'p 3,p 4'],
  ['1.3-beta14', 'p 3,p 4'],
  ['1.2.40', 'p 2,p 3'],
  ['1.3.7', 'p 2,p 3'],
])('Aseprite %s means %s by frames 2 to 3, when frame 1 is left out', (version, frames) => {
  expect(exported('p 0,p 2,p 3,p 4', 'run 2 3', { version }).played('run').join()).toBe(frames);
});

test.each([
  ["The frames' names don't tell", 'p 0,p 1', 'idle 0 1,run 2 3'],
  ["The frames' names don't tell", 'p 0,p 1,p 2,p 3', 'idle 0 0,run 1 4'],
  ["The frames' names don't tell", 'p 1,p 2,p 3', 'idle 0 0,run 1 2'],
  ["The frames' names don't tell", 'a,b', 'run 0 2'],
  ["The frames' names don't tell", 'idle,run', 'idle 0 1,run 2 3'],
  ['The file holds only the tag "idle"', 'p #idle 0,p #idle 1', 'idle 0 1,run 2 3'],
  ['None of its frames is in the file', 'p 0,p 2', 'run 1 1'],
  [
    'The file holds several layers or sprites: "p (a)", "p (b)"',
    'p (a) 0,p (a) 1,p (b) 0,p (b) 1',
    'run 0 1',
  ],
  ['The file holds several layers or sprites: "p #run", "q #run"', 'p #run 0,q #run 0', 'run 0 1,run 0 1'],
])('"%s" is said of %s with the tags %s, and the frames still load', (cause, names, tags) => {
  const { sheet } = exported(names, tags);
  expect(() => sheet.animation('run')).toThrow(`art/hero.json: tag "run": ${cause}`);
  expect(sheet.animationNames).not.toContain('run');
  expect(sheet.animation().frames).toHaveLength(names.split(',').length);
});

test('split layers and tags play by their full names', () => {
  const { sheet, played } = exported('p (a) #run 0,p (a) #run 1,p (b) #run 0', 'run 0 1');
  expect(sheet.animationNames).toEqual(['p (a) #run', 'p (b) #run']);
  expect(played('p (b) #run')).toEqual(['p (b) #run 0']);
});

test.each(['p 3,p 0,p 2', 'p #b 1,p #a 0,p #b 0'])("a slice's keys count the timeline too: %s", (names) => {
  const keys = [0, 1, 3].map((frame) => ({ frame, bounds: { x: frame, y: 0 }, pivot: { x: 0, y: 0 } }));
  const { frame } = exported(names, 'a 0 1,b 2 3', { slices: [{ keys }] });
  expect([0, 1, 2].map((index) => frame(index).pivot[0] * 4)).toEqual([3, 0, 1]);
});
