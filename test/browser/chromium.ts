import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];

/** Two independent software implementations of GL. */
export const DRIVERS = {
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  llvmpipe: ['--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu'],
};

const OFFLINE = ['--disable-quic', '--disable-background-networking', '--disable-component-update'];

export function findChromium() {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen) {
    if (!existsSync(chosen)) throw new Error(`CHROMIUM_PATH is ${chosen}, which does not exist.`);
    return chosen;
  }
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

export function launchOptions(driver: keyof typeof DRIVERS = 'swiftshader', extraArgs: string[] = []) {
  return { executablePath: findChromium(), args: [...DRIVERS[driver], ...OFFLINE, ...extraArgs] };
}

/** Chromium reaches llvmpipe through Mesa's EGL. */
export const hasLlvmpipe = () => existsSync('/usr/share/glvnd/egl_vendor.d/50_mesa.json');
