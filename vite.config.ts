import { readFileSync } from 'node:fs';
import { defineConfig, type Plugin } from 'vite';

/** To a game's minifier GLSL is just a string, so its comments and indents would reach every player. */
const glslWithoutComments: Plugin = {
  name: 'glsl-without-comments',
  enforce: 'pre',
  load(id) {
    if (!id.endsWith('.glsl?raw')) return undefined;
    const text = readFileSync(id.slice(0, -'?raw'.length), 'utf8');
    return `export default ${JSON.stringify(text.replace(/^ +| *\/\/.*/gm, ''))};`;
  },
};

export default defineConfig({
  plugins: [glslWithoutComments],
  build: {
    lib: {
      entry: ['src/index.ts', 'src/impostors/index.ts', 'src/gltf/index.ts', 'src/three/index.ts'],
      formats: ['es'],
    },
    minify: false,
    rolldownOptions: {
      // Every package, by a name that is neither a relative nor an absolute path.
      external: /^(?![a-z]:|src\/)[@\w]/i,
      output: { preserveModules: true, preserveModulesRoot: '.', entryFileNames: '[name].js' },
    },
  },
});
