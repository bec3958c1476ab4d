import type { Random } from './numbers.ts';

const STARTS = [
  'Al',
  'Bri',
  'Cor',
  'Da',
  'El',
  'Fen',
  'Gil',
  'Ha',
  'Io',
  'Ju',
  'Ke',
  'Lo',
  'Mi',
  'No',
  'Pe',
  'Ro',
  'Si',
  'Ta',
];
const ENDS = ['ba', 'da', 'dric', 'la', 'lin', 'mo', 'na', 'ra', 'ric', 'ska', 'ven', 'wyn'];

export const makeName = (random: Random): string =>
  [STARTS, ENDS].map((parts) => parts[Math.floor(random(0, parts.length))]).join('');
