import { digest } from "../../model/hash.js";
import { isJudging, isSolving, solution, verdict } from "./model-server.js";

/** A small Python library with docs, tests and an example, for the kinds that combine APIs. */
export const shopSource = {
  "pyproject.toml": '[project]\nname = "shop"\n',
  "shop/__init__.py":
    "from .cart import Cart, Container, checkout, total_of\nfrom .tax import with_tax\nfrom ._money import rounded\n",
  "shop/_money.py": "def rounded(amount):\n    return round(amount, 2)\n",
  "shop/tax.py": `def _rate():
    return 0.2

def with_tax(amount):
    """Raise an amount by the sales levy."""
    return amount * (1 + _rate())
`,
  "shop/cart.py": `from .tax import with_tax

class Container:
    """Something that holds items."""

    def clear(self):
        """Throw every item away."""
        self.items = []

class Cart(Container):
    """What a customer means to buy."""

    def add(self, price, count=1):
        """Put some units of a product in."""
        self.items.append(price * count)

def total_of(cart):
    """Work out what the customer owes."""
    return with_tax(sum(cart.items))

def checkout(cart: Cart):
    """Charge for a purchase and start afresh."""
    owed = total_of(cart)
    cart.clear()
    return owed
`,
  "docs/guide.md": "# Paying\n\nCall `checkout` only once for each order.\n\n# Other\n\nNothing to see.\n",
  "CHANGELOG.md": "`checkout` used to take a coupon.\n",
};

export const shop = {
  ...shopSource,
  "tests/test_cart.py": `from shop import Cart, total_of

def test_owed():
    cart = Cart()
    cart.add(10, 2)
    assert total_of(cart) == 24
`,
  "README.md": `\`\`\`python
from shop import Cart, checkout
print(checkout(Cart()))
\`\`\`

\`\`\`python
from shop import Cart, with_tax, pay_later
pay_later(with_tax(1), Cart())
\`\`\`
`,
};

export const shopProgram =
  "```python\nfrom shop import Cart, total_of\ncart = Cart()\ncart.add(5)\nprint(total_of(cart))\n```";

/** Plays a teacher whose every task and solution is good, except for the parts that are given. */
export function shopTeacher({
  task = "",
  reference = shopProgram,
  reasoning = "I recall `shop.Cart`.",
  answer = shopProgram,
  judge = "pass",
} = {}) {
  return ({ prompt }) => {
    if (isJudging(prompt)) return verdict(judge);
    if (isSolving(prompt)) return solution(reasoning, answer);
    const points = "<point>Cart.add: adds one.</point><point>total_of: totals.</point>";
    return `<task>Print what is owed for order ${digest(prompt).replace(/../g, "$& ")}, at ___1___. ${task}</task><reference>${reference}</reference>${points}`;
  };
}
