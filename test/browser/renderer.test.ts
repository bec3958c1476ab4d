import { expect, test } from 'vitest';
import { isDriver } from './renderer.ts';

test.for([
  [
    'ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero) (0x0000C0DE)), SwiftShader driver)',
    ['swiftshader'],
  ],
  ['ANGLE (Mesa, llvmpipe (LLVM 15.0.6 256 bits), OpenGL ES 3.2)', ['llvmpipe']],
  ['ANGLE (Microsoft, Microsoft Basic Render Driver Direct3D11 vs_5_0 ps_5_0, D3D11)', []],
  ['ANGLE (Apple, ANGLE Metal Renderer: Apple M2, Unspecified Version)', ['gpu']],
  ['', []],
] as const)('"%s" counts as %j', ([name, drivers]) => {
  expect(['swiftshader', 'llvmpipe', 'gpu'].filter((driver) => isDriver(driver, name))).toEqual(drivers);
});
