interface Profile {
  nodes: { id: number; callFrame: { functionName: string; url: string }; children?: number[] }[];
  samples?: number[];
  timeDeltas?: number[];
}

const LINES = 25;

/** Self time per function, for what ran inside a contender's frame and for garbage collection. */
export function summariseProfile({ nodes, samples = [], timeDeltas = [] }: Profile, frames: number) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const labels = new Map<number, string>();

  function visit(id: number, timed: boolean) {
    const { callFrame, children = [] } = byId.get(id)!;
    const { functionName, url } = callFrame;
    const inside = timed || url.includes('/contenders/') || functionName === '(garbage collector)';
    const file = url.split('?')[0].split('/').slice(-2).join('/');
    if (inside) labels.set(id, `${functionName || '(anonymous)'}  ${file}`);
    for (const child of children) visit(child, inside);
  }
  visit(nodes[0].id, false);

  const selfTimes = new Map<string, number>();
  samples.forEach((id, index) => {
    const label = labels.get(id);
    if (label) selfTimes.set(label, (selfTimes.get(label) ?? 0) + timeDeltas[index] / 1000 / frames);
  });
  const total = [...selfTimes.values()].reduce((sum, time) => sum + time, 0);
  return [...selfTimes]
    .sort((a, b) => b[1] - a[1])
    .slice(0, LINES)
    .map(
      ([label, time]) =>
        `${time.toFixed(3).padStart(10)} ms ${((100 * time) / total).toFixed(1).padStart(5)}%  ${label}`,
    )
    .join('\n');
}
