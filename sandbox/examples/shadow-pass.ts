import { addEntity, createWorld } from 'bitecs';
import {
  addCamera,
  addMaterial,
  createBillboardSystem,
  createRenderSystem,
  createShadowSystem,
  EXTENSIONS,
  setCamera,
  setSunlight,
  setupBillboards,
} from 'bitecs-billboards';
import { mat4 } from 'gl-matrix';
import createREGL from 'regl';
import { addDiscs, type DrawFrame, NIGHT } from './scenery.ts';

/** The discs cast shadows on a floor that the game draws itself. */
export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const world = createWorld();
  setupBillboards(world, { capacity: 1000 });
  const discs = addDiscs(world);
  const camera = addEntity(world);
  addCamera(world, camera, { viewport: canvas });

  setSunlight(world, { direction: [0.4, 1, -0.7], color: [0.8, 0.7, 0.55], ambient: [0.3, 0.33, 0.42] });
  addMaterial(world, discs, { castShadow: true });
  const ShadowSystem = createShadowSystem(world, regl, { size: 1024, distance: 15 });

  const projection = mat4.perspective([], Math.PI / 3, canvas.width / canvas.height, 0.1, 100);
  const view = mat4.create();
  const drawFloor = regl({
    vert: `
      attribute vec2 corner;
      uniform mat4 projection, view;
      varying vec3 position;
      void main() {
        position = vec3(corner.x, -1.2, corner.y);
        gl_Position = projection * view * vec4(position, 1.0);
      }`,
    frag: `${ShadowSystem.glsl}
      varying vec3 position;
      void main() {
        gl_FragColor = vec4(lightAt(position, vec3(0.0, 1.0, 0.0)), 1.0);
      }`,
    uniforms: { ...ShadowSystem.uniforms, projection: () => projection, view: () => view },
    attributes: { corner: [-4, -3, 4, -3, -4, 3, 4, 3] },
    primitive: 'triangle strip',
    count: 4,
  });

  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createRenderSystem(world, regl);
  return (seconds) => {
    mat4.lookAt(view, [5 * Math.sin(seconds / 2), 2, 5 * Math.cos(seconds / 2)], [0, -0.6, 0], [0, 1, 0]);
    setCamera(world, camera, { view, projection });
    regl.clear({ color: NIGHT, depth: 1 });
    BillboardSystem(world);
    ShadowSystem(world);
    drawFloor();
    RenderSystem(world);
  };
}
