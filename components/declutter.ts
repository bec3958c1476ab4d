import { staggeredColumns } from './ecs/columns.ts';

export interface DeclutterStore {
  /** Where two overlap, the higher one shows. */
  priority: Float32Array;
  /** CSS pixels that the billboard keeps clear on every side. */
  padding: Float32Array;
}

export function createDeclutterStore(capacity: number): DeclutterStore {
  const column = staggeredColumns(capacity);
  return { priority: column(Float32Array), padding: column(Float32Array) };
}
