import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig, type Plugin } from 'vite';

const TYPE = String.raw`\b(?:void|bool|int|float|vec\d|mat\d|sampler2D|[A-Z][a-z]\w*)`;

const withoutComments = (shader: string): string => shader.replace(/\/\/.*/g, '');
const captures = (text: string, pattern: string): string[] =>
  Array.from(text.matchAll(new RegExp(pattern, 'g')), (match) => match[1]);

/** One short name for each that only the shaders know. Files are joined at run time, so all share the list. */
function chooseShortNames(): Map<string, string> {
  const folder = new URL('shaders/', import.meta.url);
  const text = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.glsl'))
    .sort()
    .map((path) => withoutComments(readFileSync(new URL(path, folder), 'utf8')))
    .join('\n');
  const ownFunctions = captures(text, String.raw`${TYPE} (\w+)\([^)]*\) \{`);
  const kept = new Set([
    'main',
    ...captures(text, '(?:uniform|attribute) ([^;]+)').flatMap((names) => names.split(/\W+/)),
    // A variable may share its name with a built-in function.
    ...captures(text, String.raw`(\w+)\(`).filter((name) => !ownFunctions.includes(name)),
  ]);
  // The first name after a type, and the further ones in a list of fields, varyings or constants.
  const lists = captures(text, String.raw`\n *(?:const |varying )?${TYPE} ([^;(]+);`).join(';');
  const declared = new Set([
    ...captures(text, String.raw`${TYPE} ([a-zA-Z]\w\w+)`),
    ...captures(lists, String.raw`, (\w{3,})`),
  ]);
  const names = [...declared].filter((name) => !kept.has(name) && !/^([xyzw]+|[rgba]+)$/.test(name));
  return new Map(
    names.map((name, index) => [
      name,
      `${String.fromCharCode(65 + (index % 26))}${Math.floor(index / 26) || ''}`,
    ]),
  );
}

/** Shader text ships as strings, which a game's minifier can't shrink. */
export function shrinkShaders(): Plugin {
  const shortNames = chooseShortNames();
  return {
    name: 'shrink-shaders',
    transform: {
      filter: { id: /\/shaders\/.+\.glsl\?raw$/ },
      handler(code) {
        const shader: string = JSON.parse(code.slice(code.indexOf('"'), code.lastIndexOf('"') + 1));
        // Directives need their own lines. Elsewhere, space beside punctuation can go, unless two signs would fuse.
        const bare = withoutComments(shader)
          .replace(/\w+/g, (name) => shortNames.get(name) ?? name)
          .replace(/(\d\.)0\b|\b0(\.\d)/g, '$1$2')
          .split('\n')
          .map((line) => line.trim())
          .map((line) =>
            line.startsWith('#')
              ? `\n${line}\n`
              : line
                  .replace(/ ?([,;=*/<>(){}?:&|!]|(?<![-+] ?)[-+](?! ?[-+])) ?/g, '$1')
                  .replace(/\w$/, '$& '),
          )
          .join('')
          .replace(/\n+/g, '\n')
          .trim();
        return `export default ${JSON.stringify(bare)};`;
      },
    },
  };
}

export default defineConfig({
  plugins: [shrinkShaders()],
  build: {
    lib: {
      entry: ['src/index.ts', 'src/impostors/index.ts', 'src/gltf/index.ts', 'src/three/index.ts'],
      formats: ['es'],
    },
    minify: false,
    rolldownOptions: {
      external: /^(bitecs|regl|gl-matrix|@gltf-transform\/.+)$/,
      output: { preserveModules: true, preserveModulesRoot: '.', entryFileNames: '[name].js' },
    },
  },
});
