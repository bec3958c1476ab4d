import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { run } from './command.ts';

export const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

/** `npm pack` builds the package first. */
export async function pack(scratch: string) {
  await run('.', 'npm', 'pack', '--pack-destination', scratch);
  return join(scratch, `${manifest.name}-${manifest.version}.tgz`);
}

/** A repository of the work tree as it is now, so that changes are tested before they are committed. */
export async function publishToGit(scratch: string) {
  const repository = join(scratch, 'repository');
  const files = await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter(existsSync)) cpSync(file, join(repository, file));
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  await run(repository, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-m', 'Test');
  return `git+${pathToFileURL(repository).href}`;
}

/** The required peers come along by themselves, as they would for a user. */
export async function createApp(app: string, source: string, others: string[]) {
  cpSync('test/package/app', app, { recursive: true });
  const dependencies = Object.fromEntries(others.map((name) => [name, manifest.devDependencies[name]]));
  writeFileSync(join(app, 'package.json'), JSON.stringify({ private: true, type: 'module', dependencies }));
  await run(app, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  return app;
}
