import { addComponent, type World } from 'bitecs';
import { checkNumber, checkNumbers, checkOptionNames, checkPositive } from '../../components/ecs/checks.ts';
import { forEachSurvivor } from '../../components/ecs/entity-ids.ts';
import { addPosition } from '../../components/ecs/loaded-ids.ts';
import { createLightStore } from '../../components/light.ts';
import { getStores } from '../../components/stores.ts';
import { writeTransform } from '../../components/transform.ts';
import { createLightFeature } from '../../systems/light/lights.ts';
import { createLighting, type Lighting } from '../../systems/render/lighting.ts';
import type { CameraChoice } from '../../systems/view/view.ts';
import { featureStores } from './feature-stores.ts';
import { checkAddCall, type Entities, writeComponent } from './write-component.ts';

export interface LightOptions {
  /** Left out, the entity stays where it is. */
  position?: ArrayLike<number>;
  /** Defaults to white. */
  color?: ArrayLike<number>;
  /** Multiplies the colour. Defaults to 1. */
  intensity?: number;
  /** World units, at which the light ends. Defaults to 10. */
  range?: number;
}

export const getLightStores = /* @__PURE__ */ featureStores('Light', createLightStore, createLightFeature);

/** Makes an entity a point light that follows its Transform. A second call changes only what it is given. */
export function addLight(world: World, entities: Entities, options: LightOptions = {}): void {
  const ids = checkAddCall('addLight', world, entities, options, ['position', 'color', 'intensity', 'range']);
  const { position, color, intensity, range } = options;
  checkNumbers('position', position, 3);
  checkNumbers('color', color, 3);
  const [red, green, blue] = Array.from(color ?? []);
  [red, green, blue].forEach((part, nth) => checkNumber(`color[${nth}]`, part, 0));
  checkNumber('intensity', intensity, 0);
  checkPositive('range', range);

  const { Transform } = getStores(world);
  const { Light } = getLightStores(world);
  forEachSurvivor(world, ids, (eid) => {
    writeTransform(Transform, eid, { position });
    addPosition(world, eid);
    addComponent(world, eid, Transform);
    writeComponent(world, eid, Light, { red, green, blue, intensity, range });
  });
}

/** The GLSL and uniforms with which the game's own shaders take the sun and the point lights. */
export function getLighting(world: World, options: CameraChoice = {}): Lighting {
  checkOptionNames('getLighting', options, ['camera']);
  return createLighting(world, options.camera);
}
