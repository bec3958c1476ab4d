import { addEntity, removeComponent, removeEntity } from 'bitecs';
import {
  addAttachment,
  addBillboard,
  addFade,
  createFadeSystem,
  Facing,
  getAttachmentStores,
  pick,
  touch,
} from 'bitecs-billboards';
import { describe, expect, test } from 'vitest';
import { createStage, expectColor, RED } from '../../support/stage.ts';

describe.each([
  { staticUnit: false, staticParts: false },
  { staticUnit: false, staticParts: true },
  { staticUnit: true, staticParts: true },
])('%j', ({ staticUnit, staticParts }) => {
  /** Only the last link of the chain is in view. */
  function createUnit() {
    const stage = createStage();
    const { world } = stage;
    const part = stage.spawn({
      size: 999,
      color: RED,
      opacity: 0.8,
      facing: Facing.View,
      static: staticParts,
    });
    const joint = addEntity(world, ...(staticParts ? [stage.Static] : []));
    const arm = stage.spawn({ opacity: 0.5, static: staticParts });
    const unit = stage.spawn({ z: 50, static: staticUnit });
    addAttachment(world, arm, { parent: unit });
    addAttachment(world, joint, { parent: arm });
    addAttachment(world, part, { parent: joint, offset: [0, 0, -150] });
    const expectRed = (red: number) => expectColor(stage.color(), [red, 0, 0]);
    expectRed(0.4);
    return { ...stage, unit, arm, joint, part, expectRed };
  }

  test('a part fades with its ancestors, and keeps its own opacity', () => {
    const { world, unit, arm, part, Billboard, expectRed } = createUnit();
    const FadeSystem = createFadeSystem(world, { delta: () => 0.5 });
    addFade(world, unit, { to: 0, pingPong: 1 });
    for (const red of [0.2, 0, 0.2, 0.4]) {
      FadeSystem(world);
      expectRed(red);
    }
    addBillboard(world, arm, { opacity: 1 });
    expectRed(0.8);
    expect(Billboard.opacity[part]).toBe(Math.fround(0.8));
  });

  test('a part is neither drawn nor picked while an ancestor is in no layer', () => {
    const { world, unit, part, Billboard, expectRed } = createUnit();
    for (const layers of [0, 2, 0, 1]) {
      Billboard.layers[unit] = layers;
      touch(world, unit);
      expectRed(layers ? 0.4 : 0);
      expect(pick(world, 2, 2)?.eid).toBe(layers ? part : undefined);
    }
    expect(Billboard.layers[part]).toBe(1);
  });

  test.each(['opts out', 'is detached', 'loses its parent'])('a link that %s shows again', (way) => {
    const { world, unit, arm, joint, expectRed } = createUnit();
    addBillboard(world, unit, { layers: 0 });
    expectRed(0);
    if (way === 'opts out') addAttachment(world, joint, { parent: arm, fadeWithParent: false });
    else if (way === 'is detached') removeComponent(world, joint, getAttachmentStores(world).Attachment);
    else removeEntity(world, arm);
    expectRed(0.8);
  });

  test("the next owner of a hidden part's id shows in full", () => {
    const { world, unit, part, spawn, expectRed } = createUnit();
    addBillboard(world, unit, { layers: 0 });
    expectRed(0);
    removeEntity(world, part);
    expect(spawn({ size: 9, color: RED })).toBe(part);
    expectRed(1);
  });
});
