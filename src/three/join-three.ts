import type { EntityId, World } from 'bitecs';
import type { Regl } from 'regl';
import type { BufferGeometry, Camera, Mesh, Object3D, Texture, WebGLRenderer } from 'three';
import { checkFlag, checkOptionNames } from '../../components/ecs/checks.ts';
import { getResource, getState } from '../../components/ecs/world-state.ts';
import type { RenderStatistics } from '../../systems/render/render-system.ts';
import { createRestorable } from '../../systems/render/restorable.ts';
import { type BackEnd, createBackEnd } from '../../systems/three/back-end.ts';
import { createStandIns, type StandIn, type Turn } from '../../systems/three/stand-ins.ts';
import { checkContext } from '../hosts/context.ts';
import { shareContext } from '../hosts/shared-context.ts';
import { takeTurns } from '../hosts/turns.ts';
import { watchContext } from '../hosts/watch-context.ts';
import { createCameraEntity } from './camera-entity.ts';
import { createLooker } from './look.ts';
import { createPasses } from './passes.ts';
import { readPixelRatios } from './pixel-ratio.ts';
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

const createJoinList = (): Set<ThreeOptions> => new Set();

/** From now on, rendering the scene also runs BillboardSystem, and three.js draws and lights the billboards. */
export function joinThree(world: World, options: ThreeOptions): ThreeBillboards {
  const { cleanUps } = getState(world);
  checkThreeOptions(options);
  const { renderer, scene, softParticles } = options;
  const joins = getResource(world, createJoinList);
  if (joins.values().some((other) => other.renderer === renderer && other.scene === scene))
    throw new Error(
      'This world has joined this scene already, and would be drawn twice. Call destroy() on the first.',
    );
  const join = { renderer, scene };
  const gl = renderer.getContext();
  const entity = createCameraEntity(world);
  const watch = watchContext(gl);
  const shared = shareContext(gl, watch, renderer.capabilities.reversedDepthBuffer);
  takeTurns(shared.regl, gl, (action) => shared.visit(action));
  const looker = createLooker(world, renderer, entity);
  const { sights } = looker;
  const backEnds = createRestorable(shared.regl, () =>
    createBackEnd(world, renderer, shared.regl, looker.isInUse),
  );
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
    const backEnd = backEnds.get();
    if (!backEnd) return [];
    const counts = [backEnd.gpu.draws, backEnd.gpu.bytesUploaded];
    const survey = surveyScene(standIns.root, standIns.blended, camera);
    // In a headset, both eyes must see the same quad.
    entity.face(joined.faceToward ?? (camera === renderer.xr.getCamera() ? camera : null));
    entity.keepLabelsSharp(readPixelRatios(renderer));
    const eyes = visit(() => looker.look(backEnd, camera, survey));
    for (const sight of eyes) countsBefore.set(sight, counts);
    const slices = eyes.flatMap(({ prepared }) => Object.keys(prepared?.between ?? []).map(Number));
    standIns.placeSlices(new Map(slices.map((slice) => [slice, pointOfSlice(survey.cuts, slice, camera)])));
    standIns.setCastsShadows(looker.shadowPasses.length > 0);
    return backEnd.settle();
  }

  function freshen(backEnd: BackEnd, sight: Sight): void {
    if (looker.isStale(sight)) visit(() => looker.lookAgain(backEnd, sight));
  }

  /** Another renderer that draws the same scene gets no billboards. */
  const backEndFor = (turn: Turn): BackEnd | undefined =>
    turn.renderer === renderer ? backEnds.get() : undefined;

  function takeTurn(turn: Turn, draw: (backEnd: BackEnd, turn: Turn, sight: Sight) => void): void {
    const [backEnd, sight] = [backEndFor(turn), sights.latest(turn.camera)];
    if (!backEnd || !sight) return;
    freshen(backEnd, sight);
    draw(backEnd, turn, sight);
  }

  function finish(backEnd: BackEnd, turn: Turn, sight: Sight): void {
    if (blended.visible && blended.layers.test(turn.camera.layers))
      passes.blended(backEnd, turn, sight, 'onTop');
    if (turn.look === 'color') sights.finish(sight);
    const { onCanvas = sight } = sights;
    freshen(backEnd, onCanvas);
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
    joins.delete(join);
    standIns.destroy();
    backEnds.destroy();
    entity.destroy();
    shared.destroy();
    watch.release();
  }

  const standIns = createStandIns({
    beforePasses,
    shadows(turn) {
      const backEnd = backEndFor(turn);
      if (backEnd) passes.shadows(backEnd, turn, looker.shadowPasses);
    },
    solid: (turn) => takeTurn(turn, passes.solid),
    blended: (turn, slice) => takeTurn(turn, (...taken) => passes.blended(...taken, slice)),
    last: (turn) => takeTurn(turn, finish),
  });
  const passes = createPasses(renderer, standIns, {
    given: () => joined.sceneDepth,
    mayCopy: !!softParticles,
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
  joins.add(join);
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
