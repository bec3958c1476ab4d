import { expect, test } from 'vitest';
import { prefixNames } from '../../../src/materials/prefix-names.ts';

test('global names get the prefix, and fields, locals, built-ins and line numbers stay', () => {
  const code = `precision highp float; /* two
lines */ #define SPEED 2.0
const highp float PI = 3.1e0, e0 = 1.0;
struct Wave { float color; };
Wave rand(vec2 seed) { float step = PI; return Wave(step * SPEED); }
void shade(inout Surface s) { s.color.r = color * rand(s. uv).color; if (_on > 0.0) discard; }`;
  expect(prefixNames('It', code, 'void shade(…)', ['color', 'uv', '_on']).split('\n').slice(2)).toEqual([
    'const highp float user_PI = 3.1e0, user_e0 = 1.0;',
    'struct user_Wave { float color; };',
    'user_Wave user_rand(vec2 seed) { float step = user_PI; return user_Wave(step * user_SPEED); }',
    'void user_shade(inout Surface s) { s.color.r = user_color * user_rand(s. uv).color; if (user_0_on > 0.0) isDiscarded = true; }',
  ]);
});
