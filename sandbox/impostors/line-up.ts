import { addEntity, type EntityId } from 'bitecs';
import {
  addAttachment,
  addBillboard,
  addCamera,
  addLabel,
  addMarker,
  addMaterial,
  setCamera,
} from 'bitecs-billboards';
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
import type { BoundingBox } from 'regl';
import type { Stage } from '../stage/stage.ts';

/**
 * One model, drawn in each way. The copies stand in one spot, and each has a pane and a camera to itself, so that
 * the angle and the light are the same for all.
 */
interface LineUp {
  cameras: EntityId[];
  /** Returns how high the model's middle is above the ground. */
  show: (model: Model, bake: Bake) => number;
  /** `turn` is the model's, in radians. */
  update: (turn: number) => void;
  /** `drawPane` is called with regl's viewport set. */
  draw: (drawPane: (camera: EntityId) => void) => void;
}

const WAYS: Record<string, (model: Model, bake: Bake) => SpeciesOptions> = {
  'Baked impostor': (_, bake) => ({ bake }),
  Mesh: (model, bake) => ({ model, bake, meshPixels: 0 }),
  'Dynamic impostor': (model) => ({ model, meshPixels: Infinity }),
};

/** Metres: every model is scaled to fit a ball with this radius, whichever way it turns. */
export const RADIUS = 4;
/** Device pixels between two panes. */
const GAP = 2;

export function createLineUp({ world, regl, canvas, camera: first }: Stage): LineUp {
  const panes = Object.keys(WAYS).map((name, nth) => {
    const [camera, copy, label] = [nth ? addEntity(world) : first, addEntity(world), addEntity(world)];
    const [layers, viewport] = [1 << nth, { x: 0, y: 0, width: 1, height: 1 }];
    (nth ? addCamera : setCamera)(world, camera, { viewport, layers });
    addBillboard(world, label, { layers, pivot: [0.5, 0] });
    addLabel(world, label, { text: name, font: '600 13px sans-serif', background: '#10161ccc', padding: 6 });
    addAttachment(world, label, { parent: camera, offset: [0, 0, -1] });
    return { name, camera, copy, label, layers, viewport };
  });
  const inPane = regl({ viewport: regl.prop<{ viewport: BoundingBox }, 'viewport'>('viewport') });
  // The first pane's shadow serves them all.
  addMaterial(world, panes[0].copy, { castShadow: true });
  let species: SpeciesId[] = [];
  let bounds: Bake['bounds'] | undefined;

  function show(model: Model, bake: Bake): number {
    for (const id of species) removeSpecies(world, id);
    species = panes.map(({ name }) => addSpecies(world, { key: name, ...WAYS[name](model, bake) }));
    bounds = bake.bounds;
    return ((bounds.centre[1] - bounds.min[1]) * RADIUS) / bounds.radius;
  }

  function update(turn: number): void {
    const step = Math.floor((canvas.width + GAP) / panes.length);
    panes.forEach(({ camera, copy, label, layers, viewport }, nth) => {
      Object.assign(viewport, { x: nth * step, width: Math.max(step - GAP, 1), height: canvas.height });
      setCamera(world, camera, { pixelRatio: canvas.width / canvas.clientWidth });
      addMarker(world, label, { pixelOffset: [0, 10 - canvas.clientHeight / 2], onTop: true });
      if (!bounds) return;
      const { centre, min, radius } = bounds;
      const rotation = quat.setAxisAngle([], [0, 1, 0], turn);
      const base = vec3.transformQuat([], [centre[0], min[1], centre[2]], rotation);
      const scale = RADIUS / radius;
      const position = vec3.scale([], base, -scale);
      addImpostor(world, copy, { species: species[nth], position, rotation, scale, layers });
    });
  }

  function draw(drawPane: (camera: EntityId) => void): void {
    for (const { camera, viewport } of panes) inPane({ viewport }, () => drawPane(camera));
  }
  return { cameras: panes.map(({ camera }) => camera), show, update, draw };
}
