import { expect, test } from "@jest/globals";
import { edgesOf, expectResolution, graphOf } from "../../../support/fixture.js";

const MODULE = "=== go.mod\nmodule example.com/shop/v2\n";

test("a package spans its files, and is imported under its own name", () =>
  expectResolution(`${MODULE}
=== go-tax/rate.go
package tax
func Rate() int { return base() }
//                       ^ go-tax/base.go:tax.base
=== go-tax/base.go
package tax
func base() int { return helper() }
//                       ^ unresolved
=== go-tax/base_test.go
package tax
func helper() int { return 1 }
=== cart.go
package shop
import ( "strings"; "example.com/shop/v2/go-tax"; vat "example.com/shop/v2/go-tax" )
func total() {
    tax.Rate()
//      ^ go-tax/rate.go:tax.Rate
    vat.Rate()
//      ^ go-tax/rate.go:tax.Rate
    strings.NewReader("").Len()
//                        ^ external
    total := total()
//           ^ cart.go:shop.total
    total()
//  ^ unresolved
}
`));

test("the shallowest embedded member wins, and a new type drops methods", () =>
  expectResolution(`${MODULE}
=== types.go
package shop
import "io"
type Deep struct{}
type Middle struct{ Deep }
type Near struct{}
type Outer struct { Middle; *Near }
type Renamed Near
type Wrapped struct { io.Closer; Middle }
=== methods.go
package shop
func (Deep) Close() {}
func (Deep) Open() {}
func (*Near) Close() {}
func use(outer Outer, renamed Renamed, wrapped Wrapped) {
    outer.Close()
//        ^ methods.go:shop.Near.Close
    outer.Open()
//        ^ methods.go:shop.Deep.Open
    renamed.Close()
//          ^ unresolved
    wrapped.Close()
//          ^ unresolved
}
`));

test("types flow through results, containers, switches and generics", () =>
  expectResolution(`${MODULE}
=== shop.go
package shop
type Item struct{}
func (Item) Price() {}
type Kind int
const ( First Kind = iota; Second )
func (Kind) Name() {}
type List[T any] struct{ items []T }
func (l *List[E]) At(i int) E { return l.items[i] }
func last[T any](all []T) T { return all[0] }
func load() (int, map[string][]*Item) { return 0, nil }
func use(list List[Item], value any) {
    _, byName := load()
    for _, items := range byName { items[0].Price() }
//                                          ^ shop.go:shop.Item.Price
    last(byName["a"]).Price()
//                    ^ shop.go:shop.Item.Price
    list.At(0).Price()
//             ^ shop.go:shop.Item.Price
    Second.Name()
//         ^ shop.go:shop.Kind.Name
    Kind(1).Name()
//          ^ shop.go:shop.Kind.Name
    switch value := value.(type) {
    case Item: value.Price()
//                   ^ shop.go:shop.Item.Price
    }
}
`));

test("a table test owns the calls of its subtests", async () => {
  const fixture = `${MODULE}
=== item.go
package shop
type Item struct{}
func (Item) Price() int { return 1 }
=== item_test.go
package shop_test
import ( "testing"; . "example.com/shop/v2" )
func TestPrice(t *testing.T) {
    for _, c := range []struct{ name string; item Item }{{name: "plain", item: Item{}}} {
        t.Run(c.name, func(t *testing.T) { c.item.Price() })
    }
}
`;
  expect(await edgesOf(fixture, "CALLS")).toEqual(["item_test.go:shop_test.TestPrice -> item.go:shop.Item.Price"]);
  const { symbols } = await graphOf(fixture);
  expect(symbols.filter(({ isTest }) => isTest).map(({ name }) => name)).toEqual(["TestPrice"]);
});

test("a file depends on the files that declare what it names", async () => {
  const { edges } = await graphOf(`${MODULE}
=== a.go
package shop
import "example.com/shop/v2/tax"
import _ "example.com/shop/v2/driver"
var total = tax.Rate + base
=== b.go
package shop
const base = 1
=== driver/driver.go
package driver
=== tax/rate.go
package tax
const Rate = 1
=== tax/unused.go
package tax
`);
  expect(edges.filter(({ kind }) => kind === "IMPORTS")).toMatchObject([
    { from: "a.go", to: "b.go", lines: [], typeOnly: false, deferred: true },
    { from: "a.go", to: "driver/driver.go", lines: [3] },
    { from: "a.go", to: "tax/rate.go", lines: [2], deferred: false },
  ]);
});

test("a method implements an interface only if its type has the whole method set", async () => {
  const fixture = `${MODULE}
=== a.go
package shop
type Store interface { Get(key string) int; Close() }
type Disk struct{}
func (Disk) Get(name string) int { return 0 }
func (Disk) Close() {}
type Other struct{}
func (Other) Get(key int) int { return 0 }
func (Other) Close() {}
`;
  expect(await edgesOf(fixture, "OVERRIDES")).toEqual([
    "a.go:shop.Disk.Get -> a.go:shop.Store.Get",
    "a.go:shop.Disk.Close -> a.go:shop.Store.Close",
  ]);
});
