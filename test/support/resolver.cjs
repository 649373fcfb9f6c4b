// Tests import the built product, so that they run the same files as its worker threads and child processes.
const path = require("node:path");

const tests = path.dirname(__dirname);
const root = path.dirname(tests);

module.exports = (request, options) => {
  if (!request.startsWith(".") || !options.basedir.startsWith(tests)) return options.defaultResolver(request, options);
  const target = path.resolve(options.basedir, request);
  const file = target.startsWith(tests + path.sep)
    ? target.replace(/\.js$/, ".ts")
    : path.join(root, "dist", path.relative(root, target));
  return options.defaultResolver(file, options);
};
