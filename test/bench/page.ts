import { formatOutcome } from './format-outcome.ts';
import type { Race } from './race.ts';
import { races } from './races/index.ts';
import { hasMissed, type Realm, runRace } from './referee.ts';

const form = document.querySelector('form')!;
const list = form.querySelector('select')!;
const button = form.querySelector('button')!;
const status = form.querySelector('output')!;

/** A page has one driver, the visitor's, and can't weigh memory. */
const offered = races.filter((race) => !race.weighs && race.wholeFrameOn !== 'llvmpipe');
const titleOf = (race: Race) => race.name.replace('-swiftshader', '');

function nameGpu() {
  const gl = document.createElement('canvas').getContext('webgl');
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  return gl ? gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER) : 'WebGL is switched off';
}

async function openRealm(): Promise<Realm> {
  const frame = Object.assign(document.createElement('iframe'), { src: 'realm/', hidden: true });
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
  const { runner } = frame.contentWindow as unknown as {
    runner: Record<string, (...values: unknown[]) => never>;
  };
  return {
    async call(name, ...values) {
      // Lets the page answer its visitor between turns.
      await new Promise((resolve) => setTimeout(resolve));
      return runner[name](...values);
    },
    close: async () => frame.remove(),
  };
}

async function runAndShow(race: Race) {
  const table = document.createElement('pre');
  const pictures = document.createElement('div');
  try {
    const outcome = await runRace(race, {
      openRealm,
      onPicture: ({ name }, src) =>
        pictures.append(Object.assign(new Image(), { src, alt: name, title: name })),
    });
    table.textContent = formatOutcome({ ...outcome, name: titleOf(race) });
    table.classList.toggle('missed', hasMissed(outcome));
  } catch (error) {
    table.textContent = `${titleOf(race)} did not finish: ${(error as Error).message}`;
    table.classList.add('missed');
  }
  document.querySelector('main')!.append(table, pictures);
}

document.querySelector('#gpu')!.textContent = nameGpu();
list.append(...offered.map((race, index) => new Option(titleOf(race), race.name, false, index === 0)));

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  button.disabled = true;
  for (const race of offered.filter((_, index) => list.options[index].selected)) {
    status.value = `Running ${titleOf(race)}…`;
    await runAndShow(race);
  }
  status.value = 'Done.';
  button.disabled = false;
});
