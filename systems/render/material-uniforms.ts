import { getPixelRatio } from '../../components/resources/camera-inputs.ts';
import { type Gusts, gustsOf } from '../view/gusts.ts';
import type { Drawing } from './pipelines.ts';

/** What shaders/material reads. */
export function materialUniforms(current: () => Drawing): Record<string, () => unknown> {
  let known: { drawing: Drawing; gusts: Gusts } | undefined;
  function gusts(): Gusts {
    const drawing = current();
    if (known?.drawing !== drawing) known = { drawing, gusts: gustsOf(drawing.view) };
    return known.gusts;
  }
  return {
    windLean: () => gusts().windLean,
    windWaves: () => gusts().windWaves,
    windPhases: () => gusts().windPhases,
    windWeights: () => gusts().windWeights,
    pixelRatio: () => getPixelRatio(current().world, current().view.camera),
  };
}
