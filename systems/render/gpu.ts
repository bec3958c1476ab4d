import type { Regl } from 'regl';

const FOR_DRAWING = ['ANGLE_instanced_arrays', 'OES_texture_float', 'OES_standard_derivatives'];

/** What regl must be made with. Only shadows need the last. */
export const EXTENSIONS = /* @__PURE__ */ FOR_DRAWING.concat('WEBGL_depth_texture');

export function checkExtensions(regl: Regl, needed = FOR_DRAWING): void {
  if (!regl?.hasExtension)
    throw new TypeError(
      'regl is not a regl. Give what createREGL returned, or with three.js the `regl` from joinThree.',
    );
  const missing = needed.filter((name) => !regl.hasExtension(name));
  if (missing.length > 0) {
    throw new Error(
      `This regl lacks ${missing.join(', ')}. Make it with createREGL({ extensions: EXTENSIONS }).`,
    );
  }
}

export interface Destroyable {
  destroy: () => void;
}

/** One RenderSystem's hold on a context. A restored context gets a new one. */
export interface Gpu {
  regl: Regl;
  /** Every regl object that was made, so that none is forgotten. */
  owned: Set<Destroyable>;
  /** How many shader variants have been made. */
  variants: number;
  /** Since the start of this call to RenderSystem. */
  draws: number;
  bytesUploaded: number;
}

export const createGpu = (regl: Regl): Gpu => ({
  regl,
  owned: new Set(),
  variants: 0,
  draws: 0,
  bytesUploaded: 0,
});

export function releaseAll(gpu: Gpu): void {
  for (const resource of gpu.owned) release(gpu, resource);
}

export function own<Resource extends Destroyable>(gpu: Gpu, resource: Resource): Resource {
  gpu.owned.add(resource);
  return resource;
}

export function release(gpu: Gpu, resource: Destroyable | undefined): void {
  if (resource && gpu.owned.delete(resource)) resource.destroy();
}
