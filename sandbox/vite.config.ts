import { defineConfig } from 'vite';

// The paths in tsconfig.json let the sandbox import the package by its public names, from source.
export default defineConfig({ resolve: { tsconfigPaths: true } });
