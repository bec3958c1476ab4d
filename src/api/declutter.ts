import type { World } from 'bitecs';
import { createDeclutterStore, type DeclutterStore } from '../../components/declutter.ts';
import { checkNumber } from '../../components/ecs/checks.ts';
import { registerStore } from '../../components/ecs/store.ts';
import { getResource, getState } from '../../components/ecs/world-state.ts';
import { startDeclutter } from '../../systems/declutter/declutter.ts';
import { checkAddCall, type Entities, writeComponent } from './write-component.ts';

export interface DeclutterOptions {
  /** Where two overlap, the higher one shows, and of equals the nearer. Defaults to 0. */
  priority?: number;
  /** CSS pixels to keep clear on every side. Defaults to 0. */
  padding?: number;
}

interface DeclutterStores {
  Declutter: DeclutterStore;
}

function createDeclutterStores(world: World): DeclutterStores {
  const Declutter = registerStore(world, createDeclutterStore(getState(world).capacity));
  startDeclutter(world, Declutter);
  return { Declutter };
}

export const getDeclutterStores = (world: World): DeclutterStores =>
  getResource(world, createDeclutterStores);

/** Hides a billboard, and what is attached to it, while it would overlap a more important one that has this too. */
export function addDeclutter(world: World, entities: Entities, options: DeclutterOptions = {}): void {
  const ids = checkAddCall('addDeclutter', world, entities, options, ['priority', 'padding']);
  checkNumber('priority', options.priority);
  checkNumber('padding', options.padding, 0);
  writeComponent(world, ids, getDeclutterStores(world).Declutter, options);
}
