/** The two extensions share these numbers with each other and with WebGL2. */
const TIME_ELAPSED = 0x88bf;
const GPU_DISJOINT = 0x8fbb;
const QUERY_RESULT = 0x8866;
const QUERY_RESULT_AVAILABLE = 0x8867;
const PATIENCE_MS = 2000;

type Queries = Pick<
  WebGL2RenderingContext,
  'createQuery' | 'deleteQuery' | 'beginQuery' | 'endQuery' | 'getQueryParameter'
>;

export interface GpuTimer {
  begin(): void;
  end(): void;
  /** The milliseconds of each span since the last call. NaN where the GPU didn't answer, or its clock jumped. */
  collect(): Promise<number[]>;
}

function findQueries(gl: WebGLRenderingContext | WebGL2RenderingContext): Queries | null {
  if ('createQuery' in gl) return gl.getExtension('EXT_disjoint_timer_query_webgl2') && gl;
  const extension = gl.getExtension('EXT_disjoint_timer_query');
  return (
    extension && {
      createQuery: () => extension.createQueryEXT(),
      deleteQuery: (query) => extension.deleteQueryEXT(query),
      beginQuery: (target, query) => extension.beginQueryEXT(target, query),
      endQuery: (target) => extension.endQueryEXT(target),
      getQueryParameter: (query, name) => extension.getQueryObjectEXT(query, name),
    }
  );
}

/** Times spans of GL calls on the GPU's own clock. Many browsers don't offer that, and then there is no timer. */
export function createGpuTimer(gl: WebGLRenderingContext | WebGL2RenderingContext): GpuTimer | undefined {
  const queries = findQueries(gl);
  if (!queries) return undefined;
  const pending: WebGLQuery[] = [];
  const isAnswered = (query: WebGLQuery) => queries.getQueryParameter(query, QUERY_RESULT_AVAILABLE);
  // Reading the flag clears it, and it may start out set.
  gl.getParameter(GPU_DISJOINT);

  return {
    begin() {
      pending.push(queries.createQuery());
      queries.beginQuery(TIME_ELAPSED, pending.at(-1)!);
    },
    end: () => queries.endQuery(TIME_ELAPSED),
    async collect() {
      const spans = pending.splice(0);
      const deadline = performance.now() + PATIENCE_MS;
      // WebGL holds answers back until the page has returned to its event loop.
      do await new Promise((resolve) => setTimeout(resolve, 4));
      while (!spans.every(isAnswered) && performance.now() < deadline);
      const disjoint = gl.getParameter(GPU_DISJOINT);
      const times = spans.map((query) =>
        !disjoint && isAnswered(query) ? queries.getQueryParameter(query, QUERY_RESULT) / 1e6 : NaN,
      );
      for (const query of spans) queries.deleteQuery(query);
      return times;
    },
  };
}
