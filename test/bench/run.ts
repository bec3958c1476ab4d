import { execSync, spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { serveSite } from '../browser/open-site.ts';
import { buildPackage } from './build-package.ts';
import { raceAll } from './race-all.ts';
import { isInDefaultSet } from './races/default-set.ts';
import { races } from './races/index.ts';

const ROOT = 'test/bench';
const OUTPUT = 'test/output/bench';
const USAGE = `npm run bench -- [names] [options]

  names        A race's name, or a part of several names. Without any, the main targets are raced.
               "gpu" runs every whole frame on the GPU, and fails if there is none.
  --all        Run every race.
  --list       Print the names of the races that would run.
  --alone      Leave the peers out.
  --profile    Run alone, write a CPU profile and print each function's self time.
  --pictures   Save each contender's picture.
  --frames N   Time N frames, whatever the race asks for.
  --past N     Churn for N frames first, in the races that do. An hour is 216000.
  --serve      Serve a few short races as a page, for any browser.
  --host       The same, to a phone too. The local network can then read this project's files.

Results, pictures and profiles go to ${OUTPUT}.`;

function refuse(message: string): never {
  console.error(`${message}\n\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const flag = { type: 'boolean' } as const;
  const flags = {
    help: flag,
    all: flag,
    list: flag,
    alone: flag,
    profile: flag,
    pictures: flag,
    serve: flag,
    host: flag,
  };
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
  return found.length > 0
    ? found
    : refuse(`No race has "${filter}" in its name. --all --list shows them all.`);
}

function installPeers() {
  const upToDate = spawnSync('npm ls', { cwd: ROOT, shell: true }).status === 0;
  if (upToDate) return;
  console.log(`Installing the peers into ${ROOT}/node_modules.`);
  execSync('npm ci --no-audit --no-fund', { cwd: ROOT, stdio: 'inherit' });
}

async function serve() {
  const server = await serveSite(ROOT, {
    ...(await buildPackage(OUTPUT)),
    server: options.host ? { host: true } : {},
  });
  const { local, network } = server.resolvedUrls!;
  const query = frames ? `?frames=${frames}` : '';
  console.log(`On this computer, open ${local[0]}${query}`);
  for (const url of network) console.log(`On a phone in the same network, open ${url}${query}`);
  if (network.length === 0)
    console.log(options.host ? 'This computer is in no network.' : 'For a phone, add --host.');
  console.log('Ctrl+C stops the server.');
}

const { values: options, positionals: filters } = readArguments();
const [frames, pastFrames] = [readCount('frames', options.frames), readCount('past', options.past)];
const unnamed = options.all ? races : races.filter(isInDefaultSet);
const chosen = filters.length > 0 ? [...new Set(filters.flatMap(findRaces))] : unnamed;
const serves = options.serve || options.host;
if (serves && (filters.length > 0 || options.all))
  refuse('The page has its own races. Leave out names and --all.');

if (options.help) console.log(USAGE);
else if (options.list) console.log(chosen.map(({ name }) => name).join('\n'));
else {
  installPeers();
  const alone = Boolean(options.alone || options.profile);
  if (serves) await serve();
  else if (!(await raceAll(ROOT, chosen, { ...options, output: OUTPUT, frames, pastFrames, alone })))
    process.exitCode = 1;
}
