import {
  type BufferGeometry,
  DoubleSide,
  type Material,
  type MeshPhysicalMaterial,
  NoBlending,
  NormalBlending,
  type ShaderMaterial,
} from 'three';
import type { SourceMaterial } from '../../models/build-model.ts';
import { readAttribute } from './read-geometry.ts';
import type { MapReader } from './read-maps.ts';

/** Each of three.js's mesh materials has some of the physical one's fields. */
export type AnyMaterial = Material & Partial<MeshPhysicalMaterial>;

/** False for what draws only lines, depth or shadows. */
export function isSurface(given: Material | undefined): given is AnyMaterial {
  const material = given as AnyMaterial | undefined;
  return (
    !!material?.visible && material.colorWrite && !material.wireframe && !('isShadowMaterial' in material)
  );
}

/** Returns the base colour, and the attribute with its texture's coordinates. */
export function readMaterial(
  given: AnyMaterial,
  geometry: BufferGeometry,
  name: string,
  maps: MapReader,
): { material: SourceMaterial; uvName: string } {
  if ((given as Material as ShaderMaterial).isShaderMaterial)
    throw new TypeError(
      `The colours of ${name} come from a ShaderMaterial, which can't be read. Give it one of three.js's own materials, or hide it.`,
    );
  const { color = [1, 1, 1], map, alphaMap, transmission = 0, transmissionMap, metalness = 0 } = given;
  const blends = given.transparent
    ? given.blending !== NoBlending
    : ![NoBlending, NormalBlending].includes(given.blending as never);
  const material = {
    color: [...color, given.opacity],
    cutoff: given.alphaTest,
    translucent: blends || given.alphaHash || (given.alphaToCoverage && given.alphaTest === 0),
    singleSided: given.side !== DoubleSide,
    // With a map, we can't tell which parts are glass.
    transmission: transmissionMap ? 0 : transmission * (1 - metalness),
  };
  const usesAlpha = material.cutoff > 0 || material.translucent;
  const mask = (usesAlpha && alphaMap) || null;
  const channel = (map ?? mask)?.channel;
  if (channel === undefined) return { material, uvName: 'uv' };
  if (mask && mask.channel !== channel)
    throw new RangeError(
      `The map and the alphaMap of ${name} use different coordinates. Give them the same channel.`,
    );

  const uvName = `uv${channel || ''}`;
  function uvBounds(): number[] {
    const read = readAttribute(geometry, uvName);
    const bounds = [Infinity, Infinity, -Infinity, -Infinity];
    for (let vertex = 0; read && vertex < geometry.getAttribute(uvName).count; vertex++)
      read(vertex).forEach((part, axis) => {
        bounds[axis] = Math.min(bounds[axis], part);
        bounds[axis + 2] = Math.max(bounds[axis + 2], part);
      });
    return read ? bounds : [0, 0, 1, 1];
  }
  return { material: { ...material, ...maps.read(map ?? null, mask, uvBounds, name) }, uvName };
}
