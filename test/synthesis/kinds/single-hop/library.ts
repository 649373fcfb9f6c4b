import { synthesisSettings } from "../../../../model/settings/synthesis.js";
import { readSamples } from "../../../../store/datasets/samples.js";
import { singleHop } from "../../../../synthesis/kinds/single-hop/index.js";
import { synthesize } from "../../../../synthesis/synthesize.js";
import { unsupervised } from "../../../support/database.js";

export const shop = {
  "pyproject.toml": '[project]\nname = "shop"\n',
  "shop/__init__.py": "from .cart import Cart, check_out\n",
  "shop/tax.py": `
def tax_rate(region, year=2020):
    """Looks up the rate of a region."""
def round_cents(amount): ...
def parse_region(text): ...
def format_price(amount): ...
`,
  "shop/base.py": `
class Basket:
    def __init__(self, owner): ...
    def total_price(self): ...
    def count_items(self): ...
class Report:
    def total_price(self): ...
    def print_lines(self): ...
`,
  "shop/cart.py": `
from .base import Basket
from .tax import tax_rate, round_cents

class Cart(Basket):
    def total_price(self):
        return round_cents(self.count_items() * tax_rate("eu"))

def check_out(cart: Cart):
    return cart.total_price()
`,
  "shop/invoice.py": `
from .base import Report
from .tax import format_price, parse_region

class Invoice(Report):
    def total_price(self):
        return format_price(self.print_lines())

def read_header(text):
    return parse_region(text)
`,
  "tests/test_cart.py": "from shop import check_out\ndef test_check_out():\n    check_out(None)\n",
};

/** Every planned sample, with its JSON fields spread out. */
export async function singleHopSamples(database, { repository }, settings = {}) {
  const request = { repository: repository.name, settings: synthesisSettings.parse(settings) };
  const { dataset } = await synthesize(database, request, unsupervised, [singleHop]);
  const fields = ["verdict", "reason", "split", "files", "content", "meta", "provenance"];
  const samples = [];
  for await (const page of readSamples(database, { dataset, kind: "single_hop" }, fields)) {
    for (const { content = "{}", meta = "{}", provenance = "{}", ...rest } of page) {
      samples.push({ ...rest, ...JSON.parse(content), ...JSON.parse(meta), ...JSON.parse(provenance) });
    }
  }
  return samples;
}
