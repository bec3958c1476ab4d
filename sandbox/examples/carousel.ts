import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  Group,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  Object3D,
  PerspectiveCamera,
  Scene,
  SRGBColorSpace,
  WebGLRenderer,
} from 'three';
import { NIGHT } from './scenery.ts';

interface Carousel {
  renderer: WebGLRenderer;
  scene: Scene;
  camera: PerspectiveCamera;
  carousel: Group;
  seats: Object3D[];
}

const part = (shape: BufferGeometry, color: string, y: number): Mesh =>
  new Mesh(shape, new MeshLambertMaterial({ color, flatShading: true })).translateY(y);

/** What a three.js game has already. There are no billboards in here. */
export function createCarousel(canvas: HTMLCanvasElement): Carousel {
  const carousel = new Group().add(
    part(new CylinderGeometry(2.2, 2.3, 0.3, 12), 'peru', -1.35),
    part(new CylinderGeometry(0.3, 0.3, 2.6, 8), 'white', 0),
    part(new ConeGeometry(2.3, 1.2, 12), 'tomato', 1.8),
  );
  const seats = [0, 1, 2].map((nth) => {
    const seat = new Object3D().rotateY((nth * Math.PI * 2) / 3).translateZ(1.7);
    carousel.add(seat.add(part(new BoxGeometry(0.04, 0.8, 0.04), 'white', 0.8)));
    return seat;
  });
  const light = new HemisphereLight('white', 'slategray', 3);
  light.position.set(-2, 2, 1);

  const scene = new Scene().add(carousel, light);
  scene.background = new Color().setRGB(NIGHT[0], NIGHT[1], NIGHT[2], SRGBColorSpace);
  const camera = new PerspectiveCamera(60, canvas.width / canvas.height).translateZ(5);
  return { renderer: new WebGLRenderer({ canvas, antialias: true }), scene, camera, carousel, seats };
}
