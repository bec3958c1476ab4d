import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineBrowserProvider } from '@vitest/browser';
import type { BrowserProvider, TestProject } from 'vitest/node';
import { findProgram } from './find-program.ts';

const PREFERENCES = {
  // Firefox would otherwise turn down Mesa's software driver.
  'webgl.force-enabled': true,
  // No first-run page or dialog comes in front of the tests.
  'browser.aboutwelcome.enabled': false,
  'browser.preonboarding.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  // It looks up no host but localhost.
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
};

export const findFirefox = () => findProgram('FIREFOX_PATH', ['firefox-esr', 'firefox', 'firefox.exe']);

function createProvider(project: TestProject): BrowserProvider {
  // vitest has every provider size the page, which no test here depends on.
  project.browser!.registerCommand('__vitest_viewport' as never, () => {});
  let running: { process: ChildProcess; profile: string } | undefined;
  return {
    name: 'stock-firefox',
    supportsParallelism: false,
    getCommandsContext: () => ({}),
    async openPage(_session, url) {
      const program = findFirefox();
      if (!program) throw new Error('Found no Firefox. Put it on PATH, or set FIREFOX_PATH.');
      const profile = mkdtempSync(join(tmpdir(), 'billboards-firefox-'));
      const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
      writeFileSync(join(profile, 'user.js'), lines.join(''));
      const process = spawn(program, ['--no-remote', '--profile', profile, url], { stdio: 'ignore' });
      running = { process, profile };
      await once(process, 'spawn');
    },
    async close() {
      if (!running) return;
      const { process, profile } = running;
      running = undefined;
      if (process.kill()) await once(process, 'exit');
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** Opens the tests in the Firefox that is installed. Playwright needs a build of its own, or one newer than the ESR. */
export const stockFirefox = () =>
  defineBrowserProvider({
    name: 'stock-firefox',
    supportedBrowser: ['firefox'],
    providerFactory: createProvider,
  });
