export const headerExtensions = [".hpp", ".h", ".hh", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".tcc", ".cuh"];

/** A file that others include, as against one that is compiled alone. */
export function isHeader(path: string): boolean {
  return headerExtensions.includes(path.slice(path.lastIndexOf(".")));
}

export function isBuildScript(path: string): boolean {
  return /(?:^|\/)(?:CMakeLists\.txt|meson\.build)$/.test(path);
}

export function isCompilationDatabase(path: string): boolean {
  return /(?:^|\/)compile_commands\.json$/.test(path);
}
