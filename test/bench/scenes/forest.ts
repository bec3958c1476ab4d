import { createLottery, createSwing, populate, type Variety } from './populate.ts';
import { createRandom, type Scene } from './scene.ts';

const SQUARE_METRES_PER_TREE = 16;
const EYE_HEIGHT = 6;
const FRAMES_PER_CUT = 7;

export interface ForestOptions extends Variety {
  static?: boolean;
  /** This many of the billboards wander among the others. */
  moving?: number;
  /** The side of the square, where it should not follow from the count. */
  side?: number;
  /** Groves of very different sizes and densities, with bare ground between. */
  clumped?: boolean;
  /** The camera flies at 10 m a frame, turns fast and cuts to another place several times a second. */
  cuts?: boolean;
  /** Trees replaced each frame: anywhere, or the hindmost by new ones ahead of a camera that keeps pace. */
  churn?: { count: number; pattern: 'random' | 'strip'; untilFrame?: number };
}

/** Trees about 4 m across on a square. The camera walks and turns near the middle and sees a quarter of them. */
export function forest(count: number, options: ForestOptions = {}): Scene {
  const { seed = 1, moving = 0, side = Math.sqrt(count * SQUARE_METRES_PER_TREE), churn } = options;
  const random = createRandom(seed);
  const scene: Scene = {
    ...populate(count, 4, 'AxisY', options, random),
    moving,
    static: options.static ?? false,
    far: side * 1.5,
    advance,
  };
  const anywhere = () => (random() - 0.5) * side;
  const groves = Array.from({ length: options.clumped ? Math.ceil(Math.sqrt(count) / 5) : 0 }, () => ({
    x: anywhere(),
    z: anywhere(),
    radius: side * (0.005 + 0.05 * random() ** 2),
  }));
  let planted = 0;

  function plant(slot: number) {
    let [x, z] = [anywhere(), anywhere()];
    if (churn?.pattern === 'strip') x = (planted / count - 0.5) * side;
    if (options.clumped) {
      const grove = groves[Math.floor(random() ** 2 * groves.length)];
      const [angle, distance] = [random() * 2 * Math.PI, random() * grove.radius];
      [x, z] = [grove.x + Math.cos(angle) * distance, grove.z + Math.sin(angle) * distance];
    }
    scene.positions[slot * 3] = x;
    scene.positions[slot * 3 + 1] = scene.sizes[slot] / 2;
    scene.positions[slot * 3 + 2] = z;
    planted++;
  }

  for (let slot = 0; slot < count; slot++) plant(slot);
  const swing = createSwing(scene.positions, moving, [4, 0, 4], random);
  const drawLots = churn?.pattern === 'random' ? createLottery(count, churn.count, random) : undefined;

  function replace(frame: number) {
    const hindmost = () => new Uint32Array(churn!.count).map((_, index) => (planted + index) % count);
    const active = churn && frame < (churn.untilFrame ?? Infinity);
    scene.replaced = active ? (drawLots ?? hindmost)() : new Uint32Array(0);
    scene.replaced.forEach(plant);
  }

  function walk(frame: number) {
    const middle = churn?.pattern === 'strip' ? (planted / count - 1) * side : 0;
    const radius = Math.min(10, side / 20);
    return [middle + Math.sin(frame / 100) * radius, Math.cos(frame / 100) * radius, seed + frame / 50];
  }

  function fly(frame: number) {
    const cut = Math.floor(frame / FRAMES_PER_CUT);
    const distance = (frame - cut * FRAMES_PER_CUT) * 10;
    // Multiples of irrational numbers scatter the cuts evenly.
    const [x, z] = [Math.SQRT2, Math.PI].map((step) => (((cut * step) % 1) - 0.5) * side * 0.5);
    const heading = cut * 2.4;
    return [x + Math.sin(heading) * distance, z + Math.cos(heading) * distance, heading + distance / 100];
  }

  function advance(frame: number) {
    swing(frame);
    replace(frame);
    const [x, z, heading] = options.cuts ? fly(frame) : walk(frame);
    scene.shots.forEach((shot, index) => {
      const yaw = heading + (index * Math.PI) / 2;
      shot.position = [x, EYE_HEIGHT, z];
      shot.target = [x + Math.sin(yaw) * 100, EYE_HEIGHT, z + Math.cos(yaw) * 100];
    });
  }

  return scene;
}
