import { expect, test } from "@jest/globals";
import { edgesOf, expectResolution } from "../../../support/fixture.js";

const shapes = `
=== shapes.h
struct Buffer { Buffer(); Buffer(int, int); int size(); Buffer* next; };
struct Stream { Stream(Buffer&); int size(); Buffer& buffer(); template <int N> void fill(int); };
=== main.cpp
#include "shapes.h"`;

test("the receiver's type picks among methods of one name", () =>
  expectResolution(`${shapes}
void run(Stream& stream, std::string text, Buffer* buffers) {
  stream.size();
//       ^ shapes.h:Stream::size
  stream.buffer().next->size();
//                      ^ shapes.h:Buffer::size
  buffers[1].size();
//           ^ shapes.h:Buffer::size
  text.size();
//     ^ external
  stream.fill<30>(0);
//       ^ shapes.h:Stream::fill
}
template <class T> void any(T item) { item.size(); }
//                                         ^ unresolved
`));

test.each([
  "Buffer made(1, 2);",
  "Buffer made(width, height);",
  "Buffer made{1, 2};",
  "Buffer made;",
  "auto made = Buffer(1, 2);",
  "auto& made = *new Buffer;",
])("%s constructs and gives a type", async (statement) => {
  expect(await edgesOf(`${shapes}\nvoid run(int width, int height) { ${statement} made.size(); }`, "CALLS")).toEqual([
    "main.cpp:run -> shapes.h:Buffer",
    "main.cpp:run -> shapes.h:Buffer::size",
  ]);
});

test("a pointer, a prototype, a plain struct and an enum construct nothing", async () => {
  const fixture = `${shapes}
struct Point { int x; };
enum Colour { red };
void run() { Buffer* none; Buffer make(int size); Point point{1}; Colour(0); }`;
  expect(await edgesOf(fixture, "CALLS")).toEqual([]);
});

test("calls among a constructor's arguments count, though the line reads like a prototype", () =>
  expectResolution(`${shapes}
Buffer& pick(int);
void run(int index) { Stream stream(pick(index)); }
//                                  ^ main.cpp:pick
`));

test.each([
  ["std::unique_ptr<Buffer> owner", "owner->size()"],
  ["std::weak_ptr<Buffer> weak", "weak.lock().get()->size()"],
  ["std::optional<Buffer> maybe", "(*maybe).size()"],
  ["std::vector<std::shared_ptr<Buffer>> all", "all.back()->size()"],
  ["std::vector<Buffer> all", "for (auto& one : all) one.size()"],
  ["std::map<int, Buffer> byId", "byId.find(1)->second.size()"],
  ["std::map<int, Buffer*> byId", "for (auto& [id, one] : byId) one->size()"],
  ["", "std::make_shared<Buffer>()->size()"],
  ["Buffer one", "std::move(one).size()"],
  ["void* raw", "static_cast<Buffer*>(raw)->size()"],
  ["Buffer one", "[copy = one] { copy.size(); }"],
])("with %s, %s reaches the element's method", async (parameter, statement) => {
  const calls = await edgesOf(`${shapes}\nvoid run(${parameter}) { ${statement}; }`, "CALLS");
  expect(calls).toEqual(["main.cpp:run -> shapes.h:Buffer::size"]);
});

test("template arguments flow through deduction, aliases, bases and our own smart pointers", () =>
  expectResolution(`${shapes}
template <class T> struct Ref { Ref(T&); using Item = T; T* operator->(); };
template <class T> struct Holder : Ref<T> { typename Ref<T>::Item& item(); };
template <class T> auto first(T& items) { return items; }
template <class T> using Held = Holder<T>;
void run(Buffer buffer, Held<Stream> held) {
  Ref deduced(buffer);
  deduced->size();
//         ^ shapes.h:Buffer::size
  held.item().size();
//            ^ shapes.h:Stream::size
  first(buffer).size();
//              ^ shapes.h:Buffer::size
}
`));

test("overloads with different results are chosen by their arguments", () =>
  expectResolution(`${shapes}
Buffer open(Buffer);
Stream open(Stream);
Buffer open(Stream, int);
void run(Stream stream) {
  open(stream).size();
//             ^ shapes.h:Stream::size
  open(stream, 1).size();
//                ^ shapes.h:Buffer::size
}
`));

test("a method defined outside its class sees the class, its bases and its fields", async () => {
  const fixture = `${shapes}
struct Base { Base(int); void log(); };
struct Mailer : Base { Mailer(); int size(); operator bool(); Stream* stream_; };
Mailer::Mailer() : Base(1), stream_(nullptr) {}
int Mailer::size() { log(); return this->stream_->size(); }
inline Mailer::operator bool() { return size(); }
`;
  expect(await edgesOf(fixture, "CALLS")).toEqual([
    "main.cpp:Mailer::Mailer -> main.cpp:Base",
    "main.cpp:Mailer::size -> main.cpp:Base::log",
    "main.cpp:Mailer::size -> shapes.h:Stream::size",
    "main.cpp:Mailer::operator bool -> main.cpp:Mailer::size",
  ]);
});

test("C: typedefs, old-style definitions, a struct named like a function, and a call with no prototype", () =>
  expectResolution(`
=== list.c
struct stat { int new; };
typedef struct { struct stat* head; } List;
int stat(list) List* list; { return list->head->new; }
//                                              ^ list.c:stat::new
=== main.c
int main(void) { return stat(0); }
//                      ^ list.c:stat~2
`));

test("CUDA: a kernel launch is a call", () =>
  expectResolution(`
=== scale.cuh
__device__ __forceinline__ float twice(float x) { return 2 * x; }
=== scale.cu
#include "scale.cuh"
__global__ void __launch_bounds__(256) scale(float* data) { data[0] = twice(data[0]); }
//                                                                    ^ scale.cuh:twice
void run(float* data) { scale<<<dim3(4), 256>>>(data); }
//                      ^ scale.cu:scale
`));

test("a base's overload that `using` brings in is called only where the arguments fit it", async () => {
  const fixture = `
=== a.cpp
struct Base { void add(int, int); };
struct List : Base { using Base::add; void add(int); };
void one(List list) { list.add(1); }
void two(List list) { list.add(1, 2); }
`;
  expect(await edgesOf(fixture, "CALLS")).toEqual(["a.cpp:one -> a.cpp:List::add", "a.cpp:two -> a.cpp:Base::add"]);
});

test("a global that is constructed from constants is no prototype, and decltype calls nothing", async () => {
  const fixture = `${shapes}
const int limit = 8;
Buffer shared(limit, limit);
decltype(shared.size()) count;
`;
  expect(await edgesOf(fixture, "CALLS")).toEqual(["main.cpp -> shapes.h:Buffer"]);
});
