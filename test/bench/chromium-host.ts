import { writeFileSync } from 'node:fs';
import type { CDPSession, Page } from 'playwright';
import type { openSite } from '../browser/open-site.ts';
import type { Lane, Race } from './race.ts';
import type { Host, Realm } from './referee.ts';
import { summariseProfile } from './summarise-profile.ts';

export const MEMORY_FLAGS = ['--enable-precise-memory-info', '--js-flags=--expose-gc'];

export interface Settings {
  /** The folder for pictures and profiles. */
  output: string;
  alone: boolean;
  frames?: number;
  pastFrames?: number;
  pictures?: boolean;
  profile?: boolean;
}

type Site = Awaited<ReturnType<typeof openSite>>;
type RunnerWindow = { runner: Record<string, (...values: unknown[]) => never> };

/** Gives each lane a page in a process of its own, so that none pays for another's garbage. */
export function createChromiumHost(site: Site, race: Race, settings: Settings): Host {
  const { output, alone, frames } = settings;
  const pages = new Map<Lane, Page>();
  const profilers = new Map<Lane, CDPSession>();
  const fileOf = (lane: Lane) => `${output}/${race.name}.${lane.name.toLowerCase().replace(/\W+/g, '-')}`;

  async function openRealm(lane: Lane): Promise<Realm> {
    const page = await site.browser.newPage();
    pages.set(lane, page);
    page.on('pageerror', (error) => console.error(`${lane.name}: ${error.message}`));
    page.on(
      'console',
      (message) => message.type() === 'error' && console.error(`${lane.name}: ${message.text()}`),
    );
    await page.goto(`${site.url}realm/`, { timeout: 120_000 });
    return {
      call: (name, ...values) =>
        page.evaluate(({ name, values }) => (window as unknown as RunnerWindow).runner[name](...values), {
          name: name as string,
          values: values as unknown[],
        }),
      close: () => page.close(),
    };
  }

  async function startProfiles() {
    for (const [lane, page] of pages) {
      const profiler = await page.context().newCDPSession(page);
      await profiler.send('Profiler.enable');
      await profiler.send('Profiler.setSamplingInterval', { interval: 200 });
      await profiler.send('Profiler.start');
      profilers.set(lane, profiler);
    }
  }

  async function saveProfiles() {
    for (const [lane, profiler] of profilers) {
      const { profile } = await profiler.send('Profiler.stop');
      writeFileSync(`${fileOf(lane)}.cpuprofile`, JSON.stringify(profile));
      console.log(`Self time a frame, from ${fileOf(lane)}.cpuprofile`);
      console.log(summariseProfile(profile, frames ?? race.frames));
    }
  }

  const savePicture = (lane: Lane, dataUrl: string) =>
    writeFileSync(`${fileOf(lane)}.png`, dataUrl.split(',')[1], 'base64');

  return {
    openRealm,
    alone,
    frames,
    pastFrames: settings.pastFrames,
    ...(settings.profile && { onWarm: startProfiles, onTimed: saveProfiles }),
    ...(settings.pictures && { onPicture: savePicture }),
  };
}
