import type { Texture, WebGLRenderer } from 'three';
import { getDrawList } from '../../systems/queue/draw-list.ts';
import type { BackEnd } from '../../systems/three/back-end.ts';
import type { Pass, Prepared } from '../../systems/three/draw.ts';
import type { StandIns, Turn } from '../../systems/three/stand-ins.ts';
import { createTargetReader } from './read-target.ts';
import { findShadowPass, type ShadowPass } from './shadow-cameras.ts';
import type { Sight } from './sights.ts';

/** What is drawn as three.js comes to each stand-in. */
export interface Passes {
  shadows(backEnd: BackEnd, turn: Turn, passes: ShadowPass[]): void;
  solid: (backEnd: BackEnd, turn: Turn, sight: Sight) => void;
  blended(backEnd: BackEnd, turn: Turn, sight: Sight, slice: number | 'onTop'): void;
}

/** Where soft particles find the scene's depth. */
interface DepthChoice {
  given(): Texture | null | undefined;
  mayCopy: boolean;
}

export function createPasses(renderer: WebGLRenderer, standIns: StandIns, depth: DepthChoice): Passes {
  const readTarget = createTargetReader(renderer);

  function passOf(turn: Turn, prepared: Prepared, kind: 'solid' | 'blended', sight?: Sight): Pass {
    const { hasLights = false, hasShadows = false } = sight ?? {};
    return { ...prepared, ...turn, ...readTarget(), standIn: standIns[kind].material, hasLights, hasShadows };
  }

  function depthFor({ depthCopy }: BackEnd, sight: Sight): Texture | undefined {
    const [target, given] = [renderer.getRenderTarget(), depth.given()];
    // No pass can read the depth that it is writing.
    if (given && given !== target?.depthTexture) return given;
    return depth.mayCopy && target?.depthBuffer ? (sight.copiedDepth ??= depthCopy.take(target)) : undefined;
  }

  return {
    shadows({ draw }, turn, passes) {
      const prepared = findShadowPass(passes, turn.camera)?.prepared;
      if (prepared) draw.batches(passOf(turn, prepared, 'solid'), getDrawList(prepared.drawing.view).solid);
    },

    solid({ draw }, turn, sight) {
      if (!sight.prepared || 'isRawShaderMaterial' in Object(turn.look)) return;
      const pass = passOf(turn, sight.prepared, 'solid', sight);
      draw.meshes(pass);
      draw.batches(pass, getDrawList(sight.view).solid);
    },

    blended(backEnd, turn, sight, slice) {
      const { prepared } = sight;
      const batches = slice === 'onTop' ? prepared?.onTop : prepared?.between[slice];
      // They write no depth, so depth and normal passes leave them out.
      if (!prepared || !batches || turn.look !== 'color') return;
      const sceneDepth = depthFor(backEnd, sight);
      backEnd.draw.batches({ ...passOf(turn, prepared, 'blended', sight), sceneDepth }, batches);
    },
  };
}
