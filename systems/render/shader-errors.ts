import { type Shader, USER_PREFIX } from '../../components/resources/shaders.ts';
import { startLinking } from './start-linking.ts';
import { type Source, USER_CODE_MARK } from './surface-text.ts';

/** Rewrites a compiler's log with the game's own line numbers and names. */
export function explainLog(
  { key, ...code }: Shader,
  stage: 'vertex' | 'fragment',
  text: string,
  log: string,
): string {
  const linesAbove = text.split('\n').indexOf(USER_CODE_MARK) + 1;
  const lines = (code[stage] ?? '').trimEnd().split('\n');
  const errors = Array.from(log.matchAll(/^ERROR: \d+:(\d+): (.*)/gm), ([, number, message]) => {
    // A brace that is left open is found only in our code below.
    const line = Math.max(Math.min(+number - linesAbove, lines.length), 1);
    return `line ${line}: ${message}\n  ${lines[line - 1].trim()}`;
  });
  // The first error is the cause, and the rest mostly follow from it.
  const cause = (errors[0] ?? log).replaceAll(USER_PREFIX, '');
  return `The ${stage} code of shader "${key}" doesn't compile, so its billboards are drawn without it.\n${cause}`;
}

/** Says what is wrong with a program that holds a game's shader. regl would throw in mid-frame, and list our lines. */
export function findShaderError(gl: WebGLRenderingContext, shader: Shader, text: Source): string | undefined {
  const { program, stages, destroy } = startLinking(gl, text);
  let error: string | undefined;
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const failed = stages.find(({ handle }) => !gl.getShaderParameter(handle, gl.COMPILE_STATUS));
    error = failed
      ? explainLog(shader, failed.name, failed.text, gl.getShaderInfoLog(failed.handle) ?? '')
      : `Shader "${shader.key}" doesn't link, so its billboards are drawn without it.\n${gl.getProgramInfoLog(program)}`;
  }
  destroy();
  return error;
}
