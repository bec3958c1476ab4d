import type { World } from 'bitecs';
import { show } from '../ecs/checks.ts';
import { getResource } from '../ecs/world-state.ts';
import { createIdLookup, type IdLookup, setLookup } from './id-lookup.ts';
import { hashText } from './keyed-ids.ts';

/** A hash of the shader's key, so that a saved world finds it whatever the order of loading. */
export type ShaderId = number;

/** Straight RGBA bytes, top row first. */
export interface UniformImage {
  width: number;
  height: number;
  data: Uint8Array;
}

export type UniformValue = number | number[] | UniformImage;

export interface ShaderUniform {
  type: 'float' | 'vec2' | 'vec3' | 'vec4' | 'sampler2D';
  /** Never throws, and gives the same object for as long as an image stays the same. */
  read(): UniformValue;
}

/** The game's names in it have a prefix, so that they can't clash with the library's or three.js's. */
export interface ShaderCode {
  vertex?: string;
  fragment?: string;
  uniforms: Record<string, ShaderUniform>;
  reach: number;
}

/** New code makes a new one, with the same id and slot. */
export interface Shader extends ShaderCode {
  id: ShaderId;
  key: string;
  slot: number;
}

export interface ShaderTable {
  byId: Map<ShaderId, Shader>;
  bySlot: (Shader | undefined)[];
  /** From an id to its slot. */
  slots: IdLookup;
  lastSlot: number;
  /** The ids that came or went since the last tick. Static billboards remember slots. */
  changed: Set<ShaderId>;
}

export const USER_PREFIX = 'user_';

/** A batch key has eight bits for the slot, and 0 stands for no shader. */
const MOST_SHADERS = 255;

const createShaderTable = (): ShaderTable => ({
  byId: new Map(),
  bySlot: [],
  slots: createIdLookup(),
  lastSlot: 0,
  changed: new Set(),
});

export const getShaderTable = (world: World): ShaderTable => getResource(world, createShaderTable);

export function getShader(world: World, id: ShaderId): Shader {
  const shader = getShaderTable(world).byId.get(id);
  if (!shader) throw new RangeError(`Shader ${show(id)} is not in this world. Give an id from addShader.`);
  return shader;
}

/** In turn, so that a quad of the last tick doesn't meet a new shader in its old one's slot. */
function takeSlot(table: ShaderTable): number {
  if (table.byId.size === MOST_SHADERS)
    throw new RangeError(
      `This world has ${MOST_SHADERS} shaders, the most it can. Free some with removeShader.`,
    );
  do table.lastSlot = (table.lastSlot % MOST_SHADERS) + 1;
  while (table.bySlot[table.lastSlot]);
  return table.lastSlot;
}

export function putShader(table: ShaderTable, key: string, code: ShaderCode): ShaderId {
  const id = hashText(key) || 1;
  const old = table.byId.get(id);
  if (old && old.key !== key)
    throw new RangeError(`The shader keys "${old.key}" and "${key}" give the same id. Change one of them.`);
  const shader = { ...code, id, key, slot: old?.slot ?? takeSlot(table) };
  table.byId.set(id, shader);
  table.bySlot[shader.slot] = shader;
  setLookup(table.slots, id, shader.slot);
  if (old?.reach !== shader.reach) table.changed.add(id);
  return id;
}

export function dropShader(table: ShaderTable, { id, slot }: Shader): void {
  table.byId.delete(id);
  table.bySlot[slot] = undefined;
  setLookup(table.slots, id);
  table.changed.add(id);
}
