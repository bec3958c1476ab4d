export type Values = readonly unknown[];

/** One piece of a context's state. */
export interface Setting {
  read(): Values;
  write(values: Values): void;
  /** GL's default, for the settings that a browser can't report without waiting for the GPU process. */
  initial?: Values;
}

/** Changes settings, and remembers what they were. */
export interface StateCache {
  /** Takes slow settings to be at their defaults, instead of asking. */
  assumesDefaults: boolean;
  put(setting: Setting, values: Values): void;
  putBack(setting: Setting): void;
  /** For a deleted object, which can't be bound again. */
  forget(object: unknown): void;
  restore(): void;
}

const isSame = (known: Values | undefined, values: Values): boolean =>
  !!known && values.every((value, index) => value === known[index]);

export function createStateCache(): StateCache {
  const found = new Map<Setting, Values>();
  const current = new Map<Setting, Values>();
  const cache: StateCache = { assumesDefaults: false, put, putBack, forget, restore };

  function put(setting: Setting, values: Values): void {
    if (!found.has(setting)) {
      const assumed = cache.assumesDefaults ? setting.initial : undefined;
      const before = assumed ?? setting.read();
      found.set(setting, before);
      if (!assumed) current.set(setting, before);
    }
    if (isSame(current.get(setting), values)) return;
    setting.write(values);
    current.set(setting, values);
  }

  function putBack(setting: Setting): void {
    const before = found.get(setting);
    if (before) put(setting, before);
  }

  function forget(object: unknown): void {
    for (const [setting, [value]] of found) if (value === object) found.set(setting, [null]);
  }

  function restore(): void {
    // Backward, since a later setting may be written by way of an earlier one, as a texture is by its unit.
    for (const setting of [...found.keys()].reverse()) putBack(setting);
    found.clear();
    current.clear();
  }

  return cache;
}
