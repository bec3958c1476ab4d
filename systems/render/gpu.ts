import type { Regl } from 'regl';

/** What regl must be made with. */
export const EXTENSIONS = ['ANGLE_instanced_arrays', 'OES_texture_float', 'OES_standard_derivatives'];

export function checkExtensions(regl: Regl): void {
  const missing = EXTENSIONS.filter((name) => !regl.hasExtension(name));
  if (missing.length > 0) {
    throw new Error(
      `This regl lacks ${missing.join(', ')}. Make it with createREGL({ extensions: EXTENSIONS }).`,
    );
  }
}

export interface Destroyable {
  destroy(): void;
}

/** One RenderSystem's hold on a context. A restored context gets a new one. */
export interface Gpu {
  regl: Regl;
  /** Every regl object that was made, so that none is forgotten. */
  owned: Set<Destroyable>;
  /** Since the start of this call to RenderSystem. */
  draws: number;
  bytesUploaded: number;
}

export const createGpu = (regl: Regl): Gpu => ({ regl, owned: new Set(), draws: 0, bytesUploaded: 0 });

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
