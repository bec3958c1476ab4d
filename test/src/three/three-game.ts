import { addEntity, createWorld } from 'bitecs';
import { addBillboard, type BillboardOptions, Facing, setupBillboards } from 'bitecs-billboards';
import { joinThree, type ThreeOptions } from 'bitecs-billboards/three';
import * as THREE from 'three';
import { expect, onTestFinished } from 'vitest';
import { readBytes, SIZE } from '../hosts/game-context.ts';

export const fromSRGB = ([r, g, b]: number[]) => new THREE.Color().setRGB(r, g, b, THREE.SRGBColorSpace);

/** A three.js game on a few pixels, with a world that has yet to join it. */
export function createGame(parameters: THREE.WebGLRendererParameters = {}, size = SIZE) {
  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true, ...parameters });
  renderer.setSize(size, size);
  const gl = renderer.getContext();
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(90, 1, 1, 20);
  const world = createWorld();
  const stores = setupBillboards(world, { capacity: 100 });
  renderer.debug.onShaderError = (_gl, program, ...shaders) => {
    throw new Error(
      [gl.getProgramInfoLog(program), ...shaders.map((shader) => gl.getShaderInfoLog(shader))].join('\n'),
    );
  };
  onTestFinished(() => {
    stores.destroy();
    renderer.dispose();
    renderer.forceContextLoss();
  });

  function spawn(position: number[], options: BillboardOptions = {}) {
    const eid = addEntity(world);
    addBillboard(world, eid, { position, size: 4, facing: Facing.View, ...options });
    return eid;
  }

  function addPlane(
    position: number[],
    color: number[],
    material: THREE.MeshBasicMaterialParameters = {},
    size = 4,
  ) {
    const mesh = new THREE.Mesh(
      new THREE.PlaneGeometry(size, size),
      new THREE.MeshBasicMaterial({ color: fromSRGB(color), ...material }),
    );
    mesh.position.fromArray(position);
    scene.add(mesh);
    return mesh;
  }

  function render(target: THREE.WebGLRenderTarget | null = null, seenBy: THREE.Camera = camera) {
    renderer.setRenderTarget(target);
    renderer.render(scene, seenBy);
    if (!target) return readBytes(gl, size);
    const bytes = new Uint8Array(target.width * target.height * 4);
    renderer.readRenderTargetPixels(target, 0, 0, target.width, target.height, bytes);
    expect(gl.getError()).toBe(gl.NO_ERROR);
    return bytes;
  }

  const join = (options: Partial<ThreeOptions> = {}) => joinThree(world, { renderer, scene, ...options });
  return { renderer, gl, scene, camera, world, spawn, addPlane, render, join };
}
