import { Sprite } from '@babylonjs/core/Sprites/sprite.js';
import { SpriteManager } from '@babylonjs/core/Sprites/spriteManager.js';
import type { Enter } from '../race.ts';
import { IMAGE_SIZE } from '../scenes/populate.ts';
import { createBabylonStage, writePositions } from './babylon-stage.ts';

export const spriteManager: Enter = async (canvas, scene) => {
  const { count, positions, sizes, moving } = scene;
  const { root, createTexture, aim, render } = createBabylonStage(canvas, scene);
  const manager = new SpriteManager('sprites', '', count, IMAGE_SIZE, root);
  manager.texture = createTexture(false);
  // Otherwise it draws everything twice, first for depth.
  manager.disableDepthWrite = true;
  const sprites = Array.from(sizes, (size) => Object.assign(new Sprite('', manager), { size }));
  writePositions(sprites, positions, count);
  while (!manager.spriteRenderer.isReady()) await new Promise((resolve) => setTimeout(resolve, 10));

  return () => {
    writePositions(sprites, positions, moving);
    aim();
    render();
  };
};
