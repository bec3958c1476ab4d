import { inject } from 'vitest';
import { isDriver, readRendererName } from './renderer.ts';

// Runs before the pixel tests, so that none passes on a driver other than the one that its project names.
const driver = inject('driver');
const name = readRendererName();
if (driver === 'firefox' ? !name : !isDriver(driver, name))
  throw new Error(`These tests are for ${String(driver)}, but WebGL is drawn by ${name || 'nothing'}.`);
