import type { TransformStore } from '../../components/transform.ts';
import { type Contest, NONE } from './contest.ts';

/**
 * Returns the step that teams up the entries that are attached to one point of one parent, with one priority, as a
 * name tag and its bars are. Those at other points, such as the towns on a globe, stay rivals.
 */
export function createTeamFinder(
  { x, y, z }: TransformStore,
  parent: Uint32Array,
): (contest: Contest) => void {
  /** A hash table of the teams. */
  let table = new Int32Array(0);

  return function findTeams({ count, ids, priorities, teams, teammates }) {
    const size = 4 << (31 - Math.clz32(count));
    if (table.length < size) table = new Int32Array(size);
    table.fill(NONE, 0, size);

    function belongs(entry: number, team: number): boolean {
      const eid = ids[entry];
      const other = ids[team];
      const isAtPoint = x[eid] === x[other] && y[eid] === y[other] && z[eid] === z[other];
      return isAtPoint && parent[eid] === parent[other] && priorities[entry] === priorities[team];
    }

    for (let entry = 0; entry < count; entry++) {
      const eid = ids[entry];
      teams[entry] = entry;
      teammates[entry] = NONE;
      if (parent[eid] === 0) continue;
      const mixed =
        parent[eid] + x[eid] * 7_368_787 + y[eid] * 5_800_079 + z[eid] * 4_256_233 + priorities[entry] * 1299;
      let place = Math.imul(mixed, 0x9e3779b1) >>> Math.clz32(size - 1);
      while (table[place] !== NONE && !belongs(entry, table[place])) place = (place + 1) % size;
      const team = table[place];
      if (team === NONE) {
        table[place] = entry;
        continue;
      }
      teams[entry] = team;
      teammates[entry] = teammates[team];
      teammates[team] = entry;
    }
  };
}
