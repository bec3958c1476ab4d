import { addEntity, type World } from 'bitecs';
import { addBillboard, addLabel, addMarker, addMaterial, addVisibleRange } from 'bitecs-billboards';
import { addImpostor, type SpeciesId } from 'bitecs-billboards/impostors';
import type { Object3D, Scene } from 'three';
import { onGround } from './ground.ts';

function addSign(world: World, text: string, x: number, z: number): void {
  const sign = addEntity(world);
  // Brighter than white, which tone mapping would turn grey.
  addBillboard(world, sign, { position: onGround(x, z, 10), color: [1.8, 1.8, 1.8] });
  addLabel(world, sign, { text, font: '600 14px sans-serif', outline: '#000' });
  addMarker(world, sign, { inPixels: true, snap: true });
  addVisibleRange(world, sign, { far: 100, fade: 20 });
}

/** Stands the real tree beside its impostor. */
export function addTwins(world: World, scene: Scene, tree: Object3D, species: SpeciesId): void {
  tree.position.set(...onGround(-12, -5));
  scene.add(tree);
  addSign(world, 'Mesh', -12, -5);

  const impostor = addEntity(world);
  addImpostor(world, impostor, { species, position: onGround(-12, -13) });
  addMaterial(world, impostor, { castShadow: true });
  addSign(world, 'Impostor', -12, -13);
}
