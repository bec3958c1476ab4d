import type { World } from 'bitecs';
import {
  checkChoice,
  checkFlag,
  checkNumber,
  checkNumbers,
  checkOptionNames,
  show,
} from '../../components/ecs/checks.ts';
import { registerStore } from '../../components/ecs/store.ts';
import { getResource, getState } from '../../components/ecs/world-state.ts';
import {
  createMaterialStore,
  type MaterialStore,
  MOST_OUTLINE_PIXELS,
  NORMALS,
} from '../../components/material.ts';
import { getShader, type ShaderId } from '../../components/resources/shaders.ts';
import { addFeature } from '../../systems/billboard/features.ts';
import { createMaterialFeature } from '../../systems/material/material.ts';
import { checkAddCall, type Entities, writeComponent } from './write-component.ts';

export interface Outline {
  /** Defaults to white. */
  color?: ArrayLike<number>;
  /** CSS pixels, up to 16. Defaults to 1. */
  pixels?: number;
}

/** Colours are sRGB. `null` takes an effect off again. */
export interface MaterialOptions {
  /** Whether it takes the lights. By default only impostors do. */
  lit?: boolean;
  /** For a lit image without a normal map: the quad's own, a ball's, or straight up. Defaults to 'flat'. */
  normal?: (typeof NORMALS)[number];
  castShadow?: boolean;
  receiveShadow?: boolean;
  /** Defaults to true. */
  fog?: boolean;
  /** Red, green, blue and an amount, each from 0 to 1. It is mixed in after lighting. */
  overlay?: ArrayLike<number> | null;
  /** Added after lighting. It may exceed 1. */
  emissive?: ArrayLike<number> | null;
  outline?: Outline | null;
  /** How much the wind bends it. */
  sway?: number;
  shader?: ShaderId | null;
  /** Four numbers for the shader. */
  params?: ArrayLike<number>;
}

interface MaterialStores {
  Material: MaterialStore;
}

const FLAG_NAMES = ['lit', 'castShadow', 'receiveShadow', 'fog'] as const;
const OPTION_NAMES = [...FLAG_NAMES, 'normal', 'overlay', 'emissive', 'outline', 'sway', 'shader', 'params'];

function createMaterialStores(world: World): MaterialStores {
  const Material = registerStore(world, createMaterialStore(getState(world).capacity));
  addFeature(world, createMaterialFeature(world, Material));
  return { Material };
}

export const getMaterialStores = (world: World): MaterialStores => getResource(world, createMaterialStores);

function readNumbers(
  name: string,
  given: ArrayLike<number> | undefined,
  length: number,
  least?: number,
  most?: number,
): number[] {
  checkNumbers(name, given, length);
  const numbers = Array.from(given ?? []);
  numbers.forEach((value, index) => checkNumber(`${name}[${index}]`, value, least, most));
  return numbers;
}

/** Red, green, blue and pixels. */
function readOutline(outline: Outline | undefined): number[] {
  if (outline === undefined) return [];
  if (typeof outline !== 'object')
    throw new TypeError(`outline is ${show(outline)}. Give { color, pixels }, or null.`);
  checkOptionNames('outline', outline, ['color', 'pixels']);
  const { color = [1, 1, 1], pixels = 1 } = outline;
  checkNumber('outline.pixels', pixels, 0, MOST_OUTLINE_PIXELS);
  return [...readNumbers('outline.color', color, 3, 0, 1), pixels];
}

const orNone = <Value>(value: Value | null | undefined, none: Value): Value | undefined =>
  value === null ? none : value;

/** Says how billboards and impostors take light, wind and effects. A second call changes only what it is given. */
export function addMaterial(world: World, entities: Entities, options: MaterialOptions = {}): void {
  const ids = checkAddCall('addMaterial', world, entities, options, OPTION_NAMES);
  const { lit, normal, castShadow, receiveShadow, fog, sway } = options;
  for (const name of FLAG_NAMES) checkFlag(name, options[name]);
  checkChoice('normal', normal, NORMALS);
  checkNumber('sway', sway);
  const shader = orNone(options.shader, 0);
  if (shader !== undefined && shader !== 0) getShader(world, shader);
  const [overlayRed, overlayGreen, overlayBlue, overlayAmount] = readNumbers(
    'overlay',
    orNone(options.overlay, [1, 1, 1, 0]),
    4,
    0,
    1,
  );
  const [emissiveRed, emissiveGreen, emissiveBlue] = readNumbers(
    'emissive',
    orNone(options.emissive, [0, 0, 0]),
    3,
    0,
  );
  const [outlineRed, outlineGreen, outlineBlue, outlinePixels] = readOutline(
    orNone(options.outline, { pixels: 0 }),
  );
  const [param0, param1, param2, param3] = readNumbers('params', options.params, 4);
  // biome-ignore format: related columns share a line
  writeComponent(world, ids, getMaterialStores(world).Material, {
    lit, normal: normal && NORMALS.indexOf(normal), castShadow, receiveShadow, fog, sway, shader,
    overlayRed, overlayGreen, overlayBlue, overlayAmount, emissiveRed, emissiveGreen, emissiveBlue,
    outlineRed, outlineGreen, outlineBlue, outlinePixels, param0, param1, param2, param3,
  });
}
