import type { EntityId, World } from 'bitecs';
import { POSITION } from '../../components/ecs/entity-flags.ts';
import { listMembers } from '../../components/ecs/id-set.ts';
import { trackMembers } from '../../components/ecs/tracked-query.ts';
import type { LightStore } from '../../components/light.ts';
import type { Feature } from '../billboard/features.ts';
import { getTickContext } from '../billboard/tick-context.ts';
import { MOST_LIGHTS, type ViewLight } from '../view/lights.ts';
import type { View } from '../view/view.ts';

/** This many always shine in full. The rest of a view's places are for those that are fading in or out. */
const FULL_LIGHTS = 16;

interface Candidate {
  eid: EntityId;
  weight: number;
}

/** Chooses each camera's point lights. A light's strength changes only as smoothly as the scene does, so none pops. */
export function createLightFeature(world: World, Light: LightStore): Feature {
  const { stores, flags } = getTickContext(world);
  const { x, y, z } = stores.Transform;
  const { red, green, blue, intensity, range } = Light;
  const lights = trackMembers(world, Light);

  /** How much it matters to the picture. It falls to 0 as its ball leaves the view, and a bad number gives none. */
  function weigh(eid: EntityId, { eye, planes }: View): number {
    const [atX, atY, atZ] = [x[eid] - eye[0], y[eid] - eye[1], z[eid] - eye[2]];
    const reach = range[eid];
    const isSound = Math.min(red[eid], green[eid], blue[eid], intensity[eid]) >= 0 && reach > 0;
    let outside = 0;
    for (let at = 0; at < planes.length; at += 4)
      outside = Math.max(
        outside,
        -(planes[at] * atX + planes[at + 1] * atY + planes[at + 2] * atZ + planes[at + 3]),
      );
    const sizeOnScreen = reach ** 2 / (reach ** 2 + atX ** 2 + atY ** 2 + atZ ** 2);
    // Cubed, so that a near light that leaves the view sinks slowly through the ranks, whose fades depend on it.
    const shareInView = (1 - outside / reach) ** 3;
    const weight = (red[eid] + green[eid] + blue[eid]) * intensity[eid] * sizeOnScreen * shareInView;
    return isSound && weight < Infinity ? weight : 0;
  }

  function choose(view: View): ViewLight[] {
    const ranked: Candidate[] = [];
    for (const eid of listMembers(lights)) {
      const weight = flags[eid] & POSITION ? weigh(eid, view) : 0;
      if (weight > 0) ranked.push({ eid, weight });
    }
    ranked.sort((a, b) => b.weight - a.weight);
    // A light is dark by the time that it weighs no more than the first one left out.
    const dark = ranked[MOST_LIGHTS]?.weight ?? 0;
    const full = dark && Math.min(ranked[FULL_LIGHTS - 1].weight, 4 * dark);
    const { eye } = view;
    return ranked.slice(0, MOST_LIGHTS).map(({ eid, weight }) => {
      const strength = intensity[eid] * (weight >= full ? 1 : (weight - dark) / (full - dark));
      return {
        ball: [x[eid] - eye[0], y[eid] - eye[1], z[eid] - eye[2], range[eid]],
        color: [red[eid] * strength, green[eid] * strength, blue[eid] * strength],
      };
    });
  }

  return {
    name: 'light',
    afterTick(views) {
      for (const view of views) if (view.lights || lights.count > 0) view.lights = choose(view);
    },
  };
}
