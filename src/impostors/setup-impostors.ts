import type { World } from 'bitecs';
import { checkChoice, checkInteger, checkNumber, checkOptionNames } from '../../components/ecs/checks.ts';
import { getImpostorStore, type ImpostorStore } from '../../components/impostor.ts';
import { type DynamicSettings, getSpeciesTable } from '../../components/resources/species.ts';
import { joinTick } from '../../systems/impostors/join-tick.ts';

/**
 * Returns the world's Impostor store. The other calls set up what they need, so only a game that wants the store,
 * such as before loading a saved world, or other settings has to call it. It changes only what it is given.
 */
export function setupImpostors(
  world: World,
  options: Partial<DynamicSettings> = {},
): { Impostor: ImpostorStore } {
  checkOptionNames('setupImpostors', options, ['atlasSize', 'refreshBudget', 'refreshAngle']);
  checkChoice('atlasSize', options.atlasSize, [256, 512, 1024, 2048, 4096]);
  checkInteger('refreshBudget', options.refreshBudget, 0, 1024);
  checkNumber('refreshAngle', options.refreshAngle, 0.001, 1);
  const { settings, everDynamic } = getSpeciesTable(world);
  const {
    atlasSize = settings.atlasSize,
    refreshBudget = settings.refreshBudget,
    refreshAngle = settings.refreshAngle,
  } = options;
  if (everDynamic && atlasSize !== settings.atlasSize)
    throw new Error(`atlasSize is ${settings.atlasSize} already. Set it before the first dynamic species.`);
  Object.assign(settings, { atlasSize, refreshBudget, refreshAngle });
  joinTick(world);
  return { Impostor: getImpostorStore(world) };
}
