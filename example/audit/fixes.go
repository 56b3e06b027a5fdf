package audit

import "banyan/example/script"

// fixVAT and fixDiscounts edit the same file at the same time.
func fixVAT(main *script.Agent) *script.Agent {
	a := main.Delegate(
		"Fix VAT rounding",
		"In src/pricing/total.ts, round VAT once for each rate, as the invoice does. Write a failing test first.",
	)
	a.Pace = 27 * second
	a.Read("src/pricing/total.ts", totalSource)
	a.Read("src/checkout/invoice.ts", invoiceSource)
	a.Write("test/vat.test.ts", vatTest)
	a.Bash(
		"npm test -- vat", failed("vat", "the cart and the invoice agree on VAT", "expected 153 to be 157"), 1, 11*second,
	)
	a.Think("The invoice already groups by rate with netByRate. Using it here leaves one way to compute VAT.")
	a.Edit("src/pricing/total.ts", `import { vatRate } from "./vat";`, `import { netByRate } from "./rates";`)
	a.Edit("src/pricing/total.ts", `  for (const line of cart.lines) {
    vat += Math.round(lineNet(line) * vatRate(line.category, cart.country));`, `  for (const [rate, amount] of `+
		`netByRate(cart)) {
    vat += Math.round(amount * rate);`)
	a.Bash("npm test -- vat", passed("vat"), 0, 12*second)
	a.Bash("npx tsc --noEmit", "", 0, 21*second)
	a.Reply(
		"The cart now rounds VAT once for each rate, through the same `netByRate` as the invoice. " +
			"`test/vat.test.ts` failed before and passes now.",
	)
	return a
}

func fixDiscounts(main *script.Agent) *script.Agent {
	a := main.Delegate(
		"Fix discount stacking",
		"In src/pricing/total.ts, apply only the best of the customer's discount codes. Update the tests.",
	)
	a.Pace = 26 * second
	a.Read("src/pricing/total.ts", totalSource)
	a.Read("src/pricing/discounts.ts", discountSource)
	a.Edit("src/pricing/total.ts", `  let discount = 0;
  for (const offer of discountsFor(cart)) {
    discount += Math.round(net * offer.share);
  }`, `  const best = Math.max(0, ...discountsFor(cart).map((offer) => offer.share));
  const discount = Math.round(net * best);`)
	a.Bash("npm test -- discounts", failed("discounts", "two codes add up", "expected 400 to be 550"), 1, 10*second)
	a.Say("That test states the old rule, so it changes too.")
	a.Edit(
		"test/discounts.test.ts", "test(\"two codes add up\", () => {\n  expect(total(cart).discount).toBe(550);",
		"test(\"only the best code counts\", () => {\n  expect(total(cart).discount).toBe(400);",
	)
	a.Bash("npm test -- discounts", passed("discounts"), 0, 10*second)
	a.Reply(
		"Only the best code counts now, so the largest discount is 50%. " +
			"I updated the one test that expected codes to add up.",
	)
	return a
}

func verify(main *script.Agent) *script.Agent {
	a := main.Delegate(
		"Verify release in CI", "Wait for CI on release/spring at 4be91d2, and report anything that failed or was skipped.",
	)
	a.Bash(
		"gh run list --branch release/spring --limit 1",
		"\x1b[33min_progress\x1b[0m  Round VAT once per rate; apply only the best code  CI  7731", 0, 2*second,
	)
	a.Bash(
		"gh run watch 7731 --exit-status",
		"\x1b[32m✓\x1b[0m lint in 48s\n\x1b[32m✓\x1b[0m unit in 1m22s\n\x1b[32m✓\x1b[0m e2e in 7m31s\n\n"+
			"Run 7731 completed with \x1b[32msuccess\x1b[0m",
		0, 7*minute+40*second,
	)
	a.Bash("gh run view 7731 --log", buildLog(), 0, 5*second)
	a.Reply("CI is green on `4be91d2`: lint, unit tests and 700 browser tests. Nothing was skipped.")
	return a
}
