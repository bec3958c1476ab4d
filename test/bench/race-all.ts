import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { type Driver, driverWorks, hasLlvmpipe } from '../browser/chromium.ts';
import { openSite } from '../browser/open-site.ts';
import { isDriver } from '../browser/renderer.ts';
import { buildPackage } from './build-package.ts';
import { createChromiumHost, MEMORY_FLAGS, type Settings } from './chromium-host.ts';
import { type Absence, formatOutcome, formatSummary } from './format-outcome.ts';
import { type Race, SOFTWARE_DRIVERS } from './race.ts';
import { hasMissed, type Outcome, runRace } from './referee.ts';

/** Or a driver would remember shaders from the last run, and no frame would wait for one. */
const NO_SHADER_CACHE = { MESA_SHADER_CACHE_DISABLE: 'true', __GL_SHADER_DISK_CACHE: '0' };

/** CPU frames drop their draws, so they take the driver that every machine has. */
const driverOf = (race: Race) => race.wholeFrameOn ?? 'swiftshader';
const secondsSince = (start: number) => Math.round((Date.now() - start) / 1000);

async function findWhyMissing(driver: Driver) {
  if (driver === 'gpu' && !(await driverWorks(driver))) return 'Chromium finds no GPU.';
  return driver === 'llvmpipe' && !hasLlvmpipe() ? "Mesa's EGL is not installed." : undefined;
}

/** Runs the races in Chromium, and prints and saves the results. Returns whether some ran and all went well. */
export async function raceAll(root: string, races: Race[], settings: Settings) {
  const { output } = settings;
  const outcomes: Outcome[] = [];
  const absences: Absence[] = [];
  const machine = { chromium: '', cpu: cpus()[0]?.model, cores: cpus().length };
  const started = Date.now();
  Object.assign(process.env, NO_SHADER_CACHE);
  mkdirSync(output, { recursive: true });
  const built = await buildPackage(output);

  /** After every race, so that a run that is cut short keeps what it has. */
  function save() {
    const renderers = new Set(outcomes.map(({ renderer }) => renderer));
    const setting = [
      `${machine.cores} cores of ${machine.cpu}`,
      `Chromium ${machine.chromium}`,
      ...renderers,
    ];
    const summary = `${formatSummary(outcomes, absences)}\n\n${setting.join('; ')}.\n`;
    writeFileSync(`${output}/results.md`, summary);
    writeFileSync(`${output}/results.json`, JSON.stringify({ machine, outcomes, absences }, null, 2));
    return summary;
  }

  async function raceInOneBrowser(driver: Driver, group: Race[]) {
    const site = await openSite(root, driver, MEMORY_FLAGS, built);
    machine.chromium = site.browser.version();
    for (const race of group) {
      const start = Date.now();
      try {
        const outcome = await runRace(race, createChromiumHost(site, race, settings));
        // After a crash of its GPU process, Chromium goes on in software.
        if (!isDriver(driver, outcome.renderer)) throw new Error(`It was drawn by "${outcome.renderer}".`);
        outcomes.push(outcome);
        console.log(formatOutcome(outcome));
        if (driver === 'gpu' && outcome.lanes.some(({ gpuTime }) => Number.isNaN(gpuTime)))
          console.log("  No GPU time: timer queries are missing, or the GPU's clock kept jumping.");
      } catch (error) {
        absences.push({ name: race.name, verdict: 'BROKEN', reason: (error as Error).message });
        console.error(`${race.name} did not finish: ${(error as Error).message}`);
      }
      console.log(`  ${secondsSince(start)} s\n`);
      save();
    }
    await site.close();
  }

  for (const driver of ['gpu', ...SOFTWARE_DRIVERS] as const) {
    const onDriver = races.filter((race) => driverOf(race) === driver);
    const reason = onDriver.length > 0 && (await findWhyMissing(driver));
    if (reason) {
      console.log(`${reason} ${onDriver.length} of the races are left out.\n`);
      absences.push({ name: `*-${driver}`, verdict: 'left out', reason });
      continue;
    }
    const groups = Map.groupBy(onDriver, (race) => (race.cold ? race : driver));
    for (const group of groups.values()) await raceInOneBrowser(driver, group);
  }

  const missed = outcomes.filter(hasMissed).length;
  const broken = absences.filter(({ verdict }) => verdict === 'BROKEN').length;
  console.log(save());
  console.log(
    `${outcomes.length} run in ${secondsSince(started)} s, ${missed} with a miss, ${broken} broken. The table is in ${output}/results.md.`,
  );
  return outcomes.length > 0 && missed + broken === 0;
}
