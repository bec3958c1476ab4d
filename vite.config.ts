import { defineConfig, type Plugin } from 'vite';

/** Shader text ships as strings, which a game's minifier can't shrink. */
const shrinkShaders: Plugin = {
  name: 'shrink-shaders',
  transform: {
    filter: { id: /\.glsl\?raw$/ },
    handler(code) {
      const shader: string = JSON.parse(code.slice(code.indexOf('"'), code.lastIndexOf('"') + 1));
      // Directives need their own lines. Elsewhere, space beside punctuation can go, but for + and -, which would fuse.
      const lines = shader
        .replace(/\/\/.*/g, '')
        .split('\n')
        .map((line) => line.trim());
      const bare = lines
        .map((line) =>
          line.startsWith('#')
            ? `\n${line}\n`
            : line.replace(/ ?([,;=*/<>(){}?:&|]) ?/g, '$1').replace(/\w$/, '$& '),
        )
        .join('')
        .replace(/\n+/g, '\n')
        .trim();
      return `export default ${JSON.stringify(bare)};`;
    },
  },
};

export default defineConfig({
  plugins: [shrinkShaders],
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
