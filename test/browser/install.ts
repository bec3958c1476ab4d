import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findChromium, hasLlvmpipe } from './chromium.ts';

const run = (command: string) => execSync(command, { stdio: 'inherit' });
const canUseApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');

const missing = [
  ...(findChromium() ? [] : ['chromium', 'fonts-dejavu-core']),
  ...(hasLlvmpipe() ? [] : ['libegl1', 'libgles2', 'libegl-mesa0', 'libgl1-mesa-dri']),
];

if (canUseApt && missing.length > 0) {
  console.log(`The pixel tests need ${missing.join(', ')}. Installing them with apt.`);
  run(`apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${missing.join(' ')}`);
} else if (!findChromium()) {
  console.log("Found no Chrome or Chromium in CHROMIUM_PATH or on PATH. Downloading Playwright's.");
  run('npx playwright install chromium');
}

console.log(`Pixel tests run in ${findChromium()}.`);
if (!hasLlvmpipe()) console.log("Mesa's EGL is not installed, so they run on SwiftShader alone.");
