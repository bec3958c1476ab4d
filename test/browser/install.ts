import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findChromium, hasLlvmpipe } from './chromium.ts';
import { findOnPath } from './find-program.ts';
import { findFirefox } from './firefox.ts';

const run = (command: string) => execSync(command, { stdio: 'inherit' });
const canUseApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');
const unless = (found: unknown, ...packages: string[]) => (found ? [] : packages);

/** Installs the browsers that are missing, as far as this machine allows. */
export function installBrowsers({ firefox }: { firefox: boolean }) {
  const missing = [
    ...unless(findChromium(), 'chromium', 'fonts-dejavu-core'),
    ...unless(hasLlvmpipe(), 'libegl1', 'libgles2', 'libegl-mesa0', 'libgl1-mesa-dri'),
    ...unless(!firefox || findFirefox(), 'firefox-esr', 'libgl1', 'libpci3'),
    ...unless(!firefox || (findOnPath(['xvfb-run']) && findOnPath(['xauth'])), 'xvfb', 'xauth'),
  ];
  if (canUseApt && missing.length > 0) {
    console.log(`The pixel tests need ${missing.join(', ')}. Installing them with apt.`);
    run(`apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${missing.join(' ')}`);
  } else if (!findChromium()) {
    console.log("Found no Chrome or Chromium in CHROMIUM_PATH or on PATH. Downloading Playwright's.");
    run('npx playwright install chromium');
  }
}

if (import.meta.main) installBrowsers({ firefox: true });
