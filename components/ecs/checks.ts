/**
 * Checks for the values that users pass to calls. Each lets `undefined` through, for options left out,
 * so a value that is required is passed as `value ?? null`.
 */

export const show = (value: unknown): string => (typeof value === 'string' ? `"${value}"` : String(value));

/** Most stores are float32, where a large double would turn into Infinity. */
const fits = (value: unknown): value is number =>
  typeof value === 'number' && Number.isFinite(Math.fround(value));

export function checkNumber(name: string, value: unknown, least = -Infinity, most = Infinity): void {
  if (value === undefined || (fits(value) && value >= least && value <= most)) return;
  const range =
    most < Infinity ? ` from ${least} to ${most}` : least > -Infinity ? ` of ${least} or more` : '';
  throw new RangeError(`${name} is ${show(value)}. Give a finite number${range}.`);
}

export function checkPositive(name: string, value: unknown): void {
  if (value === undefined || (fits(value) && value > 0)) return;
  throw new RangeError(`${name} is ${show(value)}. Give a finite number above 0.`);
}

export function checkInteger(name: string, value: unknown, least: number, most: number): void {
  if (value === undefined || (fits(value) && Number.isInteger(value) && value >= least && value <= most))
    return;
  throw new RangeError(`${name} is ${show(value)}. Give a whole number from ${least} to ${most}.`);
}

/** Takes signed masks too, since `~1` and `1 << 31` are negative. */
export function checkLayers(layers: unknown): void {
  checkInteger('layers', layers, -(2 ** 31), 2 ** 32 - 1);
}

export function checkNumbers(name: string, values: ArrayLike<number> | undefined, length: number): void {
  if (values === undefined) return;
  const given: unknown = typeof values === 'object' ? values?.length : undefined;
  if (given !== length) {
    if ('toArray' in Object(values))
      throw new TypeError(`${name} is an object. Give an array of ${length}, as its toArray() returns.`);
    const found = typeof given === 'number' ? `has ${given} numbers` : `is ${show(values)}`;
    throw new RangeError(`${name} ${found}. Give an array of ${length}.`);
  }
  for (let index = 0; index < length; index++) {
    if (!fits(values[index])) checkNumber(`${name}[${index}]`, values[index] ?? null);
  }
}

export function checkDirection(name: string, values: ArrayLike<number> | undefined, length = 3): void {
  checkNumbers(name, values, length);
  if (values && !Array.from(values).some(Math.fround)) {
    throw new RangeError(`${name} has length 0. Give one that points somewhere.`);
  }
}

export function checkChoice(name: string, value: unknown, choices: readonly unknown[], fix?: string): void {
  if (value === undefined || choices.includes(value)) return;
  throw new RangeError(`${name} is ${show(value)}. Give ${fix ?? `one of ${choices.map(show).join(', ')}`}.`);
}

export function checkFlag(name: string, value: unknown): void {
  checkChoice(name, value, [true, false]);
}

export function checkString(name: string, value: unknown): void {
  if (value === undefined || typeof value === 'string') return;
  throw new TypeError(`${name} is ${show(value)}. Give a string.`);
}

/** A misspelt option would otherwise do nothing, silently. */
export function checkOptionNames(call: string, options: object, names: readonly string[]): void {
  for (const name in options) {
    if (!names.includes(name))
      throw new TypeError(`${call} has no option "${name}". It takes ${names.join(', ')}.`);
  }
}
