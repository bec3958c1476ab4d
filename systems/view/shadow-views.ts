import type { World } from 'bitecs';
import { getResource } from '../../components/ecs/world-state.ts';
import { createView, type View } from './view.ts';

/** How a light looks at the world in one tick. */
export interface LightCamera {
  /** The camera's view that the shadows are for. It gives the layers, and the distances that decide what shows. */
  main: View;
  /** The light's pose: it looks along its −z. */
  worldFromEye: ArrayLike<number>;
  /** Orthographic or perspective, with GL's depth range. */
  projection: ArrayLike<number>;
  /** Of the shadow map, in texels. */
  width: number;
  height: number;
  /** By default, those of `main`. */
  layers?: number;
}

/** Runs in every tick, with the cameras' views. Without a result, the shadow view is not open in that tick. */
export type AimLight = (views: View[]) => LightCamera | undefined;

const createShadowViews = (): Map<View, AimLight> => new Map();

/** Delete a view from this map to stop filling it. */
export const getShadowViews = (world: World): Map<View, AimLight> => getResource(world, createShadowViews);

/**
 * Returns a view that every tick from now on fills with the casters that a light sees, turned toward the light.
 * All of its quads are solid, none is a mesh, and their order means nothing. It is no camera.
 */
export function addShadowView(world: World, aim: AimLight): View {
  const view = createView(0);
  getShadowViews(world).set(view, aim);
  return view;
}
