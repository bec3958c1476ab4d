import { getAllEntities, getEntityComponents, type World } from 'bitecs';
import { getFadeStores, getStores } from 'bitecs-billboards';

export const rowOf = (store: object, eid: number) =>
  Object.fromEntries(Object.entries(store).map(([name, column]) => [name, column[eid] as number]));

/** Every entity with its components, and every number in the core's stores. */
export function snapshot(world: World) {
  const stores = Object.entries({ ...getStores(world), ...getFadeStores(world) });
  const componentsOf = (eid: number) =>
    stores.filter(([, store]) => getEntityComponents(world, eid).includes(store)).map(([name]) => name);
  return {
    entities: Object.fromEntries(getAllEntities(world).map((eid) => [eid, componentsOf(eid)])),
    columns: stores.map(([, store]) => Object.values(store).map((column) => column.join())),
  };
}
