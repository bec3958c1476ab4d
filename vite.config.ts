import { defineConfig, type Plugin } from 'vite';

/** Shader text ships as strings, which a game's minifier can't shrink. */
const stripShaderComments: Plugin = {
  name: 'strip-shader-comments',
  transform: {
    filter: { id: /\.glsl\?raw$/ },
    handler(code) {
      const shader: string = JSON.parse(code.slice(code.indexOf('"'), code.lastIndexOf('"') + 1));
      const bare = shader.replace(/\/\/.*/g, '').replace(/\s*\n\s*/g, '\n');
      return `export default ${JSON.stringify(bare)};`;
    },
  },
};

export default defineConfig({
  plugins: [stripShaderComments],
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
