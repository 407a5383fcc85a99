// A file's text, bundled as a string. The suffix keeps tsc from reading the file as a module.
declare module "*?text" {
  const text: string;
  export default text;
}
