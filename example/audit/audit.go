// Package audit is the built-in example: an invented run that audits a web shop before a release.
package audit

import (
	"strings"
	"time"

	"banyan/example/script"
)

const (
	second = time.Second
	minute = time.Minute
	sonnet = "claude-sonnet-5-5"
)

type object = script.Object

// Files returns the example's files by path.
func Files() map[string]string {
	s := script.New("spring release audit")
	s.Title("Spring release audit (invented example)")
	main := s.Main
	main.Pace = 15 * second

	survey(main)
	main.Say("I'll have the audit led by one agent, with the release notes and the dependency check running beside it.")
	notes := writeNotes(main)
	advisories := checkAdvisories(main)
	lead := leadAudit(main)
	main.Await(lead)
	main.Await(advisories, notes)
	todos(main, 1)
	main.Reply(`The audit found **two bugs that block the release**:

1. **VAT is rounded on every line** in the cart but once on the invoice, so they differ by up to 4 cents.
2. **Discount codes stack** past 100%, so an order can end up with a negative total.

Stock, checkout and dependencies are fine. Shall I fix both? For the second I need a rule: cap the sum, ` +
		`or use only the best code?`)

	main.Wait(3*minute + 10*second)
	main.Prompt("Fix both. Only the best code should count.")
	main.Think("The two fixes are independent, so they can run in parallel.")
	main.Await(fixVAT(main), fixDiscounts(main))
	main.Bash("npm test", priceChecks()+passed("cart", "checkout", "discounts", "search", "stock", "vat"), 0, 38*second)
	main.Bash(
		"git commit -am 'Round VAT once per rate; apply only the best code' && git push",
		"[release/spring 4be91d2] 3 files changed, 24 insertions(+), 7 deletions(-)", 0, 3*second,
	)
	todos(main, 2)
	main.Compact(`Summary so far:
1. The request: audit the shop before the spring release, and fix what blocks it.
2. Two blockers were found and fixed in src/pricing/total.ts: VAT rounding and stacked discounts. Pushed as 4be91d2.
3. Stock, checkout and dependencies are fine. The release notes were delegated.
4. Left to do: verify the release in CI.`)
	main.Await(verify(main))
	main.Tool(
		"mcp__tracker__close_issue", object{"id": 388, "comment": "Fixed in 4be91d2."}, `{"id": 388, "state": "closed"}`,
		second,
	)
	todos(main, 3)
	main.Reply(`**The spring release is ready.**

| Area | Outcome |
|---|---|
| VAT | Fixed: rounded once for each rate, as on the invoice |
| Discounts | Fixed: only the best code counts |
| Stock, checkout, dependencies | No blockers |
| CI | Green on ` + "`4be91d2`" + ` |

The release notes are in ` + "`docs/releases/spring.md`" + `.`)
	return s.Files()
}

func survey(main *script.Agent) {
	main.Prompt(
		"We ship the spring release today. Audit the shop for anything that should block it, check our dependencies, " +
			"and get the release notes written.",
	)
	main.Think(
		"First I need to know what changed since the last release and what customers have reported. " +
			"Then the work can be split by area.",
	)
	main.Read("README.md", readme)
	main.Bash("git log --oneline --color v2.3.0..HEAD", history(), 0, 200*time.Millisecond)
	main.Tool("mcp__tracker__list_issues", object{"label": "bug", "state": "open"}, issues(), 2*second)
	main.Read("data/catalog.jsonl", catalog())
	todos(main, 0)
}

func todos(a *script.Agent, done int) {
	var list []object
	for i, task := range []string{"Audit the shop", "Fix what blocks the release", "Verify the release in CI"} {
		status := "pending"
		if i < done {
			status = "completed"
		} else if i == done {
			status = "in_progress"
		}
		list = append(list, object{"content": task, "status": status, "activeForm": task})
	}
	a.Tool("TodoWrite", object{"todos": list}, "The list was updated.", script.Quick)
}

func grep(a *script.Agent, pattern string, hits ...string) {
	a.Tool(
		"Grep", object{"pattern": pattern, "path": "src", "output_mode": "content"}, strings.Join(hits, "\n"),
		90*time.Millisecond,
	)
}

func glob(a *script.Agent, pattern string, paths ...string) {
	a.Tool("Glob", object{"pattern": pattern}, strings.Join(paths, "\n"), 40*time.Millisecond)
}

// writeNotes dies on a rate limit, and its parent hears only that it is idle.
func writeNotes(main *script.Agent) *script.Agent {
	a := main.Spawn(script.Start{
		Name: "release-notes", Description: "Write release notes", Model: sonnet,
		Brief: "Write docs/releases/spring.md from the commits since v2.3.0. " +
			"Write for customers, and leave out internal changes.",
	})
	a.Pace = 26 * second
	a.Bash("git log --oneline --color v2.3.0..HEAD", history(), 0, 200*time.Millisecond)
	glob(a, "docs/releases/*.md", "docs/releases/autumn.md", "docs/releases/winter.md")
	a.Read(
		"docs/releases/winter.md",
		"# Winter release\n\n- Gift cards can be bought and redeemed.\n- Search finds Latin plant names.\n",
	)
	a.Think("Earlier notes are a short list with no internals. I should name the new seed varieties too.")
	a.Read("data/catalog.jsonl", catalog())
	a.Bash("git diff --stat v2.3.0..HEAD", " 41 files changed, 1873 insertions(+), 402 deletions(-)", 0, second)
	for _, wait := range []time.Duration{20 * second, 40 * second, 80 * second} {
		a.Retry(429, wait)
	}
	a.Fail(429, "The rate limit for input tokens was exceeded.")
	return a
}

func checkAdvisories(main *script.Agent) *script.Agent {
	a := main.Spawn(script.Start{
		Description: "Check dependency advisories", Model: sonnet, Background: true,
		Brief: "Check our dependencies for security advisories. For each one, say whether our code can reach it.",
	})
	a.Pace = 38 * second
	a.Bash(
		"npm audit --omit=dev",
		"\x1b[1mexample-csv\x1b[0m  <3.2.1\nSeverity: \x1b[33mmoderate\x1b[0m\nSlow parsing of deeply quoted fields\n\n"+
			"1 \x1b[33mmoderate\x1b[0m severity vulnerability",
		1, 9*second,
	)
	a.Tool("WebSearch", object{"query": "example-csv 3.2.1 advisory quoted fields"},
		"1. [Advisory: slow parsing in example-csv](https://example.com/advisories/1042)\n"+
			"2. [example-csv changelog](https://example.com/example-csv/changelog)", 7*second)
	a.Tool("WebFetch", object{"url": "https://example.com/advisories/1042", "prompt": "Which functions are affected?"},
		"Only `parse()` is affected, and only on untrusted input. `stringify()` is not.", 11*second)
	a.Think("So it matters only if we parse CSV that comes from outside.")
	grep(a, "example-csv", `src/stock/export.ts:1:import { stringify } from "example-csv";`)
	a.Read(
		"src/stock/export.ts",
		"import { stringify } from \"example-csv\";\nimport { db } from \"../db\";\n\n"+
			"export const exportLedger = (month: string) => stringify(db.ledger.rows(month));\n",
	)
	a.Bash("npm outdated", "Package      Current  Wanted\n\x1b[33mexample-csv\x1b[0m  3.1.0    3.2.1", 0, 24*second)
	a.Reply(
		"One moderate advisory, in `example-csv`. It affects `parse()` and we call only `stringify()`, " +
			"so it **does not block** the release.",
	)
	return a
}
