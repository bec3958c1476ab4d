import type { World } from 'bitecs';
import type { LabelValues } from '../../components/label.ts';
import {
  addFrame,
  type Frame,
  type FrameImage,
  getFrame,
  getFrameTable,
  LABEL_KEY,
  removeFrame,
  replaceFrame,
} from '../../components/resources/frames.ts';

/** One image, shared by all the labels that look alike. */
export interface Print {
  key: string;
  values: LabelValues;
  /** None for values that can't be drawn. */
  frame: Frame | undefined;
  users: number;
}

interface Prints {
  /** The print of these values, for a label that gives up its `old` one. */
  take: (values: LabelValues, old: Print | undefined) => Print;
  release: (print: Print) => void;
  repaintAll: () => void;
  /** Call it during a tick, so that the last one can be drawn and picked until then. */
  freeUnused: () => void;
}

export function createPrints(world: World, draw: (values: LabelValues) => FrameImage | undefined): Prints {
  const table = getFrameTable(world);
  const prints = new Map<string, Print>();
  const unused = new Set<Print>();
  let framesMade = 0;

  function paint(print: Print): void {
    const image = draw(print.values);
    if (image && print.frame) return replaceFrame(table, print.frame, image);
    if (print.frame) removeFrame(table, print.frame);
    print.frame = image && getFrame(world, addFrame(table, image, LABEL_KEY + framesMade++));
  }

  function release(print: Print): void {
    if (--print.users === 0) unused.add(print);
  }

  function forget(print: Print): void {
    prints.delete(print.key);
    unused.delete(print);
  }

  function take(values: LabelValues, old: Print | undefined): Print {
    const key = Object.values(values).join('\0');
    let print = prints.get(key);
    if (!print) {
      // A label that had its image to itself draws over it.
      const inherits = old?.users === 1;
      print = { key, values, frame: inherits ? old.frame : undefined, users: 0 };
      paint(print);
      prints.set(key, print);
      if (inherits) forget(old);
      else if (old) release(old);
    } else if (old) release(old);
    unused.delete(print);
    print.users++;
    return print;
  }

  function freeUnused(): void {
    for (const print of unused) {
      if (print.frame) removeFrame(table, print.frame);
      forget(print);
    }
  }

  return { take, release, repaintAll: () => prints.forEach(paint), freeUnused };
}
