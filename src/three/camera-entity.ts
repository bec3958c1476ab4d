import { addComponents, type EntityId, type World } from 'bitecs';
import { mat4, quat } from 'gl-matrix';
import type { Object3D } from 'three';
import { removeEntities } from '../../components/ecs/remove-entities.ts';
import { getState } from '../../components/ecs/world-state.ts';
import { getCameraInputs } from '../../components/resources/camera-inputs.ts';
import { getStores } from '../../components/stores.ts';
import { writeTransform } from '../../components/transform.ts';
import { getViews } from '../../systems/view/view.ts';
import { addEntities } from '../api/add-entities.ts';
import { addCamera } from '../api/camera.ts';
import type { Sight } from './sights.ts';

/** One entity stands for all of three.js's cameras in turn, so that `pick` need not be told which. */
export interface CameraEntity {
  eid: EntityId;
  /** Makes the sight's lens and view the entity's. */
  become(sight: Sight): void;
  face(object: Pick<Object3D, 'matrixWorld'> | null | undefined): void;
  keepLabelsSharp(ratios: { ofCanvas: number; ofTarget: number }): void;
  destroy(): void;
}

export function createCameraEntity(world: World): CameraEntity {
  const { Camera, Transform } = getStores(world);
  const [eid, head] = addEntities(world, 2);
  addCamera(world, eid, { viewport: { width: 0, height: 0 } });
  addComponents(world, head, getState(world).positionComponent, Transform);
  // Labels follow the highest ratio among the cameras' inputs. Held there, passes at other sizes don't redraw them.
  const sharpest = { pixelRatio: 0, ofCanvas: 0 };
  const inputs = getCameraInputs(world).set(head, sharpest);

  return {
    eid,
    become({ lens, view }) {
      inputs.set(eid, lens.inputs);
      Camera.layers[eid] = lens.layers;
      getViews(world).set(eid, view);
    },
    face(object) {
      Camera.faceToward[eid] = object ? head : 0;
      if (!object) return;
      const [rotation, position] = [quat.create(), [0, 0, 0]];
      mat4.decompose(rotation, position, [], object.matrixWorld.elements);
      writeTransform(Transform, head, { position, rotation });
    },
    keepLabelsSharp({ ofCanvas, ofTarget }) {
      sharpest.pixelRatio = Math.max(ofTarget, ofCanvas === sharpest.ofCanvas ? sharpest.pixelRatio : 0);
      sharpest.ofCanvas = ofCanvas;
    },
    destroy() {
      if (getState(world).isCurrent()) removeEntities(world, [eid, head]);
      inputs.delete(head);
    },
  };
}
