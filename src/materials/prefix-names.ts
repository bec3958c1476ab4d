/**
 * A game's GLSL shares one program with ours and three.js's, and GLSL has no namespaces. So that it may call things
 * `tint`, `rand` or `PI`, each global name that it declares gets a prefix. Every line keeps its number.
 */

import { USER_PREFIX } from '../../components/resources/shaders.ts';

/** GLSL reserves names with two underscores in a row. */
export const prefixed = (name: string): string => USER_PREFIX + name.replace(/^_/, '0_');

const withoutComments = (code: string): string =>
  code.replace(/\/\/.*|\/\*[^]*?\*\//g, (comment) => comment.replace(/.+/g, ' '));

function globalNames(code: string): string[] {
  let depth = 0;
  let outside = '';
  for (const character of code.replace(/^[ \t]*#.*|\bprecision\b[^;]*/gm, '')) {
    if (depth === 0) outside += character;
    depth += +'({'.includes(character) - +')}'.includes(character);
  }
  const declared = outside.matchAll(/(?:\w\s+|,\s*)([a-z_]\w*)\s*(?=[(=;,{[])/gi);
  return [...declared, ...code.matchAll(/#\s*define\s+(\w+)/g)].map(([, name]) => name);
}

/** `option` names the text in errors, and `signature` is the function that it must define. */
export function prefixNames(option: string, text: string, signature: string, uniformNames: string[]): string {
  const code = withoutComments(text.replace(/\r\n?/g, '\n'));
  const [, entry] = signature.split(/[ (]/);
  if (!new RegExp(`\\b${entry}\\s*\\(`).test(code))
    throw new TypeError(`${option} has no ${entry}. Define ${signature}.`);
  const [declaration] = code.match(/\b(uniform|attribute|varying)\b/) ?? [];
  if (declaration) {
    throw new TypeError(
      `${option} has the word "${declaration}". Give values in uniforms or params, which are declared for you.`,
    );
  }
  const names = new Set([entry, ...uniformNames, ...globalNames(code)]);
  // What follows a dot is a field, and so is what a struct declares. Neither is a global.
  return code.replace(/\w+\s*[;,[](?<=\bstruct\s+\w+\s*\{[^}]*)|(\.\s*)?\b[a-z_]\w*/gi, (word) => {
    if (word === 'discard') return 'isDiscarded = true';
    if (word === 'gl_FragCoord') return 'exactFragCoord()';
    return names.has(word) ? prefixed(word) : word;
  });
}
