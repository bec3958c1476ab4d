import type { EntityId, World } from 'bitecs';
import type { DeclutterStore } from '../../components/declutter.ts';
import { getEntityFlags, markChanged } from '../../components/ecs/entity-flags.ts';
import { isMember } from '../../components/ecs/id-set.ts';
import { trackMembers, trackQuery } from '../../components/ecs/tracked-query.ts';
import { getState } from '../../components/ecs/world-state.ts';
import { getPixelRatio } from '../../components/resources/camera-inputs.ts';
import { getStores } from '../../components/stores.ts';
import { getAttachments } from '../attachment/attachments.ts';
import { addFeature } from '../billboard/features.ts';
import { keepQuads } from '../view/quads.ts';
import { OPACITY, RECORD } from '../view/record.ts';
import type { View } from '../view/view.ts';
import { measureBox, padBox } from './boxes.ts';
import { createContest, decide, HIDDEN, NONE } from './contest.ts';
import { createGrid } from './grid.ts';
import { createTeamFinder } from './teams.ts';

/** Against flicker: a billboard that shows counts as this much nearer, and a hidden one needs this many CSS pixels more. */
const HEAD_START = 0.02;
const COMEBACK_GAP = 2;
/** Boxes that only touch, but for rounding, don't overlap. In device pixels. */
const ROUNDING = 0.01;

/** Takes the billboards that lose their place on the screen out of each view, once the view is filled. */
export function startDeclutter(world: World, Declutter: DeclutterStore): void {
  const { priority, padding } = Declutter;
  const { capacity } = getState(world);
  const members = trackMembers(world, Declutter);
  const entityFlags = getEntityFlags(world);
  const { flags } = entityFlags;
  const attachments = getAttachments(world);
  const findTeams = createTeamFinder(getStores(world).Transform, attachments.stores.Attachment.parent);
  const grid = createGrid();
  let contest = createContest(0);
  let kept = new Int32Array(0);
  /** By entity: the nearest ancestor that has the component, and its own entry in the last contest that it was in. */
  const ancestors = new Uint32Array(capacity);
  const entries = new Int32Array(capacity);
  /** By view and entity: the tick after its last contest, negative if it lost. */
  const histories = new WeakMap<View, Int32Array>();

  const isSound = (eid: EntityId): boolean =>
    padding[eid] >= 0 && Math.abs(priority[eid]) + padding[eid] < Infinity;

  /** The team whose verdict holds for the entity: its own, or else an ancestor's. */
  function teamOver(first: EntityId): number {
    for (let eid = first; eid !== 0; eid = ancestors[eid]) {
      const entry = entries[eid];
      if (entry < contest.count && contest.ids[entry] === eid) return contest.teams[entry];
    }
    return NONE;
  }

  function gatherEntries(view: View, history: Int32Array): void {
    const { ids, records, sortKeys, count } = view.quads;
    const most = Math.min(count, members.count);
    if (contest.ids.length < most) contest = createContest(Math.ceil(most * 1.25));
    const { boxes, priorities, distances, gaps } = contest;
    const ratio = getPixelRatio(world, view.camera);
    const wholeScreen = view.viewport.width + view.viewport.height;
    let entry = 0;
    for (let quad = 0; quad < count; quad++) {
      const eid = ids[quad];
      if (!isMember(members, eid) || !isSound(eid) || !(records[quad * RECORD + OPACITY] > 0)) continue;
      if (!measureBox(boxes, entry, view, quad)) continue;
      padBox(boxes, entry, Math.min(padding[eid] * ratio, wholeScreen));
      const before = history[eid];
      contest.ids[entry] = eid;
      priorities[entry] = priority[eid];
      distances[entry] =
        sortKeys[quad] - (before === view.tick ? (Math.abs(sortKeys[quad]) + 1e-3) * HEAD_START : 0);
      gaps[entry] = (before === -view.tick ? COMEBACK_GAP * ratio : 0) - ROUNDING;
      entries[eid] = entry++;
    }
    contest.count = entry;
  }

  function holdContest(view: View, history: Int32Array): void {
    const { count, ids, teams, parents, verdicts } = contest;
    findTeams(contest);
    for (let entry = 0; entry < count; entry++) parents[entry] = teamOver(ancestors[ids[entry]]);
    grid.reset(contest, view.viewport);
    decide(contest, grid);
    for (let entry = 0; entry < count; entry++)
      history[ids[entry]] = (view.tick + 1) * (verdicts[teams[entry]] === HIDDEN ? -1 : 1);
  }

  function dropLosers(view: View): void {
    const { ids, count } = view.quads;
    if (kept.length < count) kept = new Int32Array(ids.length);
    let shown = 0;
    for (let quad = 0; quad < count; quad++) {
      const eid = ids[quad];
      const team = flags[eid] & flag ? teamOver(eid) : NONE;
      if (isMember(members, eid) && !isSound(eid)) view.skipped++;
      else if (team !== NONE && contest.verdicts[team] === HIDDEN) view.culled++;
      else kept[shown++] = quad;
    }
    view.visible -= count - shown;
    if (shown < count) keepQuads(view.quads, kept, shown);
  }

  const flag = addFeature(world, {
    name: 'declutter',
    dependsOnView: true,
    afterTick(views, shadowViews) {
      if (members.count === 0) return;
      for (const view of views) {
        const history = histories.get(view) ?? new Int32Array(capacity);
        histories.set(view, history);
        gatherEntries(view, history);
        if (contest.count > 0) holdContest(view, history);
        dropLosers(view);
        for (const light of shadowViews) if (light.shadowsFor === view) dropLosers(light);
      }
    },
  });

  /** Descendants get the feature's flag too, so that Static ones can be taken out of a view one by one. */
  function refresh(eid: EntityId): void {
    flags[eid] = isMember(members, eid) || ancestors[eid] !== 0 ? flags[eid] | flag : flags[eid] & ~flag;
    markChanged(entityFlags, eid);
  }

  const { onAdd, onRemove } = trackQuery(world, Declutter);
  onAdd.push(refresh);
  onRemove.push(refresh);
  attachments.onInherit.push((child, parent) => {
    const ancestor = isMember(members, parent) ? parent : ancestors[parent];
    if (ancestors[child] === ancestor) return;
    ancestors[child] = ancestor;
    refresh(child);
  });
}
