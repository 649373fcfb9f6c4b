import { expect, test } from "@jest/globals";
import { checkCode } from "../../../../ingest/check/check.js";
import { resolverOf } from "../../../support/fixture.js";

const library = resolverOf(`
=== include/net/net.h
#include <memory>
#include <zstd.h>
#include <vendor/plugin.h>
namespace net {
struct Node : std::enable_shared_from_this<Node> { void link(); };
struct Socket : Node { Socket(int port, bool lazy = false); void send(const char* data, int size = 0); };
struct Plugin : vendor::Base {};
struct Generated { DECLARE_FIELDS(Generated); };
struct Fast { void rush(); };
struct Slow { void crawl(); };
template <bool quick> struct Link : std::conditional_t<quick, Fast, Slow> {};
enum class State { open };
std::shared_ptr<Socket> dial(int port);
void hang_up(Socket&);
namespace literals { int operator""_port(unsigned long long); }
}
`);

async function problemsIn(body: string, includes = "#include <net/net.h>") {
  const code = `${includes}\nvoid run(net::Socket socket) {\n${body}\n}`;
  return (await checkCode(await library, { language: "cpp", code })).problems;
}

test.each([
  ["net::connect(80);", "connect"],
  ["net::tcp::dial(80);", "tcp"],
  ["Net::dial(80);", "Net"],
  ["dial(80);", "dial"],
  ["using namespace net; make_socket<int>(80);", "make_socket"],
  ["auto port = 80_port;", 'operator""_port'],
  ["socket.write();", "write"],
  ["net::dial(80)->shared_from_this()->unlink();", "unlink"],
  ["auto state = net::State::closed;", "closed"],
  ["net::Link<true> link; link.walk();", "walk"],
  ["socket.send();", "send"],
  ["net::Socket other(1, true, 3);", "Socket"],
  ["net::Socket other;", "Socket"],
])("%s is reported", async (body, name) => {
  expect(await problemsIn(body)).toMatchObject([{ name, line: 3 }]);
});

test.each([
  'socket.send("hello"); socket.link();',
  "hang_up(socket);",
  "using namespace net::literals; net::dial(80_port);",
  "net::Socket copy(socket); auto self = socket.shared_from_this();",
  "net::Plugin plugin; plugin.inherited();",
  "net::Generated record; record.field;",
  "net::Link<false> link; link.crawl();",
  'using namespace net; printf("%d", abs(-1)); ZSTD_compress(); size_t size = strlen("");',
  "std::anything().at_all(); auto any = [](auto item) { item.whatever(); };",
])("%s is not", async (body) => {
  expect(await problemsIn(body)).toEqual([]);
});

test("a header is reported only if it claims to be the library's", async () => {
  const problems = await problemsIn("", "#include <net/socket.h>\n#include <boost/asio.hpp>\n#include <vector>");
  expect(problems).toMatchObject([{ name: "net/socket.h", line: 1, suggestions: ["net/net.h"] }]);
});

test("a plain name may come from any header that we cannot see", async () => {
  expect(await problemsIn("dial(80);", '#include <net/net.h>\n#include "mine.h"')).toEqual([]);
});

test("in C, a function is reported if it has the library's prefix", async () => {
  const resolver = await resolverOf(`
=== kv.h
typedef struct kv_store { int size; } kv_store;
kv_store* kv_open(void); void kv_put(kv_store*, int); void kv_close(kv_store*); void kv_clear(kv_store*);
`);
  const code = `#include <kv.h>
int main(void) { kv_store* store = kv_open(); kv_flush(store); kv_put(store); my_log(store->count); }`;
  const { problems } = await checkCode(resolver, { language: "c", code });
  expect(problems.map(({ name }) => name).sort()).toEqual(["count", "kv_flush", "kv_put"]);
});
