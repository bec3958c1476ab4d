import { createWorld, getAllEntities } from 'bitecs';
import {
  createRenderSystem,
  createSharedRenderSystem,
  setupBillboards,
  wrapContext,
} from 'bitecs-billboards';
import { joinThree } from 'bitecs-billboards/three';
import * as THREE from 'three';

const world = createWorld();
setupBillboards(world, { capacity: 10 });
const renderer = new THREE.WebGLRenderer();
const gl = renderer.getContext();
const scene = new THREE.Scene();

const calls = {
  wrapContext: () => wrapContext(gl),
  createSharedRenderSystem: () => createSharedRenderSystem(world, gl),
  joinThree: () => joinThree(world, { renderer, scene }),
  // No regl can be made in here, so the page around lends one.
  createRenderSystem: () => createRenderSystem(world, Reflect.get(frameElement!, 'regl')),
};
const messages = Object.entries(calls).map(([name, call]) => {
  try {
    call();
    return `${name} passed`;
  } catch (error) {
    return String(error);
  }
});
const leftBehind = [...getAllEntities(world), ...scene.children, ...Object.getOwnPropertyNames(gl)].length;
renderer.forceContextLoss();
frameElement!.dispatchEvent(new CustomEvent('tried', { detail: { messages, leftBehind } }));
