import type { Camera, Texture } from 'three';
import type { Slices } from '../../systems/queue/slices.ts';
import type { Prepared } from '../../systems/three/draw.ts';
import type { View } from '../../systems/view/view.ts';
import type { Lens } from './lenses.ts';

/** What one three.js camera saw when it was last rendered with. */
export interface Sight {
  camera: Camera;
  lens: Lens;
  view: View;
  /** The version of the Static records that the view's clusters are from. */
  staticsVersion: number;
  /** The depths at which its blended billboards are cut. */
  cuts: number[];
  hasLights: boolean;
  hasShadows: boolean;
  prepared?: Prepared & Slices;
  copiedDepth?: Texture;
  /** Counts of looks and of finished renders. */
  lookedAt: number;
  finishedAt: number;
}

/** A view for each camera, and the choice of the one that the canvas shows. */
export interface Sights {
  all: Set<Sight>;
  /** The one that `pick` follows. */
  onCanvas?: Sight;
  /** Of the last render. None of their views is dropped. */
  eyesAtOnce: number;
  open(camera: Camera, lens: Lens): Sight;
  latest(camera: Camera): Sight | undefined;
  finish(sight: Sight): void;
}

/** A picture that spans less of the canvas is taken for a minimap or the like. */
const MAIN_SHARE = 0.4;
/** A game may make a new camera in every frame, so unused views are dropped. */
const MOST_SIGHTS = 16;
const MOST_IDLE_LOOKS = 256;

const isMain = ({ canvasShare }: Lens): boolean => canvasShare >= MAIN_SHARE;

export function createSights(createView: () => View): Sights {
  const latest = new WeakMap<Camera, Sight>();
  /** The least recently used comes first. */
  const all = new Set<Sight>();
  let [looks, finishes] = [0, 0];

  function open(camera: Camera, lens: Lens): Sight {
    const sight = [...all].find(
      (known) => known.camera === camera && isMain(known.lens) === isMain(lens),
    ) ?? {
      camera,
      lens,
      view: createView(),
      staticsVersion: 0,
      cuts: [],
      hasLights: false,
      hasShadows: false,
      lookedAt: 0,
      finishedAt: 0,
    };
    all.delete(sight);
    all.add(Object.assign(sight, { lens, lookedAt: ++looks }));
    latest.set(camera, sight);
    const eyes = Math.max(MOST_SIGHTS, sights.eyesAtOnce);
    for (const old of all)
      if (old !== sights.onCanvas && (all.size > eyes + 1 || looks - old.lookedAt > MOST_IDLE_LOOKS + eyes))
        all.delete(old);
    return sight;
  }

  /** At the end, so that a mirror's render, which is inside the main one, comes before it. */
  function finish(sight: Sight): void {
    const { onCanvas = sight } = sights;
    const hasTakenOver = isMain(sight.lens) && sight.finishedAt > onCanvas.finishedAt;
    if (hasTakenOver || sight.lens.canvasShare >= onCanvas.lens.canvasShare) sights.onCanvas = sight;
    sight.finishedAt = ++finishes;
  }

  const sights: Sights = { all, eyesAtOnce: 1, open, latest: (camera) => latest.get(camera), finish };
  return sights;
}
