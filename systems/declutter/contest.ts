import { createSorter, type Sorter, sortBackToFront } from '../queue/sort.ts';
import { BOX } from './boxes.ts';
import type { Grid } from './grid.ts';

export const UNDECIDED = 0;
export const SHOWN = 1;
export const HIDDEN = 2;
export const NONE = -1;

/** The billboards that want room on one screen, by entry. Entries that show and hide as one are a team. */
export interface Contest {
  count: number;
  ids: Int32Array;
  boxes: Float32Array;
  priorities: Float32Array;
  distances: Float32Array;
  /** How much room an entry needs beyond its box. */
  gaps: Float32Array;
  /** The first entry of each entry's team, which stands for it, and the next one. */
  teams: Int32Array;
  teammates: Int32Array;
  /** By team: the team of the nearest ancestor that is in the contest. */
  parents: Int32Array;
  verdicts: Uint8Array;
  order: Int32Array;
  sorter: Sorter;
}

export function createContest(size: number): Contest {
  const [ids, teams, teammates, parents, order] = Array.from({ length: 5 }, () => new Int32Array(size));
  const [priorities, distances, gaps] = Array.from({ length: 3 }, () => new Float32Array(size));
  const boxes = new Float32Array(size * BOX);
  const verdicts = new Uint8Array(size);
  const sorter = { ...createSorter(size), idOf: (entry: number) => ids[entry] };
  return {
    count: 0,
    ids,
    boxes,
    priorities,
    distances,
    gaps,
    teams,
    teammates,
    parents,
    verdicts,
    order,
    sorter,
  };
}

/** Lists the teams from the most important to the least. */
function rankTeams({ count, teams, priorities, distances, order, sorter }: Contest): Int32Array {
  let length = 0;
  for (let entry = 0; entry < count; entry++) if (teams[entry] === entry) order[length++] = entry;
  sorter.keys.set(priorities.subarray(0, count));
  sortBackToFront(order, 0, length, sorter);
  for (let entry = 0; entry < count; entry++) sorter.keys[entry] = -distances[entry];
  for (let first = 0, end = 1; first < length; first = end++) {
    while (end < length && priorities[order[end]] === priorities[order[first]]) end++;
    sortBackToFront(order, first, end, sorter);
  }
  return order.subarray(0, length);
}

/** Gives each team room in its turn if there is any, and writes the teams' verdicts. */
export function decide(contest: Contest, grid: Grid): void {
  const { teams, teammates, parents, verdicts } = contest;
  /** By team: the children whose turn came before its own. */
  const waiting = new Map<number, number[]>();
  let current = NONE;

  /** A billboard never gives way to what it is attached to. */
  function isInTheWay(entry: number): boolean {
    for (let team = parents[current]; team !== NONE; team = parents[team])
      if (team === teams[entry]) return false;
    return true;
  }

  function judge(team: number): void {
    current = team;
    verdicts[team] = HIDDEN;
    if (parents[team] !== NONE && verdicts[parents[team]] === HIDDEN) return;
    for (let entry = team; entry !== NONE; entry = teammates[entry])
      if (grid.isBlocked(entry, isInTheWay)) return;
    for (let entry = team; entry !== NONE; entry = teammates[entry]) grid.add(entry);
    verdicts[team] = SHOWN;
  }

  verdicts.fill(UNDECIDED, 0, contest.count);
  const ranked = rankTeams(contest);
  for (let rank = 0; rank < ranked.length; rank++) {
    const team = ranked[rank];
    const parent = parents[team];
    if (parent !== NONE && verdicts[parent] === UNDECIDED) {
      (waiting.get(parent) ?? waiting.set(parent, []).get(parent))?.push(team);
      continue;
    }
    judge(team);
    const ready = waiting.size > 0 && waiting.get(team);
    if (!ready) continue;
    // The list grows as it is walked.
    for (const child of ready) {
      judge(child);
      for (const grandchild of waiting.get(child) ?? []) ready.push(grandchild);
    }
  }
}
