package audit

import "banyan/example/script"

func leadAudit(main *script.Agent) *script.Agent {
	a := main.Delegate("Lead release audit",
		"Audit the shop before the spring release. Cover pricing, stock and checkout, with one agent for each. "+
			"Report only what should block the release, with the file and a way to reproduce it. Change nothing.")
	glob(a, "src/**/*.ts", "src/cart.ts", "src/checkout/invoice.ts", "src/checkout/order.ts", "src/checkout/payment.ts",
		"src/pricing/discounts.ts",
		"src/pricing/rates.ts", "src/pricing/total.ts", "src/pricing/vat.ts", "src/stock/export.ts", "src/stock/reserve.ts")
	a.Bash("npm test", passed("cart", "checkout", "discounts", "search", "stock"), 0, 36*second)
	a.Think(
		"The tests pass, so any blocker lies in what they do not cover. " +
			"The three areas share no state and can be read in parallel.",
	)
	a.Await(auditPricing(a), reviewStock(a), auditCheckout(a))
	a.Say("The stock review ran out of context on the ledgers. I'll start it again, with queries in place of whole files.")
	a.Await(queryStock(a))
	a.Reply(`Two bugs block the release, both in ` + "`src/pricing/total.ts`" + `:

1. **VAT is rounded per line** (line 24), while the invoice rounds once per rate. ` +
		`Nine packets at €2.49 give €1.53 in the cart and €1.57 on the invoice. This is issue 388.
2. **Discounts stack** (line 19). SPRING40, CLEARANCE and WELCOME together take off 105%.

Stock and checkout have no blockers.`)
	return a
}

func auditPricing(lead *script.Agent) *script.Agent {
	a := lead.Delegate(
		"Audit pricing",
		"Audit src/pricing. Customers report that invoices are a few cents off the cart. Check the new spring offers too.",
	)
	a.Pace = 24 * second
	a.Read("src/pricing/total.ts", totalSource)
	a.Read("src/pricing/discounts.ts", discountSource)
	a.Read("data/catalog.jsonl", catalog())
	a.Think(
		"Every matching offer is added to the discount, and nothing caps the sum. 40% + 50% + 15% is more than the order.",
	)
	a.Bash(
		"npx tsx scripts/quote.ts --unit 2000 --exempt --codes SPRING40,CLEARANCE,WELCOME",
		"net 2000  vat 0  discount 2100  \x1b[1;31mdue -100\x1b[0m", 0, 4*second,
	)
	a.Say("Stacking is confirmed. The VAT difference crosses modules, so I'll have it traced.")
	a.Await(traceVAT(a))
	a.Bash(
		"npx tsx scripts/quote.ts --lines 9 --unit 249 --invoice", "cart vat     153\ninvoice vat  \x1b[1m157\x1b[0m", 0,
		4*second,
	)
	a.Reply(
		"Two blockers in `src/pricing/total.ts`:\n\n- **Line 24** rounds VAT per line; the invoice rounds per rate (153 " +
			"against 157 cents on nine packets).\n- **Line 19** adds up every code, to as much as 105%.",
	)
	return a
}

