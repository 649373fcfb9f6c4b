import { wordSet } from "../preprocess/keywords.js";

const names = wordSet(`
  assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign stdarg stdatomic
  stdbit stdbool stdckdint stddef stdint stdio stdlib stdnoreturn string tgmath threads time uchar wchar wctype
  aio alloca dirent dlfcn endian err error execinfo fcntl features fnmatch getopt glob grp iconv langinfo libgen
  link malloc memory netdb poll pthread pwd regex sched search semaphore spawn strings syslog termios ucontext
  unistd utime wait conio direct intrin io process windows winsock2 ws2tcpip cuda cuda_runtime omp`);

/** Whether C, POSIX, Windows or a compiler provides the header. C++'s own have no extension. */
export function isSystemHeader(specifier: string): boolean {
  return (
    /^(?:sys|linux|netinet|arpa|bits|asm|mach)\/|^[\w/]+$/.test(specifier) || names.has(specifier.replace(/\.h$/, ""))
  );
}
