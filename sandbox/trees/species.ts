import { addSpecies, bakeModel, type SpeciesId } from 'bitecs-billboards/impostors';
import { growTree, TREE_NAMES } from '../art/tree-models.ts';
import type { Job } from '../stage/jobs.ts';
import type { Stage } from '../stage/stage.ts';

/** Grows and bakes the kinds of tree that `species` lacks, so that an aborted job's work isn't lost. */
export async function bakeTrees(stage: Stage, species: SpeciesId[], job: Job): Promise<void> {
  // Without a GPU, every view of a bake takes a noticeable time.
  const layout = stage.fine ? {} : { grid: 6, size: 512 };
  for (let kind = species.length; kind < TREE_NAMES.length; kind++) {
    const onProgress = (share: number): void => job.show('Baking trees', (kind + share) / TREE_NAMES.length);
    onProgress(0);
    const model = await growTree(TREE_NAMES[kind]);
    const bake = await bakeModel(stage.regl, model, { ...layout, onProgress, signal: job.signal });
    species.push(addSpecies(stage.world, { key: TREE_NAMES[kind], bake, model }));
  }
}
