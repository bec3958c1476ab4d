import { defineConfig, type Plugin } from 'vite';

/** Vite finds a folder's index.html only with the slash, and so do the page's relative links. */
const slashAfterExamples: Plugin = {
  name: 'slash-after-examples',
  configureServer({ middlewares }) {
    middlewares.use(({ originalUrl = '' }, response, next) => {
      const location = originalUrl.replace(/^\/examples(?=\?|$)/, '$&/');
      if (location === originalUrl) next();
      else response.writeHead(302, { location }).end();
    });
  },
};

export default defineConfig({
  // A mistyped address is not found, where it would get the forest without its scripts.
  appType: 'mpa',
  plugins: [slashAfterExamples],
  // The paths in tsconfig.json let the sandbox import the package by its public names, from source.
  resolve: { tsconfigPaths: true },
});
