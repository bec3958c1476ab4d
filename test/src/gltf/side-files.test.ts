import { mkdtempDisposableSync, openAsBlob, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadGltf } from 'bitecs-billboards/gltf';
import { expect, onTestFinished, test } from 'vitest';
import { createTriangle } from './gltf-document.ts';

const PAGE = '<!doctype html><title>My game</title>';
const { json, files } = await createTriangle().separateFiles();
const glb = await createTriangle().glb();
const bin = await files[0].bytes();
const expected = await loadGltf(glb);
const referringTo = (uri: string) => JSON.stringify({ ...json, buffers: [{ ...json.buffers![0], uri }] });
const gltfWith = (uri: string) => new File([referringTo(uri)], 'oak.gltf');

/** Returns the folder's address. */
async function serve(answers: Record<string, string | Uint8Array | ((response: ServerResponse) => void)>) {
  const server = createServer((request, response) => {
    const answer = answers[request.url!.replace('/trees/', '')];
    if (typeof answer === 'function') answer(response);
    else response.writeHead(answer ? 200 : 404).end(answer);
  });
  onTestFinished(() => void server.close());
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/trees`;
}

test('side files are fetched from beside the URL', async () => {
  const folder = await serve({ 'oak.gltf': referringTo('data/old%20oak.bin'), 'data/old%20oak.bin': bin });
  expect(await loadGltf(`${folder}/oak.gltf`)).toEqual(expected);
  await expect(loadGltf(`${folder}/elm.gltf`)).rejects.toThrow(/elm.gltf: The server answered 404/);
});

test('a web page or a broken connection is named as that, with the file', async () => {
  const breakOff = (response: ServerResponse) =>
    response.writeHead(200, { 'content-length': 9000 }).write(glb, () => response.destroy());
  for (const [answer, cause] of [
    [PAGE, 'It is a web page'],
    [breakOff, 'The connection broke'],
  ] as const) {
    const folder = await serve({ 'elm.glb': answer, 'oak.gltf': referringTo('oak.bin'), 'oak.bin': answer });
    await expect(loadGltf(`${folder}/elm.glb`)).rejects.toThrow(`elm.glb: ${cause}`);
    await expect(loadGltf(`${folder}/oak.gltf`)).rejects.toThrow(`oak.gltf: ${folder}/oak.bin: ${cause}`);
  }
});

test.for([
  ['data/old%20oak.bin', 'old oak.bin'],
  ['old%20oak.bin', 'old%20oak.bin'],
  ['100% oak & elm+ash.bin', '100% oak & elm+ash.bin'],
  ['C:\\Models\\OAK.BIN', 'oak.bin'],
  ['ch%C3%AAne.bin', 'che\u0302ne.bin'],
])('"%s" is found among the given files as "%s"', async ([uri, name]) => {
  const given = [new File(['other'], 'ak.bin'), new File([bin], name)];
  expect(await loadGltf(gltfWith(uri), { files: given })).toEqual(expected);
});

test('of files with one name, that in the right folder is taken', async () => {
  const given = ['elm', 'oak', 'ash'].map((folder) =>
    Object.assign(new File([folder === 'oak' ? bin : 'other'], 'tree.bin'), {
      webkitRelativePath: `drop/${folder}/tree.bin`,
    }),
  );
  expect(await loadGltf(gltfWith('oak/tree.bin'), { files: given })).toEqual(expected);
});

test('all the side files that are missing are named at once', async () => {
  const { document, material, separateFiles } = createTriangle();
  material.setBaseColorTexture(document.createTexture().setURI('bark.png').setImage(new Uint8Array(8)));
  const gltf = new File([JSON.stringify((await separateFiles()).json)], 'oak.gltf');
  const missing = 'It refers to "old oak.bin" and "bark.png". Give the side files';
  await expect(loadGltf(gltf)).rejects.toThrow(`oak.gltf: ${missing}`);
  await expect(loadGltf(URL.createObjectURL(gltf))).rejects.toThrow(missing);
});

test('a side file that is too short, or is a saved web page, is named', async () => {
  const load = (bytes: BlobPart) => loadGltf(gltfWith('oak.bin'), { files: [new File([bytes], 'oak.bin')] });
  await expect(load(bin.slice(0, 20))).rejects.toThrow(
    'oak.gltf: oak.bin: It is cut short, at 20 of 36 bytes',
  );
  await expect(load(PAGE)).rejects.toThrow('oak.gltf: oak.bin: It is a web page');
});

test('a File that has changed on disk is named as that', async () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'billboards-'));
  const path = join(folder.path, 'oak.bin');
  writeFileSync(path, bin);
  const file = new File([await openAsBlob(path)], 'oak.bin');
  writeFileSync(path, 'exported again');
  const changed = /oak.bin: It could not be read: it is a folder, or it has changed/;
  await expect(loadGltf(file)).rejects.toThrow(changed);
  await expect(loadGltf(gltfWith('oak.bin'), { files: [file] })).rejects.toThrow(changed);
});
