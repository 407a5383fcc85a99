// package.json gives this to a bundler that copies the files that files.js names, such as Vite.
// One that does not, such as esbuild, is given the index.js beside this: those files as modules.

export default {};
