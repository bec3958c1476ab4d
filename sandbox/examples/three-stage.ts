import { Color, PerspectiveCamera, Scene, SRGBColorSpace, WebGLRenderer } from 'three';
import { NIGHT } from './scenery.ts';

interface ThreeStage {
  renderer: WebGLRenderer;
  scene: Scene;
  camera: PerspectiveCamera;
}

/** What a three.js game has already. */
export function createThreeStage(canvas: HTMLCanvasElement): ThreeStage {
  const scene = new Scene();
  scene.background = new Color().setRGB(NIGHT[0], NIGHT[1], NIGHT[2], SRGBColorSpace);
  const camera = new PerspectiveCamera(60, canvas.width / canvas.height);
  camera.position.z = 5;
  return { renderer: new WebGLRenderer({ canvas, antialias: true }), scene, camera };
}
