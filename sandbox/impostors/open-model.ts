import { type Model, measureModel } from 'bitecs-billboards/impostors';

export interface NamedModel {
  name: string;
  model: Model;
}

/** `loadGltf` tells a programmer about its `files` option, which a visitor can't use. */
function explain(message: string): string {
  const missing = /refers to (.+)\. Give/.exec(message)?.[1];
  return missing
    ? `It also needs ${missing}. Drop the whole folder, or choose all of its files together.`
    : message;
}

/** Reads the first model among a visitor's files, once: a File goes stale when it changes on disk. */
export async function openModel(files: File[]): Promise<NamedModel> {
  const file = files.find(({ name }) => /\.gl(b|tf)$/i.test(name));
  if (!file) throw new Error('There is no .glb or .gltf file in that. Export your model as glTF 2.0.');
  const { loadGltf } = await import('bitecs-billboards/gltf');
  try {
    const model = await loadGltf(file, { files });
    // Refuses now what could not be baked later.
    measureModel(model);
    return { name: file.name, model };
  } catch (cause) {
    const label = `${file.name}: `;
    throw new Error(label + explain((cause as Error).message.replace(label, '')), { cause });
  }
}
