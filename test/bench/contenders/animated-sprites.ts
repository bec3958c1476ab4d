import { Sprite } from '@babylonjs/core/Sprites/sprite.js';
import { SpriteManager } from '@babylonjs/core/Sprites/spriteManager.js';
import type { Enter } from '../race.ts';
import { IMAGE_SIZE } from '../scenes/populate.ts';
import { createRandom } from '../scenes/scene.ts';
import { createBabylonStage, writePositions } from './babylon-stage.ts';

/** Babylon's own animation of sprites, over a column of the scene's images. */
export const animatedSprites: Enter = async (canvas, scene) => {
  const { count, positions, sizes, moving, images } = scene;
  const cells = images.kinds.length;
  const data = Uint8Array.from(images.kinds.flatMap((image) => [...image.data]));
  const sheet = { ...images, kinds: [{ width: IMAGE_SIZE, height: IMAGE_SIZE * cells, data }] };
  const { root, createTexture, aim, render } = createBabylonStage(canvas, { ...scene, images: sheet });
  root.getEngine().getDeltaTime = () => 1000 / 60;
  const manager = new SpriteManager('sprites', '', count, IMAGE_SIZE, root);
  manager.texture = createTexture(false);
  manager.disableDepthWrite = true;
  const random = createRandom(1);
  const sprites = Array.from(sizes, (size) => {
    const sprite = new Sprite('', manager);
    sprite.playAnimation(0, cells - 1, true, 1000 / 12);
    return Object.assign(sprite, { size, cellIndex: Math.floor(random() * cells) });
  });
  writePositions(sprites, positions, count);
  while (!manager.spriteRenderer.isReady()) await new Promise((resolve) => setTimeout(resolve, 10));

  return () => {
    writePositions(sprites, positions, moving);
    aim();
    render();
  };
};
