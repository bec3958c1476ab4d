import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  LOD,
  type Material,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  type Scene,
  type Vector3,
  type WebGLRenderer,
} from 'three';
import type { Look } from './materials.ts';

export type StandIn = Mesh<BufferGeometry, Material>;

/** The moment at which three.js has come to a stand-in. */
export interface Turn {
  renderer: WebGLRenderer;
  scene: Scene | null;
  camera: Camera;
  look: Look;
}

export interface Hooks {
  /** Runs once per render, before three.js draws anything. */
  beforePasses: (camera: Camera) => BufferGeometry[];
  shadows: (turn: Turn) => void;
  solid: (turn: Turn) => void;
  blended: (turn: Turn, slice: number) => void;
  last: (turn: Turn) => void;
}

/** Empty meshes that hold the billboards' places in three.js's order of drawing. */
export interface StandIns {
  root: Object3D;
  solid: StandIn;
  blended: StandIn;
  /** Has each of these slices drawn as a transparent mesh at that point would be. The others are left out. */
  placeSlices(points: Map<number, Vector3>): void;
  setCastsShadows(casts: boolean): void;
  destroy(): void;
}

/** three.js calls an LOD's `update` as it lists what to draw, just before it comes to the children. */
function createCallback(update: (camera: Camera) => void): LOD {
  const callback = Object.assign(new LOD(), { update });
  callback.layers.enableAll();
  return callback;
}

export function createStandIns(hooks: Hooks): StandIns {
  // Exporters and colliders take every mesh to have positions. With this range, three.js makes no call to GL's draw.
  const empty = new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(0), 3));
  empty.setDrawRange(1, 0);
  const materials = [false, true].map((transparent) => new MeshBasicMaterial({ transparent, fog: false }));
  const unseen = new MeshBasicMaterial({ visible: false });

  function createMesh(name: string, material: Material, draw?: (turn: Turn) => void): StandIn {
    const mesh = Object.assign(new Mesh(empty, material), {
      name,
      frustumCulled: false,
      matrixWorldAutoUpdate: false,
    });
    mesh.layers.enableAll();
    mesh.onAfterRender = (renderer, scene, camera, _geometry, used) =>
      draw?.({ renderer, scene, camera, look: used === material ? 'color' : used });
    return mesh;
  }

  const solid = createMesh('solid billboards', materials[0], hooks.solid);
  const blended = createMesh('blended billboards', materials[1], (turn) => hooks.blended(turn, 0));
  const last = createMesh('billboards on top', materials[1], hooks.last);
  const caster = createMesh('billboard shadows', materials[0]);
  caster.onAfterShadow = (renderer, _scene, _camera, camera, _geometry, used) =>
    hooks.shadows({
      renderer,
      scene: null,
      camera,
      look: 'isMeshDistanceMaterial' in used ? 'point shadow' : 'shadow',
    });
  const slices = [blended];

  // three.js uploads the geometries that it finds as it makes its list. Nobody else should find ours, so they are
  // in the scene for just that long.
  const carriers: StandIn[] = [];
  const hold = createCallback(() => hold.add(...carriers, letGo));
  const letGo = createCallback(() => hold.clear());
  const root = createCallback((camera) => {
    const geometries = hooks.beforePasses(camera);
    carriers.length = geometries.length;
    geometries.forEach((geometry, nth) => {
      (carriers[nth] ??= createMesh('', unseen)).geometry = geometry;
    });
    last.renderOrder = blended.renderOrder + 1;
  });
  root.name = 'billboards';
  root.add(hold, solid, blended, last, caster);

  function placeSlices(points: Map<number, Vector3>): void {
    for (const mesh of blended.children) mesh.visible = false;
    for (const [slice, point] of points) {
      if (!slices[slice]) {
        slices[slice] = createMesh(blended.name, materials[1], (turn) => hooks.blended(turn, slice));
        blended.add(slices[slice]);
      }
      const mesh = slices[slice];
      mesh.matrixWorld.setPosition(point);
      if (mesh === blended) continue;
      Object.assign(mesh, { visible: true, renderOrder: blended.renderOrder });
      mesh.layers.mask = blended.layers.mask;
    }
  }

  return {
    root,
    solid,
    blended,
    placeSlices,
    setCastsShadows(casts) {
      caster.visible = caster.castShadow = casts;
    },
    destroy() {
      for (const object of [root, solid, blended]) object.removeFromParent();
      for (const resource of [empty, unseen, ...materials]) resource.dispose();
    },
  };
}
