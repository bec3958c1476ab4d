import type { Page } from 'playwright';
import { expect } from 'vitest';

const SCREENS = [
  { width: 390, height: 720, touch: true },
  { width: 844, height: 390, touch: true },
  { width: 800, height: 480, touch: false },
  { width: 1000, height: 600, touch: false },
  { width: 1920, height: 1080, touch: false },
];

/** Runs in the page. Names what is off the screen, covered or too wide for the panel. */
function findFaults() {
  const select = (query: string) =>
    [...document.querySelectorAll<HTMLElement>(query)].filter((part) => part.checkVisibility());
  const parts = select('nav a, canvas, #readout a, #readout dl > div, #panel, #progress, #message');
  const nameOf = (part: HTMLElement) => part.id || part.innerText || part.tagName;
  const faults: string[] = [];
  for (const [nth, part] of parts.entries()) {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -0.5)
      faults.push(`${nameOf(part)} leaves the screen`);
    for (const other of parts.slice(nth + 1)) {
      const box = other.getBoundingClientRect();
      const across = Math.min(right, box.right) - Math.max(left, box.left);
      const down = Math.min(bottom, box.bottom) - Math.max(top, box.top);
      if (across > 0.5 && down > 0.5) faults.push(`${nameOf(part)} meets ${nameOf(other)}`);
    }
  }
  const [panel] = select('#panel');
  panel.scrollTop = 0;
  if (panel.scrollWidth > panel.clientWidth) faults.push('the panel scrolls sideways');
  for (const text of select('#caption, #hint'))
    if (text.getBoundingClientRect().bottom > panel.getBoundingClientRect().bottom)
      faults.push(`${text.id} is cut off`);
  const [{ clientWidth, clientHeight }] = select('canvas');
  if (clientWidth * clientHeight < (innerWidth * innerHeight) / 4) faults.push('the canvas is small');
  return faults;
}

/** Checks an open page on each screen, and returns the instructions that a mouse and a finger get. It draws nothing. */
export async function expectClearLayout(page: Page) {
  const before = page.viewportSize()!;
  const devtools = await page.context().newCDPSession(page);
  const resume = await page.evaluateHandle(() => {
    const [request, waiting] = [requestAnimationFrame, [] as FrameRequestCallback[]];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    return () => waiting.forEach((window.requestAnimationFrame = request.bind(window)));
  });
  const instructions = { mouse: '', touch: '' };
  for (const { touch, ...size } of SCREENS) {
    await devtools.send('Emulation.setTouchEmulationEnabled', { enabled: touch });
    await page.setViewportSize(size);
    expect(await page.evaluate(findFaults), `${size.width} × ${size.height}`).toEqual([]);
    const texts = await page.locator('#caption, #hint').allInnerTexts();
    instructions[touch ? 'touch' : 'mouse'] = texts.join(' ');
  }
  await page.setViewportSize(before);
  await resume.evaluate((call) => call());
  return instructions;
}
