/** Reads the values in a description. Tools disagree on whether numbers and flags are written as text. */

import { checkNumber, checkPositive, show } from '../../components/ecs/checks.ts';

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function refuse(name: string, value: unknown, wanted: string): never {
  const kind = Array.isArray(value) ? 'a list' : isFields(value) ? 'an object' : show(value ?? undefined);
  throw new TypeError(`${name} is ${kind === 'undefined' ? 'missing' : kind}. Give ${wanted}.`);
}

export const readFields = (name: string, value: unknown): Fields =>
  isFields(value) ? value : refuse(name, value, 'an object');

export const readList = (name: string, value: unknown): unknown[] =>
  Array.isArray(value) ? value : refuse(name, value, 'a list');

export const readText = (name: string, value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : refuse(name, value, 'a string');

export function readNumber(name: string, value: unknown, least?: number): number {
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  if (typeof number !== 'number' || Number.isNaN(number)) refuse(name, value, 'a number');
  checkNumber(name, number, least);
  return number;
}

export function readScale(value: unknown): number {
  const scale = readNumber('scale', value ?? 1);
  checkPositive('scale', scale);
  return scale;
}

export function readFlag(name: string, value: unknown): boolean {
  if (typeof value === 'boolean') return value;
  const word = readText(name, value ?? 0);
  if (!/^\s*(true|false|1|0)\s*$/i.test(word)) refuse(name, value, 'true or false');
  return /true|1/i.test(word);
}
