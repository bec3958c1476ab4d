import {
  Color,
  Float32BufferAttribute,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  SRGBColorSpace,
} from 'three';
import { HILLS } from '../scenery/land.ts';

/** Metres from the origin to the edge of the world. */
export const EXTENT = 1000;
/** The place on the hills that is this game's origin: a meadow by the lake. */
export const [EAST, SOUTH] = [126, -12];

export const heightAt = (x: number, z: number): number => HILLS.heightAt(x + EAST, z + SOUTH);

export const onGround = (x: number, z: number, above = 0): [number, number, number] => [
  x,
  heightAt(x, z) + above,
  z,
];

export function createGround(): Mesh {
  const geometry = new PlaneGeometry(2, 2, 128, 128).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const colors: number[] = [];
  const color = new Color();
  for (let vertex = 0; vertex < position.count; vertex++) {
    // Most vertices go where the player is.
    const [x, z] = [position.getX(vertex), position.getZ(vertex)].map(
      (share) => share * Math.abs(share) * EXTENT,
    );
    const height = heightAt(x, z);
    position.setXYZ(vertex, x, height, z);
    colors.push(...color.setRGB(...HILLS.colorAt(x + EAST, z + SOUTH, height), SRGBColorSpace));
  }
  geometry.setAttribute('color', new Float32BufferAttribute(colors, 3));
  geometry.computeVertexNormals();
  const ground = new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true }));
  ground.receiveShadow = true;
  return ground;
}
