import { defineConfig } from 'vite';

export default defineConfig({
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
