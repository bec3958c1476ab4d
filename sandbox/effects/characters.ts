import { addEntity, type EntityId, removeEntity } from 'bitecs';
import {
  addAttachment,
  addBillboard,
  addDeclutter,
  addDirectional,
  addFlipbook,
  addLabel,
  addMarker,
  addMaterial,
  addVisibleRange,
  type BillboardOptions,
  type ClipId,
  Facing,
  getDirectionalStores,
} from 'bitecs-billboards';
import { ramp } from '../art/canvas.ts';
import { clamp, TURN } from '../art/numbers.ts';
import { PUPPET_QUAD } from '../art/puppet.ts';
import { SOLID } from '../scenery/materials.ts';
import { Layer } from '../stage/layers.ts';
import type { Stage } from '../stage/stage.ts';

/** A walking sprite with a name tag and a health bar. */
export interface Character {
  name: string;
  /** From 0 to 1. */
  health: number;
  body: EntityId;
  tag: EntityId;
  bar: EntityId;
  fill: EntityId;
}

export interface Cast {
  /** In the order of their coming. */
  characters: Set<Character>;
  /** The character that an entity is a part of. */
  ownerOf: (eid: EntityId | undefined) => Character | undefined;
  add: (name: string, clip: ClipId, position: number[], heading: number) => Character;
  remove: (character: Character) => void;
  setHealth: (character: Character, health: number) => void;
  /** Outlines it, and shows its tag and bar at any distance and before all others. Or takes that back. */
  singleOut: (character: Character, isOn: boolean) => void;
  /** Turns it by at most `turn` radians toward a spot, and takes a step forward. */
  steer: (character: Character, x: number, z: number, turn: number, step: number) => void;
}

/** CSS pixels. */
const BAR_WIDTH = 40;
/** Metres from the feet, up the screen. */
const OVER_HEAD = [0, 1.9];
const GOLD = [1, 0.8, 0.3];

/** Tags and bars show out to `tagRange` metres. */
export function createCast({ world, stores }: Stage, tagRange: number): Cast {
  const { Transform } = stores;
  const { Directional } = getDirectionalStores(world);
  const characters = new Set<Character>();
  const owners = new Map<EntityId | undefined, Character>();
  const partsOf = ({ body, tag, bar, fill }: Character): EntityId[] => [body, tag, bar, fill];

  function overHead(parent: EntityId, pixelOffset: number[], look: BillboardOptions): EntityId {
    const eid = addEntity(world);
    addBillboard(world, eid, look);
    addAttachment(world, eid, { parent, removeWithParent: true });
    addMarker(world, eid, { inPixels: true, snap: true, offset: OVER_HEAD, pixelOffset, depthOffset: 0.5 });
    addVisibleRange(world, eid, { far: tagRange, fade: 1.5 });
    addDeclutter(world, eid, { padding: 1 });
    return eid;
  }

  function setHealth(character: Character, health: number): void {
    character.health = clamp(health);
    const color = ramp([0xe8402c, 0xf0b030, 0x6cd450], health);
    addBillboard(world, character.fill, { scale: [character.health, 1, 1], color });
  }

  function singleOut({ body, tag, bar, fill }: Character, isOn: boolean): void {
    addMaterial(world, body, { outline: isOn ? { color: GOLD, pixels: 3 } : null });
    addBillboard(world, tag, { color: isOn ? GOLD : [1, 1, 1] });
    addVisibleRange(world, [tag, bar, fill], { far: isOn ? Infinity : tagRange });
    addMarker(world, [tag, bar, fill], { onTop: isOn });
    addDeclutter(world, [tag, bar, fill], { priority: +isOn });
  }

  function add(name: string, clip: ClipId, position: number[], heading: number): Character {
    const body = addEntity(world);
    addBillboard(world, body, {
      ...PUPPET_QUAD,
      position,
      // Upright on the screen, so that it doesn't lie on its side when seen from above.
      facing: Facing.View,
      layers: Layer.bodies,
    });
    addFlipbook(world, body, { clip, offset: heading });
    addDirectional(world, body, { heading });
    addMaterial(world, body, SOLID);

    const tag = overHead(body, [0, 5], { pivot: [0.5, 0], layers: Layer.tags });
    addLabel(world, tag, { text: name, font: '600 13px sans-serif', outline: '#1c1820' });
    const bar = overHead(body, [0, 0], {
      size: [BAR_WIDTH + 2, 6],
      color: [0.1, 0.09, 0.12],
      layers: Layer.bars,
    });
    const fill = overHead(body, [-BAR_WIDTH / 2, 0], {
      size: [BAR_WIDTH, 4],
      pivot: [0, 0.5],
      sortBias: 0.01,
      layers: Layer.bars,
    });

    const character = { name, health: 1, body, tag, bar, fill };
    characters.add(character);
    for (const part of partsOf(character)) owners.set(part, character);
    setHealth(character, 1);
    return character;
  }

  function remove(character: Character): void {
    characters.delete(character);
    for (const part of partsOf(character)) owners.delete(part);
    removeEntity(world, character.body);
  }

  function steer({ body }: Character, x: number, z: number, turn: number, step: number): void {
    const off = Math.atan2(x - Transform.x[body], z - Transform.z[body]) - Directional.heading[body];
    const heading = (Directional.heading[body] += clamp(off - TURN * Math.round(off / TURN), -turn, turn));
    Transform.x[body] += Math.sin(heading) * step;
    Transform.z[body] += Math.cos(heading) * step;
  }

  return { characters, ownerOf: (eid) => owners.get(eid), add, remove, setHealth, singleOut, steer };
}
