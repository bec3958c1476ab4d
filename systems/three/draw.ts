import type { World } from 'bitecs';
import {
  type BufferGeometry,
  type Camera,
  type Material,
  Mesh,
  type Scene,
  type Texture,
  type WebGLRenderer,
} from 'three';
import { MESH_SWITCHES } from '../impostors/mesh/mesh-draws.ts';
import { BATCH, type Batches, KEY } from '../queue/batches.ts';
import { batchSwitches, countQuads, writeRange } from '../render/batch-inputs.ts';
import { createCommands } from '../render/commands.ts';
import type { Drawing } from '../render/pipelines.ts';
import { quadUniforms, type ViewTables } from '../render/quad-tables.ts';
import { sceneSwitches, sceneUniforms } from '../render/scene-uniforms.ts';
import type { Source, Switches } from '../render/surface-text.ts';
import type { Uploads } from '../render/uploads.ts';
import { SOLID, shaderOf, sourceOf } from '../view/batch-key.ts';
import { CLUSTER_SIZE as RUN } from '../view/static-records.ts';
import type { Geometries } from './geometries.ts';
import { createMaterials, followStandIn, type Look, type Materials } from './materials.ts';
import { createMeshInputs, type NearMeshes } from './near-meshes.ts';
import { type Readers, workingFromSrgb } from './uniforms.ts';

/** A view with all that it needs on the GPU. */
export interface Prepared {
  drawing: Drawing;
  tables: ViewTables;
  meshes?: NearMeshes;
  pixelRatio: number;
}

/** How three.js is drawing at the moment that it reaches a stand-in. */
export interface Pass extends Prepared {
  camera: Camera;
  /** None in a shadow pass. */
  scene: Scene | null;
  look: Look;
  standIn: Material;
  hasLights: boolean;
  hasShadows: boolean;
  antialiased: boolean;
  writesSrgb: boolean;
  targetSize: number[];
  sceneDepth?: Texture | null;
}

export interface Draw {
  /** Frees the materials of shaders that are gone. */
  sweep(world: World): void;
  /** Uploads what the game's shaders in these batches read. */
  prepare(drawing: Drawing, batches: Batches): void;
  batches(pass: Pass, batches: Batches): void;
  meshes(pass: Pass): void;
}

/** Adds to a batch's switches those that follow from the pass. Every variant lists the same names. */
function switchesIn(pass: Pass, own: Switches): Switches {
  const inColor = pass.look === 'color';
  const lit = own.LIT || own.MATERIAL || +(typeof pass.look === 'object');
  const takesLights = +(inColor && pass.hasLights) && lit;
  return {
    ...own,
    LIT: lit,
    RELIEF: takesLights,
    SOFT: +(inColor && !!pass.sceneDepth),
    FOG: +(inColor && !!pass.scene?.fog),
    POINT_LIGHTS: 0,
    SHADOWS: +pass.hasShadows && takesLights && own.MATERIAL,
    SCENE_LIGHTS: takesLights,
    SRGB_OUTPUT: +(inColor && pass.writesSrgb),
    ANTIALIASED: +(inColor && pass.antialiased),
  };
}

/**
 * The one place that calls three.js's `renderBufferDirect`, which is public but not in its manual. A mesh per batch
 * could not serve two eyes, a mirror and the lights, each with its own batches, in one render.
 */
export function createDraw(renderer: WebGLRenderer, uploads: Uploads, geometries: Geometries): Draw {
  const { gpu, pipelineOf, staticTable } = uploads;
  const variants = createCommands<Materials>(gpu);
  const meshInputs = createMeshInputs(() => pass.meshes as NearMeshes);
  /** What three.js takes to be the mesh. It stands at the eye, to which every corner is relative. */
  const atEye = new Mesh(geometries.run);
  const range = [0, 0, 0, 0];
  let pass: Pass;
  let last: Material | undefined;

  const shared: Readers = {
    ...sceneUniforms(gpu.regl, () => pass.drawing),
    ...quadUniforms(
      () => pass.drawing.view,
      () => pass.tables,
      staticTable,
    ),
    batch: () => range,
    antialiased: () => +(pass.look === 'color' && pass.antialiased),
    pixelRatio: () => pass.pixelRatio,
    sceneDepth: () => pass.sceneDepth,
    targetSize: () => pass.targetSize,
    threeProjection: () => pass.camera.projectionMatrix,
    workingFromSrgb,
  };

  function begin(given: Pass): void {
    pass = given;
    last = undefined;
    const { eye } = pass.drawing.view;
    atEye.matrixWorld.makeTranslation(eye[0], eye[1], eye[2]);
    atEye.modelViewMatrix.multiplyMatrices(pass.camera.matrixWorldInverse, atEye.matrixWorld);
    atEye.normalMatrix.getNormalMatrix(atEye.modelViewMatrix);
  }

  function materialsFor(source: Source, own: Switches, shader: number, readers: Readers): Materials {
    const switches = switchesIn(pass, own);
    return variants.get(pass.drawing, source, switches, shader, (program) =>
      createMaterials(source, switches, program, { ...shared, ...readers }),
    );
  }

  function pick(materials: Materials, batchKey: number): Material {
    last = materials.get(pass.look, batchKey, last);
    if (typeof pass.look === 'string') followStandIn(last, pass.standIn);
    return last;
  }

  function draw(geometry: BufferGeometry, material: Material, instances: number): void {
    Object.assign(geometry, { instanceCount: instances });
    renderer.renderBufferDirect(pass.camera, pass.scene as Scene, geometry, material, atEye, null as never);
    gpu.draws++;
  }

  return {
    sweep: (world) => variants.sweep({ world }),

    prepare(drawing, { fields, count }) {
      for (let nth = 0; nth < count; nth++) {
        const shader = shaderOf(fields[nth * BATCH + KEY]);
        if (shader) variants.prepare(drawing, shader);
      }
    },

    batches(given, { fields, count }) {
      begin(given);
      const chosen = new Map<number, Materials>();
      for (let nth = 0; nth < count; nth++) {
        const key = fields[nth * BATCH + KEY];
        if (!chosen.has(key)) {
          const pipeline = pipelineOf(sourceOf(key));
          const own = batchSwitches(pass.drawing, pipeline, key);
          chosen.set(key, materialsFor(pipeline, own, shaderOf(key), pipeline.uniforms));
        }
        const quads = countQuads(fields, nth);
        writeRange(range, fields, nth);
        geometries.run.setDrawRange(0, Math.min(quads, RUN) * 6);
        draw(geometries.run, pick(chosen.get(key) as Materials, key), Math.ceil(quads / RUN));
      }
    },

    meshes(given) {
      begin(given);
      for (const mesh of pass.meshes?.draws ?? []) {
        const own = { ...sceneSwitches(pass.drawing), ...MESH_SWITCHES };
        const materials = materialsFor(meshInputs.source, own, mesh.shader, meshInputs.readers);
        mesh.model.parts.forEach((part, nth) => {
          const material = pick(materials, SOLID);
          if (pass.look === 'color')
            Object.assign(material, { depthWrite: mesh.writesDepth, colorWrite: mesh.writesColor });
          const instances = meshInputs.choose(mesh, nth);
          draw(geometries.ofPart(part), material, instances);
        });
      }
    },
  };
}
