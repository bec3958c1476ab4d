import { EXTENSIONS } from 'bitecs-billboards';
import { loadGltf } from 'bitecs-billboards/gltf';
import {
  type Bake,
  bakeModel,
  getImpostorStatistics,
  type Model,
  refreshSpecies,
  setupImpostors,
} from 'bitecs-billboards/impostors';
import { quat, vec3 } from 'gl-matrix';
import createREGL from 'regl';
import { getSpeciesTable } from '../../components/resources/species.ts';
import { createRandom } from '../support/random.ts';
import { leafyTree, solidTree } from './models.ts';
import { area, brightness, contactSheet, difference, overlap, type Picture, sharpness } from './pictures.ts';
import { building, clump, tile } from './shapes.ts';
import { createStudio, lookFrom, type Pose, sine } from './studio.ts';

export interface Subject {
  name: string;
  kind: 'solid' | 'leafy' | 'airy' | 'clump' | 'slab';
  /** A glTF file and the files beside it, by name, in base64. Without them, `name` is a shape or an ez-tree preset. */
  files?: Record<string, string>;
}

const SHEET_COLUMNS = 6;
const ORBIT_ELEVATION = 0.3;

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Every other one is under 10°, where players stand. The rest spread evenly above, and the entity is turned any way at all. */
function randomPoses(count: number): Pose[] {
  const random = createRandom(5);
  return Array.from({ length: count }, (_, nth) => ({
    look: lookFrom(random(0, 2 * Math.PI), nth % 2 ? random(sine(10), 1) : random(0, sine(10))),
    rotation: quat.setAxisAngle(
      [],
      lookFrom(random(0, 2 * Math.PI), random(-1, 1)),
      random(0, 2 * Math.PI),
    ) as number[],
  }));
}

const SHAPES: Record<string, () => Model> = {
  'Solid fir': solidTree,
  Building: () => ({ meshes: building() }),
  Clump: () => ({ meshes: clump() }),
  Tile: () => ({ meshes: tile() }),
};

function modelOf({ name, files }: Subject) {
  if (!files) return SHAPES[name]?.() ?? leafyTree(name);
  const all = Object.entries(files).map(
    ([file, text]) => new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], file),
  );
  return loadGltf(all.find((file) => file.name === name)!, { files: all });
}

/** The largest change from one frame to the next while the camera circles at 1° per frame. */
function largestChange(picture: (pose: Pose) => Picture, frames: number) {
  let largest = 0;
  let previous: Picture | undefined;
  for (let frame = 0; frame <= frames; frame++) {
    const current = picture({
      look: lookFrom((frame * Math.PI) / 180, Math.sin(ORBIT_ELEVATION)),
      rotation: [0, 0, 0, 1],
    });
    if (previous) largest = Math.max(largest, difference(previous, current));
    previous = current;
  }
  return largest;
}

/** Returns what pictures a dynamic impostor whose cell was drawn a whole refresh angle away. */
function staleDynamic(studio: ReturnType<typeof createStudio>, model: Model) {
  const { world } = studio;
  const picture = studio.showing({ model });
  const { settings, bySlot } = getSpeciesTable(world);
  const { refreshBudget, refreshAngle } = settings;
  const random = createRandom(6);
  return (pose: Pose) => {
    const across = vec3.normalize([], vec3.cross([], pose.look, lookFrom(random(0, 7), random(-1, 1))));
    refreshSpecies(world, bySlot[0]!.id);
    setupImpostors(world, { refreshBudget });
    picture({
      ...pose,
      look: vec3.transformQuat([], pose.look, quat.setAxisAngle([], across, refreshAngle)) as number[],
    });
    setupImpostors(world, { refreshBudget: 0 });
    return picture(pose);
  };
}

async function bakeTimed(model: Model): Promise<[Bake, number]> {
  const regl = createREGL({ canvas: document.createElement('canvas'), extensions: EXTENSIONS });
  const start = performance.now();
  const bake = await bakeModel(regl, model);
  regl.destroy();
  return [bake, (performance.now() - start) / 1000];
}

async function measure(subject: Subject, directions: number) {
  const model = await modelOf(subject);
  const [bake, bakeSeconds] = await bakeTimed(model);
  const studios = [4, undefined, undefined, undefined, undefined].map((samples) =>
    createStudio(bake.bounds, samples),
  );
  const takes = {
    reference: studios[0].showing({ model, meshPixels: 0 }),
    mesh: studios[1].showing({ model, meshPixels: 0 }),
    baked: studios[2].showing({ model, bake }),
    dynamic: staleDynamic(studios[3], model),
    nearest: studios[4].showingNearestView(bake),
  };
  const names = Object.keys(takes) as (keyof typeof takes)[];
  const sheet = names.map((caption) => ({ caption, pictures: [] as Picture[] }));
  const poses = randomPoses(directions);
  const rows = poses.map((pose, nth) => {
    const pictures = names.map((name) => takes[name](pose));
    if (nth < SHEET_COLUMNS) pictures.forEach((picture, row) => sheet[row].pictures.push(picture));
    const [reference] = pictures;
    return pictures.map((picture) => ({
      overlap: overlap(picture, reference),
      error: difference(picture, reference),
      sharpness: sharpness(picture) / sharpness(reference),
      area: area(picture) / area(reference),
      brightness: brightness(picture) / brightness(reference),
    }));
  });
  const figuresOf = (name: keyof typeof takes) => {
    const column = (figure: keyof (typeof rows)[0][0]) => rows.map((row) => row[names.indexOf(name)][figure]);
    return {
      overlap: mean(column('overlap')),
      worstOverlap: Math.min(...column('overlap')),
      error: mean(column('error')),
      sharpness: mean(column('sharpness')),
      area: mean(column('area')),
      brightness: mean(column('brightness')),
    };
  };
  const frames = Math.min(2 * directions, 360);
  const result = {
    mesh: figuresOf('mesh'),
    baked: figuresOf('baked'),
    dynamic: figuresOf('dynamic'),
    nearest: figuresOf('nearest'),
    worstFromThreeDegrees: Math.min(
      ...rows.flatMap((row, nth) =>
        poses[nth].look[1] < sine(3) ? [] : row[names.indexOf('baked')].overlap,
      ),
    ),
    orbitChange: largestChange(takes.baked, frames) / largestChange(takes.reference, frames),
    megabytes: getImpostorStatistics(studios[2].world).textureBytes / 1e6,
    meshesInBaked:
      getImpostorStatistics(studios[2].world).meshes + getImpostorStatistics(studios[3].world).meshes,
    bakeSeconds,
    sheet: contactSheet(sheet),
  };
  for (const studio of studios) studio.destroy();
  return result;
}

export type Measure = typeof measure;

Object.assign(window, { measure });
