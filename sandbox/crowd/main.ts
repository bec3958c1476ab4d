import { createFlipbookSystem, pick, setCamera } from 'bitecs-billboards';
import { VILLAGERS } from '../art/folk.ts';
import { makeName } from '../art/names.ts';
import { createRandom, hash, TURN } from '../art/numbers.ts';
import { addPuppet } from '../art/puppet.ts';
import { type Character, createCast } from '../effects/characters.ts';
import { daylight } from '../scenery/daylight.ts';
import { addGlade } from '../scenery/glade.ts';
import { createClearing } from '../scenery/land.ts';
import { createScenery } from '../scenery/scenery.ts';
import { createSunControls } from '../scenery/sun-controls.ts';
import { createWind } from '../scenery/wind.ts';
import { onHover, onTap } from '../stage/input.ts';
import { Layer } from '../stage/layers.ts';
import { createRig } from '../stage/rig.ts';
import { runLoop } from '../stage/run-loop.ts';
import { createStage } from '../stage/stage.ts';

const MOST_VILLAGERS = 2000;
const SQUARE_METRES_EACH = 7;
const WALKING_SPEED = 1.1;
const SECONDS_PER_ERRAND = 20;

// A removed villager's parts go a tick after it, so there is room for two crowds.
const stage = createStage(MOST_VILLAGERS * 8 + 2000);
const { world, canvas, camera, clock, gui, report, RenderSystem } = stage;
const rig = createRig(stage, { lift: 1.4, pitch: 0.2, distance: 20, maxDistance: 32, sight: 260 });
const scenery = createScenery(stage, rig, {
  land: createClearing(13),
  light: daylight(-120, 35),
  focus: 9,
  shadowDistance: () => (stage.fine ? 110 : 65),
});
addGlade(world, { grassFrom: 11, treesFrom: 36 });
const FlipbookSystem = createFlipbookSystem(world, stage.timing);
const cast = createCast(stage, 23);
const clips = VILLAGERS.map((pose) => addPuppet(world, pose));
const random = createRandom(2);
const settings = { count: 120, tags: true, bars: true, click: -0.25 };
let selected: Character | undefined;

/** A spot in the square, which grows with the crowd until it meets the trees. */
function spotFor(seed: number, errand: number): [number, number] {
  const radius = Math.min(Math.sqrt((settings.count * SQUARE_METRES_EACH) / Math.PI) + 3, 35);
  const [angle, out] = [hash(seed, errand * 2) * TURN, hash(seed, errand * 2 + 1) ** 0.5 * radius];
  return [Math.sin(angle) * out, Math.cos(angle) * out];
}

function gather(): void {
  for (const villager of [...cast.characters].slice(settings.count)) {
    if (villager === selected) select(undefined);
    cast.remove(villager);
  }
  for (let nth = cast.characters.size; nth < settings.count; nth++) {
    const [x, z] = spotFor(nth, -1);
    const villager = cast.add(makeName(random), clips[nth % clips.length], [x, 0, z], random(0, TURN));
    cast.setHealth(villager, Math.min(Math.ceil(random(0, 7)) / 4, 1));
  }
}

function select(villager: Character | undefined): void {
  if (selected) cast.singleOut(selected, false);
  if ((selected = villager)) cast.singleOut(selected, true);
  report('Selected', villager ? `${villager.name}, ${Math.round(villager.health * 100)}%` : 'nobody');
}

const villagerAt = (x: number, y: number): Character | undefined =>
  cast.ownerOf(pick(world, x, y, { layers: Layer.bodies | Layer.tags | Layer.bars })?.eid);

onHover(canvas, (x, y) => !!villagerAt(x, y));
onTap(canvas, (x, y) => {
  const villager = villagerAt(x, y);
  if (villager) cast.setHealth(villager, villager.health + settings.click);
  select(villager);
});

function showLayers(): void {
  const hidden = (settings.tags ? 0 : Layer.tags) | (settings.bars ? 0 : Layer.bars);
  setCamera(world, camera, { layers: ~hidden >>> 0 });
}
gui.add(settings, 'count', 0, MOST_VILLAGERS, 1).name('Villagers').onFinishChange(gather);
gui.add(settings, 'tags').name('Name tags').onChange(showLayers);
gui.add(settings, 'bars').name('Health bars').onChange(showLayers);
gui.add(settings, 'click', { Hurts: -0.25, Heals: 0.25, 'Only selects': 0 }).name('A click');
gui.add(clock, 'speed', 0, 3, 0.1).name('Speed');
const blow = createWind(stage);
const moveSun = createSunControls(stage, scenery);

gather();
select(undefined);
runLoop(stage, {
  update() {
    rig.update();
    scenery.update();
    blow();
    moveSun();
    for (const villager of cast.characters) {
      const errand = Math.floor(clock.time / SECONDS_PER_ERRAND + hash(villager.body, -9));
      cast.steer(villager, ...spotFor(villager.body, errand), clock.delta * 0.8, clock.delta * WALKING_SPEED);
    }
    FlipbookSystem(world);
  },
  draw() {
    scenery.drawShadows();
    scenery.draw();
    RenderSystem(world, { fog: scenery.fog() });
  },
});
