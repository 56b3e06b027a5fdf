package audit

import (
	"fmt"
	"strings"
)

// The files of the invented shop, and what its commands print.

const readme = `# Shop

A web shop for seeds and garden tools: TypeScript, SQLite, no framework.

| Folder | Holds |
|---|---|
| src/pricing | totals, VAT and discounts |
| src/stock | reservations and the stock ledger |
| src/checkout | the order flow and payment |

Amounts are whole cents. A release needs green CI and notes in docs/releases.
`

const totalSource = `import type { Cart, Line } from "../cart";
import { discountsFor } from "./discounts";
import { vatRate } from "./vat";

export interface Total {
  net: number;
  vat: number;
  discount: number;
  due: number;
}

const lineNet = (line: Line) => line.unitCents * line.quantity;

export function total(cart: Cart): Total {
  const net = cart.lines.reduce((sum, line) => sum + lineNet(line), 0);

  let discount = 0;
  for (const offer of discountsFor(cart)) {
    discount += Math.round(net * offer.share);
  }

  let vat = 0;
  for (const line of cart.lines) {
    vat += Math.round(lineNet(line) * vatRate(line.category, cart.country));
  }

  return { net, vat, discount, due: net + vat - discount };
}
`

const vatSource = `import type { Category, Country } from "../cart";

const RATES: Record<Country, { standard: number; reduced: number }> = {
  DE: { standard: 0.19, reduced: 0.07 },
  FR: { standard: 0.2, reduced: 0.1 },
  NL: { standard: 0.21, reduced: 0.09 },
};

/** Seeds and bulbs take the reduced rate. */
export function vatRate(category: Category, country: Country): number {
  const rates = RATES[country];
  return category === "tools" ? rates.standard : rates.reduced;
}
`

const discountSource = `import type { Cart } from "../cart";

export interface Offer {
  code: string;
  share: number;
}

const OFFERS: Offer[] = [
  { code: "SPRING40", share: 0.4 },
  { code: "CLEARANCE", share: 0.5 },
  { code: "WELCOME", share: 0.15 },
];

export const discountsFor = (cart: Cart) =>
  OFFERS.filter((offer) => cart.codes.includes(offer.code));
`

const invoiceSource = `import type { Cart } from "../cart";
import { netByRate } from "../pricing/rates";

/** One VAT line for each rate, rounded once. */
export function vatLines(cart: Cart) {
  return [...netByRate(cart)].map(([rate, net]) => ({
    rate,
    net,
    vat: Math.round(net * rate),
  }));
}
`

const reserveSource = `import { db } from "../db";

const HOLD_MINUTES = 15;

export function reserve(sku: string, quantity: number, order: string): boolean {
  return db.transaction(() => {
    if (db.stock.free(sku) < quantity) return false;
    db.holds.insert({ sku, quantity, order, minutes: HOLD_MINUTES });
    return true;
  })();
}
`

const orderSource = `import type { Cart } from "../cart";
import { total } from "../pricing/total";
import { release, reserve } from "../stock/reserve";
import { charge } from "./payment";

export async function placeOrder(id: string, cart: Cart) {
  if (!cart.lines.every((line) => reserve(line.sku, line.quantity, id))) {
    release(id);
    return { status: "out_of_stock" } as const;
  }
  const payment = await charge(total(cart).due, { idempotencyKey: id });
  if (!payment.ok) release(id);
  return { status: payment.ok ? "paid" : "declined" } as const;
}
`

const vatTest = `import { expect, test } from "vitest";
import { vatLines } from "../src/checkout/invoice";
import { total } from "../src/pricing/total";
import { cartOf } from "./carts";

test("the cart and the invoice agree on VAT", () => {
  const cart = cartOf({ lines: 9, unitCents: 249, country: "DE" });
  expect(total(cart).vat).toBe(vatLines(cart)[0].vat);
});
`

var plants = []string{
	"Basil", "Beetroot", "Borage", "Calendula", "Chard", "Cornflower", "Dill", "Kale", "Leek", "Poppy", "Radish",
	"Sweet pea",
}

func sku(n int) string { return fmt.Sprintf("SD-%04d", 1000+n) }

func lines(count int, line func(n int) string) string {
	var b strings.Builder
	for n := range count {
		b.WriteString(line(n) + "\n")
	}
	return b.String()
}

func catalog() string {
	return lines(600, func(n int) string {
		return fmt.Sprintf(`{"sku": "%s", "name": "%s, %d seeds", "category": "seeds", "unitCents": %d, "inStock": %d}`,
			sku(n), plants[n%len(plants)], 25*(1+n/len(plants)), 149+n%12*20, n%12*35)
	})
}

func ledger(month int) string {
	return lines(2600, func(n int) string {
		return fmt.Sprintf("2026-%02d-%02d,%s,%s,%d,warehouse",
			month, 1+n*28/2600, sku(n%4), []string{"hold", "sale", "release"}[n%3], 1+n%4)
	})
}

func history() string {
	changes := []string{
		"Add spring offers", "Speed up search", "Hold stock at checkout", "Show VAT on invoices", "Update the catalog",
		"Retry declined cards",
	}
	return lines(24, func(n int) string {
		return fmt.Sprintf("\x1b[33m%07x\x1b[m %s (#%d)", 0xfa31c07-n*0x9d3b71, changes[n%len(changes)], 412-n)
	})
}

func issues() string {
	reports := lines(800, func(n int) string {
		return fmt.Sprintf(
			`  {"id": %d, "title": "Catalog photo is missing for %s", "labels": ["bug", "catalog", "low"], `+
				`"reporter": "nightly link check", "comments": 0},`,
			400+n, plants[n%len(plants)],
		)
	})
	return "[\n" + `  {"id": 388, "title": "Invoice is a few cents off the cart"},` + "\n" + reports +
		`  {"id": 395, "title": "Search ignores plurals"}` + "\n]"
}

func priceChecks() string {
	return lines(1800, func(n int) string {
		return fmt.Sprintf(
			" \x1b[32m✓\x1b[0m test/cart.test.ts > every item has a price and a rate > \x1b[2m%s delivered to %s, "+
				"with and without a discount code\x1b[0m",
			sku(n/3), []string{"DE", "FR", "NL"}[n%3],
		)
	})
}

func passed(files ...string) string {
	return lines(len(files), func(n int) string {
		return fmt.Sprintf(" \x1b[32m✓\x1b[0m test/%s.test.ts \x1b[2m(%d tests)\x1b[0m", files[n], 6+len(files[n]))
	}) + fmt.Sprintf("\n\x1b[2mTest Files\x1b[0m  \x1b[1;32m%d passed\x1b[0m", len(files))
}

func failed(file, name, problem string) string {
	return fmt.Sprintf(
		" \x1b[31m✗\x1b[0m test/%s.test.ts > %s\n   \x1b[31mAssertionError: %s\x1b[0m\n\n"+
			"\x1b[2mTest Files\x1b[0m  \x1b[1;31m1 failed\x1b[0m",
		file, name, problem,
	)
}

func buildLog() string {
	return lines(700, func(n int) string {
		return fmt.Sprintf("e2e (%s)\tRun browser tests\t\x1b[32m✓\x1b[0m order %s and pay by card (%d ms)",
			[]string{"chromium", "firefox"}[n%2], sku(n/2), 380+n*53%600)
	})
}
