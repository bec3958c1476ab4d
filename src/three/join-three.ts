import type { EntityId, World } from 'bitecs';
import type { Regl } from 'regl';
import type { BufferGeometry, Camera, Mesh, Object3D, Texture, WebGLRenderer } from 'three';
import { checkFlag, checkOptionNames } from '../../components/ecs/checks.ts';
import { getState } from '../../components/ecs/world-state.ts';
import { getDrawList } from '../../systems/queue/draw-list.ts';
import type { RenderStatistics } from '../../systems/render/render-system.ts';
import { createRestorable } from '../../systems/render/restorable.ts';
import { type BackEnd, createBackEnd } from '../../systems/three/back-end.ts';
import type { Pass } from '../../systems/three/draw.ts';
import { createStandIns, type StandIn, type Turn } from '../../systems/three/stand-ins.ts';
import { checkContext } from '../hosts/context.ts';
import { shareContext } from '../hosts/shared-context.ts';
import { watchContext } from '../hosts/watch-context.ts';
import { createCameraEntity } from './camera-entity.ts';
import { createLooker } from './look.ts';
import { readPixelRatios } from './pixel-ratio.ts';
import { createTargetReader } from './read-target.ts';
import { findShadowPass } from './shadow-cameras.ts';
import type { Sight } from './sights.ts';
import { pointOfSlice, surveyScene } from './survey.ts';

export interface ThreeOptions {
  renderer: WebGLRenderer;
  scene: Object3D;
  /** Soft particles fade against the depth of the render target that they are drawn into, such as a composer's. */
  softParticles?: boolean;
  /** Not needed, and not read. */
  Mesh?: typeof Mesh;
}

export interface ThreeBillboards {
  /** The entity that follows the camera whose picture is on the canvas. */
  readonly camera: EntityId;
  /** Their `renderOrder` and `visible` apply to the billboards, and so do their materials' clipping and stencil. */
  readonly solid: StandIn;
  readonly blended: StandIn;
  /** For the functions of this package that take a regl. */
  readonly regl: Regl;
  /** Of the last picture on the canvas, with its shadow passes. */
  readonly statistics: RenderStatistics;
  /** Billboards turn toward this object, whichever camera renders them. */
  faceToward?: Object3D | null;
  /** A DepthTexture of the scene from an earlier pass, for soft particles. */
  sceneDepth?: Texture | null;
  destroy(): void;
}

