import { execSync, spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { hasLlvmpipe } from '../browser/chromium.ts';
import { openSite, serveSite } from '../browser/open-site.ts';
import { buildPackage } from './build-package.ts';
import { createChromiumHost, MEMORY_FLAGS } from './chromium-host.ts';
import { formatFigure, formatOutcome } from './format-outcome.ts';
import type { Driver, Race } from './race.ts';
import { races } from './races/index.ts';
import { hasMissed, type Outcome, runRace } from './referee.ts';

const ROOT = 'test/bench';
const OUTPUT = 'test/output/bench';
const USAGE = `npm run bench -- [names] [options]

  names        A race's name, or a part of several names. Without any, every race runs.
  --list       Print the races' names.
  --alone      Leave the peers out.
  --profile    Run alone, write a CPU profile and print each function's self time.
  --pictures   Save each contender's picture.
  --frames N   Time N frames, whatever the race asks for.
  --past N     Churn for N frames first, in the races that do. An hour is 216000.
  --serve      Serve the benchmark as a page, to run on your own GPU.

Results, pictures and profiles go to ${OUTPUT}.`;

function refuse(message: string): never {
  console.error(`${message}\n\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const flag = { type: 'boolean' } as const;
  const flags = { help: flag, list: flag, alone: flag, profile: flag, pictures: flag, serve: flag };
  try {
    return parseArgs({
      allowPositionals: true,
      options: { ...flags, frames: { type: 'string' }, past: { type: 'string' } },
    });
  } catch (error) {
    return refuse((error as Error).message);
  }
}

function readCount(name: string, text: string | undefined) {
  if (text === undefined) return undefined;
  const count = Number(text);
  return Number.isInteger(count) && count > 0
    ? count
    : refuse(`--${name} is "${text}", but must be a whole number above 0.`);
}

function findRaces(filter: string) {
  const exact = races.filter(({ name }) => name === filter);
  const found = exact.length > 0 ? exact : races.filter(({ name }) => name.includes(filter));
  return found.length > 0 ? found : refuse(`No race has "${filter}" in its name. --list shows them all.`);
}

function installPeers() {
  const upToDate = spawnSync('npm ls', { cwd: ROOT, shell: true }).status === 0;
  if (upToDate) return;
  console.log(`Installing the peers into ${ROOT}/node_modules.`);
  execSync('npm ci --no-audit --no-fund', { cwd: ROOT, stdio: 'inherit' });
}

async function serve() {
  const [url] = (await serveSite(ROOT, await buildPackage(OUTPUT))).resolvedUrls!.local;
  console.log(`Open ${url} in the browser that you want to measure. Ctrl+C stops the server.`);
}

async function raceAll(chosen: Race[]) {
  const settings = {
    ...options,
    output: OUTPUT,
    frames,
    pastFrames,
    alone: Boolean(options.alone || options.profile),
  };
  const outcomes: Outcome[] = [];
  const broken: string[] = [];
  const started = Date.now();
  mkdirSync(OUTPUT, { recursive: true });
  const built = await buildPackage(OUTPUT);

  for (const driver of ['swiftshader', 'llvmpipe'] satisfies Driver[]) {
    const onDriver = chosen.filter((race) => (race.wholeFrameOn ?? 'swiftshader') === driver);
    if (onDriver.length === 0) continue;
    if (driver === 'llvmpipe' && !hasLlvmpipe()) {
      console.log(
        `Mesa's EGL is not installed, so these are left out: ${onDriver.map(({ name }) => name).join(', ')}.`,
      );
      continue;
    }
    const site = await openSite(ROOT, driver, MEMORY_FLAGS, built);
    const machine = { chromium: site.browser.version(), cpu: cpus()[0]?.model, cores: cpus().length };
    for (const race of onDriver) {
      try {
        outcomes.push(await runRace(race, createChromiumHost(site, race, settings)));
        console.log(`${formatOutcome(outcomes.at(-1)!)}\n`);
      } catch (error) {
        broken.push(race.name);
        console.error(`${race.name} did not finish: ${(error as Error).message}\n`);
      }
      writeFileSync(`${OUTPUT}/results.json`, JSON.stringify({ machine, outcomes, broken }, null, 2));
    }
    await site.close();
  }

  const missed = outcomes.filter(hasMissed);
  for (const { name, figures, faults } of missed) {
    const misses = figures.filter(({ passed }) => passed === false).map(formatFigure);
    console.log([name, ...misses, ...faults.map((fault) => `  ${fault}`)].join('\n'));
  }
  const seconds = Math.round((Date.now() - started) / 1000);
  console.log(
    `${outcomes.length} run in ${seconds} s, ${missed.length} with a miss, ${broken.length} broken.`,
  );
  process.exitCode = missed.length + broken.length > 0 ? 1 : 0;
}

const { values: options, positionals: filters } = readArguments();
const [frames, pastFrames] = [readCount('frames', options.frames), readCount('past', options.past)];
const chosen = filters.length > 0 ? [...new Set(filters.flatMap(findRaces))] : races;

if (options.help) console.log(USAGE);
else if (options.list) console.log(chosen.map(({ name }) => name).join('\n'));
else {
  installPeers();
  await (options.serve ? serve() : raceAll(chosen));
}