func traceVAT(pricing *script.Agent) *script.Agent {
	a := pricing.Spawn(script.Start{
		Description: "Trace VAT rounding", Type: "Explore", Model: sonnet,
		Brief: "Find every place where VAT is computed or rounded, and say where the cart and the invoice can disagree.",
	})
	grep(a, "vatRate|netByRate",
		"src/pricing/total.ts:24:    vat += Math.round(lineNet(line) * vatRate(line.category, cart.country));",
		"src/pricing/vat.ts:10:export function vatRate(category: Category, country: Country): number {",
		"src/checkout/invoice.ts:6:  return [...netByRate(cart)].map(([rate, net]) => ({")
	a.Read("src/pricing/vat.ts", vatSource)
	a.Read("src/pricing/total.ts", totalSource)
	a.Read("src/checkout/invoice.ts", invoiceSource)
	a.Think("249 × 0.07 is 17.43, which rounds to 17. Nine lines give 153, but 2241 × 0.07 rounds to 157.")
	grep(a, `Math\.(round|floor|ceil)`, "src/pricing/total.ts:19:    discount += Math.round(net * offer.share);",
		"src/pricing/total.ts:24:    vat += Math.round(lineNet(line) * vatRate(line.category, cart.country));",
		"src/checkout/invoice.ts:9:    vat: Math.round(net * rate),")
	a.Bash("git log -1 --format=%s -- src/checkout/invoice.ts", "Show VAT on invoices (#409)", 0, second)
	a.Reply(
		"VAT is rounded in two places that disagree:\n\n| Where | Rounds |\n|---|---|\n| `total.ts:24` | each line |\n" +
			"| `invoice.ts:9` | once for each rate |\n\nThe error grows by up to half a cent with every line. " +
			"The invoice is right.",
	)
	return a
}

// reviewStock fails, and its parent is told so.
func reviewStock(lead *script.Agent) *script.Agent {
	a := lead.Delegate(
		"Review stock reservations",
		"Review src/stock. Check against the ledgers in data/ledger that nothing was ever oversold.",
	)
	a.Pace = 22 * second
	a.Read("src/stock/reserve.ts", reserveSource)
	a.Read("data/catalog.jsonl", catalog())
	a.Think("To prove that nothing was oversold I need every hold, sale and release.")
	for i, month := range []string{"06", "07", "08", "09", "10", "11"} {
		a.Bash("cat data/ledger/2026-"+month+".csv", ledger(6+i), 0, second)
	}
	a.Fail(400, "The prompt is too long for the model's context window.")
	return a
}

func queryStock(lead *script.Agent) *script.Agent {
	a := lead.Delegate(
		"Review stock with queries",
		"Review src/stock. Do not read the ledgers: they are too large. Query them to check that nothing was oversold.",
	)
	a.Read("src/stock/reserve.ts", reserveSource)
	a.Bash("sqlite3 data/shop.db 'select count(*) from stock_levels where free < 0'", "0", 0, 12*second)
	a.Bash("sqlite3 data/shop.db 'select count(*) from holds where expired and not released'", "0", 0, 9*second)
	a.Bash(
		"npm run stress -- --buyers 200 --sku SD-1007",
		"200 buyers, 40 in stock\n\x1b[32m40 sold, 160 refused, 0 oversold\x1b[0m", 0, 52*second,
	)
	a.Reply(
		"No blockers. Reservations run in a transaction, no item was ever oversold, " +
			"and 200 concurrent buyers got exactly the 40 in stock.",
	)
	return a
}

func auditCheckout(lead *script.Agent) *script.Agent {
	a := lead.Delegate(
		"Audit checkout flow",
		"Audit src/checkout: double charges, declined cards, and stock that is held but never released.",
	)
	a.Pace = 27 * second
	a.Read("src/checkout/order.ts", orderSource)
	a.Read("src/stock/reserve.ts", reserveSource)
	a.Read("data/catalog.jsonl", catalog())
	grep(
		a, "idempotencyKey",
		"src/checkout/order.ts:11:  const payment = await charge(total(cart).due, { idempotencyKey: id });",
	)
	a.Think(
		"The order id is the idempotency key, so a second click cannot charge twice. I should see it happen in a browser.",
	)
	a.Bash("npm run e2e -- checkout", "\x1b[31mError: nothing is listening on port 4100\x1b[0m", 1, 6*second)
	a.Bash(
		"npm run e2e -- --start-server checkout", passed("e2e/double-click", "e2e/declined-card", "e2e/out-of-stock"), 0,
		74*second,
	)
	a.Reply("No blockers. A double click charges once, and a declined card releases its stock.")
	return a
}
