import { staggeredColumns, textColumn } from './ecs/columns.ts';

/** Lengths are CSS pixels; fonts and colours are CSS too, and an empty colour draws nothing. */
export interface LabelStore {
  text: string[];
  font: string[];
  color: string[];
  outline: string[];
  outlineWidth: Float32Array;
  background: string[];
  padding: Float32Array;
  /** 'left', 'center' or 'right' */
  align: string[];
  /** In units of the font's own line spacing. */
  lineHeight: Float32Array;
  /** Lines wrap at this width. May be Infinity. */
  maxWidth: Float32Array;
  /** Texels per device pixel, for labels that get enlarged. */
  resolution: Float32Array;
  /** What one pixel of the text adds to the billboard's width and height. */
  unitsPerPixel: Float32Array;
}

/** One label's row of the store. */
export type LabelValues = { [Name in keyof LabelStore]: LabelStore[Name][number] };

export function createLabelStore(capacity: number): LabelStore {
  const column = staggeredColumns(capacity);
  return {
    text: textColumn(''),
    font: textColumn('16px sans-serif'),
    color: textColumn('#fff'),
    outline: textColumn(''),
    outlineWidth: column(Float32Array, 2),
    background: textColumn(''),
    padding: column(Float32Array),
    align: textColumn('center'),
    lineHeight: column(Float32Array, 1),
    maxWidth: column(Float32Array, Infinity),
    resolution: column(Float32Array, 1),
    unitsPerPixel: column(Float32Array, 1),
  };
}

export const readLabel = (Label: LabelStore, eid: number): LabelValues =>
  Object.fromEntries(Object.entries(Label).map(([name, column]) => [name, column[eid]])) as LabelValues;
