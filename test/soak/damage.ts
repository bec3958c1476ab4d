import { createRandom } from '../support/random.ts';

// biome-ignore format: a list of values
const ODD_VALUES = [
  undefined, null, true, 0, 1, 2, -1, 0.5, 255, 70_000, 2 ** 53, 1e300, '', '7', 'NaN', '__proto__', 'constructor', [], [0], [null], [[]], {}, { length: 3 },
];

/** Seeded ways to spoil a file. */
export function createDamage(seed: number) {
  const random = createRandom(seed);
  const below = (count: number) => Math.floor(random(0, count));
  const oneOf = <Item>(items: Item[]) => items[below(items.length)];

  const placesIn = (node: unknown): [Record<string, unknown>, string][] =>
    typeof node === 'object' && node
      ? Object.entries(node).flatMap(([key, value]) => [
          [node as Record<string, unknown>, key],
          ...placesIn(value),
        ])
      : [];

  /** Valid JSON in which one or two values are odd or missing. `changes` says which. */
  function json(original: object) {
    const copy = JSON.parse(JSON.stringify(original));
    const changes = Array.from({ length: 1 + below(2) }, () => {
      const [holder, key] = oneOf(placesIn(copy));
      holder[key] = structuredClone(oneOf(ODD_VALUES));
      return `${key} = ${JSON.stringify(holder[key])}`;
    });
    return { text: JSON.stringify(copy), changes: changes.join(', ') };
  }

  /** Well-formed XML in which one attribute is odd or missing. */
  function xml(original: string) {
    const attribute = oneOf([...original.matchAll(/ (\w+)="[^"]*"/g)]);
    const value = oneOf(ODD_VALUES.filter((odd) => typeof odd !== 'object'));
    const changes = value === undefined ? '' : ` ${attribute[1]}="${value}"`;
    return {
      text:
        original.slice(0, attribute.index) + changes + original.slice(attribute.index + attribute[0].length),
      changes,
    };
  }

  /** Lines of `key: values`, in which one word or number is odd or missing, or one line is. */
  function atlas(original: string) {
    const { 0: piece, index } = oneOf([...original.matchAll(oneOf([/[\w.-]+/g, /[\d.-]+/g, /.*\n/g]))]);
    const value = oneOf(ODD_VALUES.filter((odd) => typeof odd !== 'object')) ?? '';
    return {
      text: original.slice(0, index) + value + original.slice(index + piece.length),
      changes: `${piece.trim()} at ${index} = ${value}`,
    };
  }

  /** Cut short, with a piece missing, or with a byte changed. */
  function bytes(original: Uint8Array) {
    const at = below(original.length);
    const rest = oneOf([
      [],
      original.subarray(at + 1 + below(9)),
      [below(256), ...original.subarray(at + 1)],
    ]);
    return Uint8Array.from([...original.subarray(0, at), ...rest]);
  }

  return { json, xml, atlas, bytes };
}

const ENGINE_WORDS =
  /Cannot (read|destructure|convert|use)|is not (a function|iterable)|Invalid (typed )?array|out of bounds|call stack|allocation failed|Failed to (execute|construct)/;

/** Counts how a reader takes its inputs, and keeps one example of each message that is the engine's and not its own. */
export function createTally() {
  const tally = { read: 0, refused: 0, unclear: {} as Record<string, string> };
  async function attempt(changes: string, read: () => unknown) {
    try {
      await read();
      tally.read++;
    } catch (error) {
      tally.refused++;
      const message = error instanceof Error ? error.message : '';
      // A reader may quote the engine in brackets, as a detail of its own sentence.
      if (!message || ENGINE_WORDS.test(message.replace(/\(.*\)\. [A-Z]/s, '')))
        tally.unclear[message] ??= changes;
    }
  }
  return { tally, attempt };
}
