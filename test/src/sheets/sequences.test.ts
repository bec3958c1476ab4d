import { expect, test } from 'vitest';
import { strip } from './descriptions.ts';
import { open } from './open.ts';

/** Names are parted by commas. */
const sheetOf = (names: string) => open(strip(names.split(',')));

test.each([
  ['walk-s', 'walk-s_0,walk-s_1', 'walk-se_0'],
  ['walk', 'walk/1.png,walk/02.png,walk/10.png', 'walk/left/1.png,walkway.png'],
  ['walk', 'walk (1).png,walk (2).png', 'walk back (1).png'],
  ['walk', 'walk_1@2x.png,walk_2@2x.png', 'walker_1@2x.png'],
  ['walk', 'walk.png,walk_2.png', 'walk_left_2.png'],
  ['walk', 'walk_0,walk_1', 'walk_0_shadow,walk_1_shadow'],
  ['walk_', 'walk_0,walk_1', 'walk_left_0,walk_left_1'],
  ['walk-s', 'walk-s_0_lit,walk-s_1_lit', 'walk-se_0_lit'],
  ['stand-s', 'stand-s.png', 'stand-se.png'],
  ['hit1', 'hit1_0,hit1_1', 'hit10_0,hit_1'],
  ['BF NOTE', 'BF NOTE0000,BF NOTE0001', 'BF NOTE MISS0000'],
  ['attack', 'attack0000,attack0001', 'attack10000,attack20000'],
  ['Symbol 1', 'Symbol 10000,Symbol 10001', 'Symbol 100000,Symbol 1 copy0000,Symbol 20000'],
  ['fire', 'fire_00000,fire_00001', 'fireball_00000'],
  ['fire', 'fire0000,fire9999,fire10000', 'idle'],
  ['wa', 'walk_0,walk_1', 'idle_0'],
  ['walk_0', 'walk_00,walk_01', 'walk_10'],
  ['door', 'door_open,door_shut', 'idle'],
  ['frame', 'frame_0_delay-0.1s.png,frame_1_delay-0.2s.png', 'idle'],
])('"%s" plays %s, and not %s', (name, own, others) => {
  const backward = own.split(',').reverse().join();
  expect(sheetOf(`${others},${backward}`).played(name).join()).toBe(own);
});

test('a prefix of several animations is refused, and the error lists them', () => {
  expect(() => sheetOf('walk-s_0,walk-s_1,walk-n_0').played('walk')).toThrow(
    'art/hero.json: "walk" starts the names of several animations: "walk-s", "walk-n".',
  );
  expect(() => sheetOf('walk-s_0,walk-n_0').played('walk')).toThrow('several animations');
});

test('animationNames lists the sequences after what the file lists', () => {
  const names = ['walk-s_0.png', 'logo.png', 'walk-se_0.png', 'dir00000', 'dir10000', '7'];
  const description = { ...JSON.parse(strip(names)), animations: { 'walk-se': ['logo.png'] } };
  const { sheet, played } = open(description);
  expect(sheet.animationNames).toEqual(['walk-se', 'walk-s', 'dir0', 'dir1']);
  expect(played('walk-se')).toEqual(['logo.png']);
});

test('without a name, one sequence plays by its numbers, and anything else in file order', () => {
  expect(sheetOf('p 0,p 10,p 2').played().join()).toBe('p 0,p 2,p 10');
  expect(sheetOf('q 0,p 10,p 2').played().join()).toBe('q 0,p 10,p 2');
});
