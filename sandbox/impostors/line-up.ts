import { addEntity } from 'bitecs';
import { addBillboard, addLabel, addMarker } from 'bitecs-billboards';
import {
  addImpostor,
  addSpecies,
  type Bake,
  type Model,
  removeSpecies,
  type SpeciesId,
  type SpeciesOptions,
} from 'bitecs-billboards/impostors';
import { quat, vec3 } from 'gl-matrix';
import { addSpotImage } from '../art/fire.ts';
import { SHADOW } from '../effects/shadow.ts';
import type { Rig } from '../stage/rig.ts';
import type { Stage } from '../stage/stage.ts';

/** One model, drawn in each way, in a row that stays square to the camera. */
interface LineUp {
  show: (model: Model, bake: Bake) => void;
  /** `turn` is the model's, in radians. */
  update: (turn: number) => void;
}

const WAYS: Record<string, (model: Model, bake: Bake) => SpeciesOptions> = {
  'Baked impostor': (_, bake) => ({ bake }),
  Mesh: (model, bake) => ({ model, bake, meshPixels: 0 }),
  'Dynamic impostor': (model) => ({ model, meshPixels: Infinity }),
};

/** Metres: every model is scaled to fit a stand this wide and high. */
const STAND = 7;

export function createLineUp({ world }: Stage, rig: Rig): LineUp {
  const spot = addSpotImage(world);
  const stands = Object.keys(WAYS).map((name) => {
    const [entity, label, shadow] = [addEntity(world), addEntity(world), addEntity(world)];
    addLabel(world, label, { text: name, font: '600 15px sans-serif', background: '#10161ccc', padding: 7 });
    addMarker(world, label, { pixelOffset: [0, -36], onTop: true });
    addBillboard(world, shadow, { ...SHADOW, frame: spot, size: STAND * 1.2 });
    return { name, entity, label, shadow };
  });
  let species: SpeciesId[] = [];
  let bounds: Bake['bounds'] | undefined;

  function show(model: Model, bake: Bake): void {
    for (const id of species) removeSpecies(world, id);
    species = stands.map(({ name }) => addSpecies(world, { key: name, ...WAYS[name](model, bake) }));
    bounds = bake.bounds;
  }

  function update(turn: number): void {
    stands.forEach(({ entity, label, shadow }, nth) => {
      const aside = (nth - 1) * STAND * 1.05;
      const foot = [Math.cos(rig.yaw) * aside, 0.03, -Math.sin(rig.yaw) * aside];
      for (const part of [label, shadow]) addBillboard(world, part, { position: foot });
      if (!bounds) return;
      const { centre, min, max } = bounds;
      const scale = STAND / Math.max(...[0, 1, 2].map((axis) => max[axis] - min[axis]));
      // Each turns the same side to the camera, or they couldn't be compared.
      const toEye = Math.atan2(rig.eye[0] - foot[0], rig.eye[2] - foot[2]);
      const rotation = quat.setAxisAngle([], [0, 1, 0], turn + toEye - rig.yaw);
      const base = vec3.transformQuat([], [centre[0], min[1], centre[2]], rotation);
      const position = vec3.scaleAndAdd([], foot, base, -scale);
      addImpostor(world, entity, { species: species[nth], position, rotation, scale });
    });
  }
  return { show, update };
}
