import { mat4 } from 'gl-matrix';

/** Gives one vertex's numbers, with quantised ones expanded. */
export type Read = (vertex: number) => number[];

export interface MorphTarget {
  read: Read;
  weight: number;
}

/** Targets that are not `relative` hold whole values rather than offsets. */
export function morphed(base: Read, targets: MorphTarget[], relative = true): Read {
  const active = targets.filter(({ weight }) => weight);
  if (active.length === 0) return base;
  return (vertex) => {
    const rest = base(vertex);
    return active.reduce((sum, { read, weight }) => {
      const target = read(vertex);
      return sum.map((value, nth) =>
        nth < target.length ? value + weight * (target[nth] - (relative ? 0 : rest[nth])) : value,
      );
    }, rest);
  };
}

/** Gives each vertex's matrix. `bones` take a vertex from the mesh at rest to its place in the model. */
export function skinned(bones: mat4[], influences: { joints: Read; weights: Read }[]) {
  return (vertex: number): mat4 => {
    const sum = new Float64Array(16);
    for (const { joints, weights } of influences) {
      const shares = weights(vertex);
      joints(vertex).forEach((joint, nth) => {
        if (shares[nth] > 0) mat4.multiplyScalarAndAdd(sum, sum, bones[joint], shares[nth]);
      });
    }
    // Exporters leave vertices that nobody painted without a weight.
    return sum[15] > 0 ? sum : bones[0];
  };
}
