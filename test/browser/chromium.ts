import { existsSync } from 'node:fs';
import { chromium } from 'playwright';
import { findProgram } from './find-program.ts';
import { isDriver, readRendererName } from './renderer.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const UNBLOCKED = ['--ignore-gpu-blocklist', '--enable-gpu'];
/** Chromium's own choice on Linux needs a display. */
const THROUGH_EGL = ['--use-angle=gl-egl', ...UNBLOCKED];

/** The machine's GPU, and two independent software implementations of GL. The best comes first. */
export const DRIVERS = {
  gpu: process.platform === 'linux' ? THROUGH_EGL : UNBLOCKED,
  llvmpipe: THROUGH_EGL,
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
};

export type Driver = keyof typeof DRIVERS;

const MESA = '/usr/share/glvnd/egl_vendor.d/50_mesa.json';
/** Where there is a GPU, EGL would choose that. */
const ONLY_LLVMPIPE = { __EGL_VENDOR_LIBRARY_FILENAMES: MESA, LIBGL_ALWAYS_SOFTWARE: '1' };
const OFFLINE = ['--disable-quic', '--disable-background-networking', '--disable-component-update'];

export const findChromium = () =>
  findProgram('CHROMIUM_PATH', NAMES) ?? [chromium.executablePath()].find((path) => existsSync(path));

export function launchOptions(driver: Driver = 'swiftshader', extraArgs: string[] = []) {
  return {
    executablePath: findChromium(),
    args: [...DRIVERS[driver], ...OFFLINE, ...extraArgs],
    env: { ...process.env, ...(driver === 'llvmpipe' && ONLY_LLVMPIPE) },
  };
}

/** Chromium reaches llvmpipe through Mesa's EGL. */
export const hasLlvmpipe = () => existsSync(MESA);

/** Starts Chromium, and asks what really draws. */
export async function driverWorks(driver: Driver) {
  const browser = await chromium.launch(launchOptions(driver));
  try {
    return isDriver(driver, await (await browser.newPage()).evaluate(readRendererName));
  } finally {
    await browser.close();
  }
}

export async function findBestDriver() {
  for (const driver of Object.keys(DRIVERS) as Driver[]) if (await driverWorks(driver)) return driver;
  throw new Error(`${findChromium()} has no WebGL. Set CHROMIUM_PATH to a Chrome or Chromium that has.`);
}