/** From now on, rendering the scene also runs BillboardSystem, and three.js draws and lights the billboards. */
export function joinThree(world: World, options: ThreeOptions): ThreeBillboards {
  const { cleanUps } = getState(world);
  checkThreeOptions(options);
  const { renderer, scene, softParticles } = options;
  const gl = renderer.getContext();
  const entity = createCameraEntity(world);
  const watch = watchContext(gl);
  const shared = shareContext(gl, watch, renderer.capabilities.reversedDepthBuffer);
  const looker = createLooker(world, renderer, entity);
  const { sights } = looker;
  const backEnds = createRestorable(shared.regl, () =>
    createBackEnd(world, renderer, shared.regl, looker.isInUse),
  );
  const readTarget = createTargetReader(renderer);
  const statistics: RenderStatistics = { visible: 0, culled: 0, skipped: 0, draws: 0, bytesUploaded: 0 };
  /** The back end's counts when each sight's render began. */
  const countsBefore = new WeakMap<Sight, number[]>();

  /** All of regl's work happens in here, after which the camera entity is the canvas's again. */
  function visit<Result>(action: () => Result): Result {
    try {
      return shared.visit(action);
    } finally {
      if (sights.onCanvas) entity.become(sights.onCanvas);
    }
  }

  function beforePasses(camera: Camera): BufferGeometry[] {
    if (gl.isContextLost()) return [];
    return visit(() => {
      const backEnd = backEnds.get();
      if (!backEnd) return [];
      const counts = [backEnd.gpu.draws, backEnd.gpu.bytesUploaded];
      const survey = surveyScene(standIns.root, blended, camera);
      // In a headset, both eyes must see the same quad.
      entity.face(joined.faceToward ?? (camera === renderer.xr.getCamera() ? camera : null));
      entity.keepLabelsSharp(readPixelRatios(renderer));
      const eyes = looker.look(backEnd, camera, survey);
      for (const sight of eyes) countsBefore.set(sight, counts);
      const slices = eyes.flatMap(({ prepared }) => Object.keys(prepared?.between ?? []).map(Number));
      standIns.placeSlices(new Map(slices.map((slice) => [slice, pointOfSlice(survey.cuts, slice, camera)])));
      standIns.setCastsShadows(looker.shadowPasses.length > 0);
      return backEnd.listGeometries();
    });
  }

  function depthFor(backEnd: BackEnd, sight: Sight): Texture | null | undefined {
    const target = renderer.getRenderTarget();
    // No pass can read the depth that it is writing.
    if (joined.sceneDepth && joined.sceneDepth !== target?.depthTexture) return joined.sceneDepth;
    return softParticles && target?.depthBuffer
      ? (sight.copiedDepth ??= backEnd.depthCopy.take(target))
      : null;
  }

  /** Calls `draw` if the camera has something prepared on this renderer. */
  function takeTurn(
    turn: Turn,
    standIn: StandIn,
    draw: (backEnd: BackEnd, pass: Pass, sight: Sight) => void,
  ): void {
    const sight = sights.latest(turn.camera);
    const backEnd = turn.renderer === renderer && backEnds.get();
    if (!sight || !backEnd) return;
    if (looker.isStale(sight)) visit(() => looker.lookAgain(backEnd, sight));
    const { prepared, hasLights } = sight;
    if (prepared)
      draw(backEnd, { ...prepared, ...turn, ...readTarget(), standIn: standIn.material, hasLights }, sight);
  }

  function drawSolid(turn: Turn): void {
    if (typeof turn.look === 'object' && 'isRawShaderMaterial' in turn.look) return;
    takeTurn(turn, solid, ({ draw }, pass, { view }) => {
      draw.meshes(pass);
      draw.batches(pass, getDrawList(view).solid);
    });
  }

  function drawBlended(turn: Turn, slice: number | 'onTop'): void {
    // They write no depth, so depth and normal passes leave them out.
    if (turn.look !== 'color') return;
    takeTurn(turn, blended, (backEnd, pass, sight) => {
      const batches = slice === 'onTop' ? sight.prepared?.onTop : sight.prepared?.between[slice];
      if (batches) backEnd.draw.batches({ ...pass, sceneDepth: depthFor(backEnd, sight) }, batches);
    });
  }

  function drawShadows(turn: Turn): void {
    const prepared = findShadowPass(looker.shadowPasses, turn.camera)?.prepared;
    if (!prepared || turn.renderer !== renderer) return;
    const pass = { ...prepared, ...turn, ...readTarget(), standIn: solid.material, hasLights: false };
    backEnds.get()?.draw.batches(pass, getDrawList(prepared.drawing.view).solid);
  }

  function finish(turn: Turn): void {
    if (blended.visible && blended.layers.test(turn.camera.layers)) drawBlended(turn, 'onTop');
    const sight = sights.latest(turn.camera);
    const backEnd = turn.renderer === renderer && backEnds.get();
    if (!sight || !backEnd) return;
    if (turn.look === 'color') sights.finish(sight);
    const { onCanvas } = sights;
    if (!onCanvas) return;
    if (looker.isStale(onCanvas)) visit(() => looker.lookAgain(backEnd, onCanvas));
    entity.become(onCanvas);
    if (sight !== onCanvas || turn.look !== 'color') return;
    const { visible, culled, skipped } = sight.view;
    const [draws, bytes] = countsBefore.get(sight) as number[];
    const { gpu } = backEnd;
    Object.assign(statistics, {
      visible,
      culled,
      skipped,
      draws: gpu.draws - draws,
      bytesUploaded: gpu.bytesUploaded - bytes,
    });
  }

  function destroy(): void {
    if (!cleanUps.delete(destroy)) return;
    standIns.destroy();
    backEnds.destroy();
    entity.destroy();
    shared.destroy();
    watch.release();
  }

  const standIns = createStandIns({
    beforePasses,
    shadows: drawShadows,
    solid: drawSolid,
    blended: drawBlended,
    last: finish,
  });
  const { solid, blended } = standIns;
  const joined: ThreeBillboards = {
    camera: entity.eid,
    solid,
    blended,
    regl: shared.regl,
    statistics,
    destroy,
  };
  scene.add(standIns.root);
  cleanUps.add(destroy);
  return joined;
}

function checkThreeOptions(options: ThreeOptions): void {
  checkOptionNames('joinThree', options, ['renderer', 'scene', 'softParticles', 'Mesh']);
  const { renderer, scene, softParticles } = options ?? {};
  if ('isWebGPURenderer' in Object(renderer)) {
    throw new TypeError('renderer is a WebGPURenderer, which takes no GLSL. Use a WebGLRenderer.');
  }
  if (!renderer?.capabilities) throw new TypeError("renderer is not three.js's WebGLRenderer. Give one.");
  if (typeof scene?.add !== 'function') throw new TypeError('scene is not a three.js Scene. Give one.');
  checkFlag('softParticles', softParticles);
  checkContext(renderer.getContext());
}
