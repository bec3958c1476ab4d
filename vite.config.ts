import { defineConfig } from 'vite';

export default defineConfig({
  build: {
    lib: {
      entry: ['src/index.ts', 'src/impostors/index.ts', 'src/gltf/index.ts', 'src/three/index.ts'],
      formats: ['es'],
    },
    minify: false,
    rolldownOptions: {
      external: /^(bitecs|regl|gl-matrix|linebreak|image-dimensions|@exodus\/bytes\/.+|@gltf-transform\/.+)$/,
      output: { preserveModules: true, preserveModulesRoot: '.', entryFileNames: '[name].js' },
    },
  },
});
