import { globSync, readFileSync } from 'node:fs';
import { ShaderChunk } from 'three';
import { expect, test } from 'vitest';
import { SURFACE_SWITCHES, surfaceText } from '../../../systems/render/surface-text.ts';

const matches = (text: string, pattern: RegExp) =>
  Array.from(text.matchAll(pattern), ([, names]) => names.split(/, ?/)).flat();

const macrosOf = (text: string) => matches(text, /#define (\w+)/g);
const globalsOf = (text: string) => [
  ...matches(text, /\b(?:uniform|varying|attribute) (?:\w+p )?\w+ (\w+(?:, ?\w+)*)/g),
  ...matches(text, /\bstruct (\w+)/g),
  ...matches(text, /^\s*\w+ (\w+)\([^;)]*\) ?\{/gm),
];

test("the surface's GLSL can share a program with three.js's own", () => {
  const sources = globSync('shaders/{image,impostors/{baked,dynamic,mesh,model,part}}.{vert,frag}.glsl');
  const { vert, frag } = surfaceText({ vert: '', frag: '' });
  const ours = [vert, frag, ...sources.map((file) => readFileSync(file, 'utf8'))]
    .join('\n')
    .replace(/\/\/.*/g, '');
  const prefix = readFileSync('node_modules/three/src/renderers/webgl/WebGLProgram.js', 'utf8');
  const theirs = [prefix, ...Object.values(ShaderChunk)].join('\n');

  const taken = new Set([...globalsOf(theirs), ...macrosOf(theirs)]);
  expect(taken).toContain('isOrthographic');
  const ourNames = [...globalsOf(ours), ...macrosOf(ours), ...Object.keys(SURFACE_SWITCHES)];
  expect(ourNames).toContain('makeSurface');
  expect(ourNames.filter((name) => taken.has(name) && name !== 'if')).toEqual([]);
  // A macro also replaces fields and local variables.
  const words = new Set(ours.match(/\w+/g));
  const shared = ['attribute', 'varying', 'texture2D', 'texture2DLodEXT'];
  expect(macrosOf(theirs).filter((name) => words.has(name) && !shared.includes(name))).toEqual([]);
});
