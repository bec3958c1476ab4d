import { addComponents, type EntityId, type World } from 'bitecs';
import { mat4, quat } from 'gl-matrix';
import type { Regl } from 'regl';
import { checkOptionNames } from '../../components/ecs/checks.ts';
import { removeEntities } from '../../components/ecs/remove-entities.ts';
import { getState } from '../../components/ecs/world-state.ts';
import { getCameraInputs } from '../../components/resources/camera-inputs.ts';
import { getStores } from '../../components/stores.ts';
import { writeTransform } from '../../components/transform.ts';
import { createBillboardSystem } from '../../systems/billboard/billboard-system.ts';
import type { RenderStatistics } from '../../systems/render/render-system.ts';
import { addEntities } from '../api/add-entities.ts';
import { addCamera, setCamera } from '../api/camera.ts';
import { checkContext } from '../hosts/context.ts';
import { createSharedRenderSystem } from '../hosts/shared-render-system.ts';
import { readPixelRatios } from './pixel-ratio.ts';
import { readScene } from './read-scene.ts';
import { createStandIn, disposeStandIn, type Pass } from './stand-ins.ts';
import type { ThreeCamera, ThreeMesh, ThreeObject, ThreeRenderer, ThreeScene } from './three-types.ts';

export interface ThreeOptions<Mesh extends ThreeMesh> {
  renderer: ThreeRenderer;
  scene: ThreeScene;
  /** three.js's own Mesh class. */
  Mesh: new () => Mesh;
}

export interface ThreeBillboards<Mesh extends ThreeMesh> {
  /** The entity that follows whichever camera three.js last rendered with. */
  readonly camera: EntityId;
  /** The empty meshes in whose places the two passes are drawn. Their `renderOrder` and `visible` apply. */
  readonly solid: Mesh;
  readonly blended: Mesh;
  /** For the functions of this package that take a regl. */
  readonly regl: Regl;
  readonly statistics: RenderStatistics;
  /** Billboards turn toward this object, whichever camera renders them. */
  faceToward?: ThreeObject | null;
  /** A DepthTexture of the scene, for soft particles. */
  sceneDepth?: object | null;
  destroy(): void;
}

/** From now on, rendering the scene also runs BillboardSystem and RenderSystem, with three.js's camera. */
export function joinThree<Mesh extends ThreeMesh>(
  world: World,
  options: ThreeOptions<Mesh>,
): ThreeBillboards<Mesh> {
  const { cleanUps, positionComponent } = getState(world);
  const stores = getStores(world);
  checkThreeOptions(options);
  const { renderer, scene, Mesh } = options;
  const gl = renderer.getContext();
  checkContext(gl);
  const [camera, head] = addEntities(world, 2);
  const RenderSystem = createSharedRenderSystem(world, gl, { assumesDefaults: true, keepsClipping: true });
  const BillboardSystem = createBillboardSystem(world);
  const viewport = { x: 0, y: 0, width: 0, height: 0 };
  const [view, projection] = [new Float64Array(16), new Float64Array(16)];
  addCamera(world, camera, { viewport, view, projection });
  addComponents(world, head, positionComponent, stores.Transform);
  /** The camera whose solid pass was just drawn, and whose blended pass needs no tick of its own. */
  let halfDrawn: ThreeCamera | undefined;

  // Labels follow the highest ratio among the cameras' inputs. Held there, passes at other sizes don't redraw them.
  const sharpest = { pixelRatio: 0, ofCanvas: 0 };
  const cameraInputs = getCameraInputs(world).set(head, sharpest);

  function followPixelRatio(): void {
    const { ofCanvas, ofTarget } = readPixelRatios(renderer);
    setCamera(world, camera, { pixelRatio: ofTarget || 1 });
    sharpest.pixelRatio = Math.max(ofTarget, ofCanvas === sharpest.ofCanvas ? sharpest.pixelRatio : 0);
    sharpest.ofCanvas = ofCanvas;
  }

  function look({ matrixWorldInverse, projectionMatrix, layers }: ThreeCamera): void {
    [viewport.x, viewport.y, viewport.width, viewport.height] = gl.getParameter(gl.VIEWPORT) ?? [0, 0, 0, 0];
    const faced = joined.faceToward?.matrixWorld.elements as mat4 | undefined;
    if (faced) {
      const rotation = quat.create();
      const position = [0, 0, 0];
      mat4.decompose(rotation, position, [], faced);
      writeTransform(stores.Transform, head, { position, rotation });
    }
    view.set(matrixWorldInverse.elements);
    projection.set(projectionMatrix.elements);
    stores.Camera.layers[camera] = layers.mask;
    stores.Camera.faceToward[camera] = faced ? head : 0;
    followPixelRatio();
    BillboardSystem(world);
  }

  function draw(pass: Pass, seenBy: ThreeCamera): void {
    if (pass === 'solid' || halfDrawn !== seenBy) look(seenBy);
    halfDrawn = pass === 'solid' ? seenBy : undefined;
    const sceneDepth = pass === 'blended' ? joined.sceneDepth : null;
    RenderSystem(world, { camera, pass, ...readScene(renderer, scene, sceneDepth) });
  }

  function destroy(): void {
    if (!cleanUps.delete(destroy)) return;
    for (const mesh of [solid, blended]) disposeStandIn(mesh);
    if (getState(world).isCurrent()) removeEntities(world, [camera, head]);
    cameraInputs.delete(head);
    RenderSystem.destroy();
  }

  const solid = createStandIn(Mesh, 'solid', draw) as Mesh;
  const blended = createStandIn(Mesh, 'blended', draw) as Mesh;
  const { regl, statistics } = RenderSystem;
  const joined: ThreeBillboards<Mesh> = { camera, solid, blended, regl, statistics, destroy };
  scene.add(solid, blended);
  cleanUps.add(destroy);
  return joined;
}

function checkThreeOptions(options: ThreeOptions<ThreeMesh>): void {
  checkOptionNames('joinThree', options, ['renderer', 'scene', 'Mesh']);
  const { renderer, scene, Mesh } = options ?? {};
  if (!renderer?.capabilities) throw new TypeError("renderer is not three.js's WebGLRenderer. Give one.");
  if (typeof scene?.add !== 'function') throw new TypeError('scene is not a three.js Scene. Give one.');
  if (typeof Mesh !== 'function') throw new TypeError("Mesh is not a class. Give three.js's Mesh itself.");
  for (const name of ['logarithmicDepthBuffer', 'reversedDepthBuffer'] as const) {
    if (renderer.capabilities[name])
      throw new RangeError(`Billboards write ordinary depth. Make the renderer without ${name}.`);
  }
}
