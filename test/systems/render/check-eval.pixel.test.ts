import { expect, onTestFinished, test } from 'vitest';
import { createStage } from '../../support/stage.ts';

function setUpUnder(policy: string) {
  const frame = Object.assign(document.createElement('iframe'), {
    regl: createStage().regl,
    srcdoc: `<meta http-equiv="Content-Security-Policy" content="${policy}">
      <script type="module" src="/test/systems/render/strict-page.ts"></script>`,
  });
  document.body.append(frame);
  onTestFinished(() => frame.remove());
  return new Promise<{ messages: string[]; leftBehind: number }>((resolve) =>
    frame.addEventListener('tried', (event) => resolve((event as CustomEvent).detail)),
  );
}

test("under a policy without 'unsafe-eval', each set-up call says what to allow and changes nothing", async () => {
  const { messages, leftBehind } = await setUpUnder("script-src 'self'");
  expect([...messages]).toEqual(
    Array(4).fill(expect.stringMatching(/^Error: .*Add 'unsafe-eval' to its script-src/)),
  );
  expect(leftBehind).toBe(0);
});

test('doing what it says is enough', async () => {
  const { messages } = await setUpUnder("script-src 'self' 'unsafe-eval'");
  expect([...messages]).toEqual(Array(4).fill(expect.stringMatching(/ passed$/)));
});
