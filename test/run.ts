import { spawnSync } from 'node:child_process';
import { DRIVERS, findBestDriver } from './browser/chromium.ts';
import { installBrowsers } from './browser/install.ts';

installBrowsers({ firefox: false });
const driver = process.env.DRIVER || (await findBestDriver());
if (!Object.hasOwn(DRIVERS, driver))
  throw new RangeError(`DRIVER is ${driver}. Give one of ${Object.keys(DRIVERS).join(', ')}.`);

console.log(`Running the Node tests, and the pixel tests on ${driver} with WebGL2.`);
const args = ['run', '--project', 'unit', '--project', `${driver}-webgl2`, ...process.argv.slice(2)];
const { status } = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', ...args], {
  stdio: 'inherit',
});
process.exitCode = status ?? 1;
