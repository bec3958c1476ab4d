import type { Contender } from '../race.ts';
import type { BillboardsOptions } from './billboards.ts';
import type { Culling } from './instanced-mesh.ts';

export const billboardsWith = (options: BillboardsOptions, name = 'bitecs-billboards'): Contender => ({
  name,
  load: async () => (await import('./billboards.ts')).billboards(options),
});

const instancedMeshWith = (culling: Culling, name: string): Contender => ({
  name,
  peer: true,
  draws: culling === 'none' ? 'all' : 'visible',
  load: async () => (await import('./instanced-mesh.ts')).instancedMesh(culling),
});

export const product = billboardsWith({});
export const instancedMesh = instancedMeshWith('linear', 'InstancedMesh2');
export const instancedMeshBvh = instancedMeshWith('bvh', 'InstancedMesh2 with its BVH');
export const instancedMeshUnculled = instancedMeshWith('none', 'InstancedMesh2, culling off');

export const bareBitecs: Contender = {
  name: 'bitecs alone',
  draws: 'unchecked',
  load: async () => (await import('./bare-bitecs.ts')).bareBitecs,
};

export const threeSprites: Contender = {
  name: 'three.js Sprite',
  peer: true,
  load: async () => (await import('./three-sprites.ts')).threeSprites,
};

export const solidParticles: Contender = {
  name: 'Babylon.js SolidParticleSystem, sorted',
  peer: true,
  draws: 'all',
  load: async () => (await import('./solid-particles.ts')).solidParticles,
};

export const spriteManager: Contender = {
  name: 'Babylon.js SpriteManager (neither sorts nor culls)',
  peer: true,
  draws: 'all',
  load: async () => (await import('./sprite-manager.ts')).spriteManager,
};
