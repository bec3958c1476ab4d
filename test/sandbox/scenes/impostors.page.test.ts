import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { colorAt, photograph, share } from '../pixels.ts';
import { pyramidGlb, writePyramid } from '../pyramid.ts';
import { pointsAlong } from '../visit.ts';
import { eventually, figure, inScene, ORBITS, scene, shareOf } from './in-scene.ts';

inScene('impostors.html', ORBITS, () => {
  const isMagenta = (red: number, green: number, blue: number) => green < 40 && red > 60 && blue > 60;
  const message = () => scene.page.getByRole('alert');
  const open = (name: string, bytes: Uint8Array | string) =>
    scene.page.locator('input[type=file]').setInputFiles({ name, mimeType: '', buffer: Buffer.from(bytes) });

  test('a model that is still baking outlasts a new setting and a bad file, and has no download yet', async () => {
    expect(await scene.read('Model')).toBe('Oak');
    await open('pyramid.glb', await pyramidGlb());
    await scene.page.locator('#progress', { hasText: 'Baking pyramid.glb' }).waitFor();
    await scene.page.locator('button:disabled', { hasText: 'Download the PNG' }).waitFor();
    await scene.control('Pixels a side').selectOption('256');
    await scene.control('Views a side').selectOption('4');
    await open('notes.txt', 'no model');
    expect(await message().innerText()).toContain('no .glb or .gltf');
    await scene.ready();
    expect([await scene.read('Model'), await figure('Views')]).toEqual(['pyramid.glb', 16]);
    expect(await scene.control('Model').inputValue()).toBe('pyramid.glb');
  });

  test('it stands there three times in the same light, and its bake can be downloaded', async () => {
    const picture = await photograph(scene);
    const [baked, mesh, dynamic] = [0, 1, 2].map((pane) =>
      pointsAlong([pane / 3, 0.56], [(pane + 1) / 3, 0.56], 100)
        .map(([across, down]) => colorAt(picture, across, down))
        .filter((color) => isMagenta(...color))
        .map(([red]) => red),
    );
    const mean = (reds: number[]) => reds.reduce((sum, red) => sum + red) / reds.length;
    expect(mesh.length).toBeGreaterThan(20);
    for (const reds of [baked, dynamic]) {
      expect(Math.abs(reds.length - mesh.length)).toBeLessThan(8);
      expect(Math.abs(mean(reds) - mean(mesh))).toBeLessThan(10);
    }

    const files: Record<string, Buffer> = {};
    for (const kind of ['PNG', 'JSON']) {
      const [download] = await Promise.all([
        scene.page.waitForEvent('download'),
        scene.press(`Download the ${kind}`),
      ]);
      files[download.suggestedFilename()] = await readFile(await download.path());
    }
    expect(JSON.parse(files['pyramid.json'].toString())).toMatchObject({ grid: 4, size: 256 });
    expect(share(PNG.sync.read(files['pyramid.png']), isMagenta)).toBeGreaterThan(0.05);
  });

  test('a bad file gives a message as text, and the model stays', async () => {
    const name = '<img src=x onerror=alert(1)>.glb';
    const [chooser] = await Promise.all([
      scene.page.waitForEvent('filechooser'),
      scene.page.getByRole('button', { name: 'Open a GLB' }).click(),
    ]);
    await chooser.setFiles({ name, mimeType: 'model/gltf-binary', buffer: Buffer.from('no model') });
    await eventually(() => message().innerText()).toContain(name);
    expect(await message().locator('*').count()).toBe(0);
    expect(await scene.read('Model')).toBe('pyramid.glb');
    expect(await shareOf(isMagenta)).toBeGreaterThan(0.02);
  });

  test('a glTF says what it lacks, opens as a dropped folder, and outlasts a change on disk', async () => {
    const folder = resolve('test/output/dropped');
    await mkdir(`${folder}/inner`, { recursive: true });
    await writePyramid(`${folder}/inner`);
    const devtools = await scene.page.context().newCDPSession(scene.page);
    async function drop(path: string) {
      const data = { items: [], files: [path], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
        await devtools.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
    }
    await drop(`${folder}/inner/pyramid.gltf`);
    await eventually(() => message().innerText()).toMatch(
      /^pyramid.gltf: It also needs "pyramid.bin". Drop the/,
    );
    await drop(folder);
    await eventually(() => scene.read('Model')).toBe('pyramid.gltf');
    await writeFile(`${folder}/inner/pyramid.gltf`, 'exported again');
    await scene.choose('Views a side', '6');
    expect([await figure('Views'), await message().count()]).toEqual([36, 0]);
  });
});
