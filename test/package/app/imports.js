import { deepStrictEqual, ok } from 'node:assert';
import { setImmediate } from 'node:timers/promises';
// It adds globals of its own.
import 'bitecs';

const shared = [globalThis, Math, Object.prototype, Array.prototype, Float32Array.prototype];
async function surroundings() {
  await setImmediate();
  return [
    shared.map((object) => Reflect.ownKeys(object)),
    process.getActiveResourcesInfo().includes('Timeout'),
  ];
}

const before = await surroundings();
for (const entry of process.argv.slice(2))
  ok(Object.keys(await import(entry)).length > 0, `${entry} is empty`);
deepStrictEqual(await surroundings(), before);
