package export_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"banyan/core/export"
	"banyan/core/export/exporttest"
	"banyan/example/script"
)

// everyField is a bundle with TEXT in each field that can hold any.
const everyField = `{"banyan_bundle":1,"session":"s TEXT","title":"TEXT","project":"TEXT",` +
	`"repository":"r TEXT","format":"TEXT"}
{"type":"agent","id":"s TEXT","name":"TEXT","agent_type":"TEXT","model":"TEXT"}
{"type":"agent","id":"a TEXT","call_id":"c TEXT","agent_type":"TEXT","name":"TEXT",` +
	`"description":"TEXT","group":"TEXT","phase":"TEXT","model":"TEXT"}
{"type":"prompt","text":"TEXT","title":"TEXT","note":"TEXT","images":[{"media_type":"TEXT","data":"TEXT"}]}
{"type":"call","name":"TEXT","tool":"delegate","call_id":"c TEXT","text":"TEXT","model":"TEXT",` +
	`"usage":{"input":1},"extra":[{"model":"x TEXT","usage":{"input":1}}]}
{"type":"call","agent":"a TEXT","tool":"edit","call_id":"d TEXT","command":"TEXT","path":"TEXT","pattern":"TEXT",` +
	`"url":"TEXT","edits":[{"path":"TEXT","old":"TEXT","new":"TEXT"},{"patch":"+TEXT"}]}
{"type":"call","agent":"a TEXT","call_id":"e","todos":[{"text":"TEXT","status":"TEXT"}],` +
	`"questions":[{"text":"TEXT","options":["TEXT"]}],"input":{"TEXT":[{"deep":"TEXT"}]},"circular":"s TEXT"}
{"type":"call","tool":"send","call_id":"f","peer":"TEXT","text":"TEXT","resumes":"a TEXT"}
{"type":"message","agent":"a TEXT","peer":"TEXT","text":"TEXT"}
{"type":"result","call_id":"c TEXT","text":"TEXT","report":"TEXT"}
{"type":"thinking","text":"TEXT"}
{"type":"system","name":"TEXT","text":"TEXT"}
{"type":"damage","name":"TEXT","text":"TEXT"}
{"type":"TEXT","TEXT":"TEXT"}
`

// The token is put together here so that scanners of source code do not take it for a real one.
const (
	tokenTail = "Zq8Lw3Xv7Rt2Mn5Bk9Hd4Js6Fg1Yc0PaUeTi"
	token     = "ghp" + "_" + tokenTail
)

func TestNoPlantedSecretLeaves(t *testing.T) {
	// Each is as it stands inside a JSON string, with a piece that must not survive.
	for planted, piece := range map[string]string{
		token:                            tokenTail[20:],
		`\u0067hp\u005f` + tokenTail:     tokenTail[20:],
		`{\"key\":\"\\n` + token + `\"}`: tokenTail[20:],
		`ghp_` + tokenTail[:9] + `\u001b[1;31m` + tokenTail[9:] + `\u001b[0m`:              tokenTail[20:],
		`ghp_` + tokenTail[:9] + `\u001b]0;title\u0007` + tokenTail[9:]:                    tokenTail[20:],
		`ghp_` + tokenTail[:9] + `\u001b(B\u001b[K\u001bP1\u001b\\\u001b7` + tokenTail[9:]: tokenTail[20:],
		`DB_PASSWORD=Tr0ub4dor3x`:                    "Tr0ub4dor3x",
		`postgres://app:Tr0ub4dor3x@db.internal/x`:   "Tr0ub4dor3x",
		`Authorization: Bearer Tr0ub4dor3xTr0ub4dor`: "Tr0ub4dor3x",
		`quentin.marsh@mailbox.org`:                  "quentin",
		`/home/qmarsh/shop and drwx qmarsh staff`:    "qmarsh",
		`Project Nightjar`:                           "Nightjar",
	} {
		t.Run(planted, func(t *testing.T) {
			s := only(t, map[string]string{"s.jsonl": strings.ReplaceAll(everyField, "TEXT", planted)})
			everything := exporttest.Everything
			wantInAll(t, exporttest.Select(t, s, s.Root, everything), piece)
			terms := []string{"nightjar"}
			everything.NoRedact = false
			everything.Terms = terms
			for _, options := range []export.Options{everything, {Terms: terms}, {Terms: terms, NoTools: true}} {
				for _, top := range s.Agents {
					selection := exporttest.Select(t, s, top, options)
					wantInNone(t, selection, piece)
					checkSubtree(t, exporttest.ReadBack(t, selection), s.Subtree(top))
				}
			}
		})
	}
}

func TestASecretIsReplacedAlsoBeforeWhatGivesItAway(t *testing.T) {
	run := script.New("secrets")
	run.Main.Prompt("Log in as qmarsh with Tr0ub4dor3x.")
	const file = "DB_PASSWORD=Tr0ub4dor3x\nCOMMIT=9fceb02d0ae598e95dc970b74767f19372d61af8"
	run.Main.Bash("cat /home/qmarsh/.env", file, 0, time.Second)
	run.Main.Reply("Done.")
	s := only(t, run.Files())
	selection := exporttest.Select(t, s, s.Root, export.Options{})
	wantInNone(t, selection, "qmarsh", "Tr0ub4dor3x")
	wantInAll(t, selection, "DB_PASSWORD=[secret-1]", "with [secret-1].", "9fceb02d0ae598e95dc970b74767f19372d61af8")
	wantInAll(t, exporttest.Select(t, s, s.Root, export.Options{Keep: []string{"qmarsh"}}), "as qmarsh with [secret-1]")

	// Leaving out the step that gives a secret away must not let it through elsewhere.
	wantInNone(t, exporttest.Select(t, s, s.Root, export.Options{NoTools: true}), "qmarsh", "Tr0ub4dor3x")
}

func TestASecretOfTheParentIsReplacedInASubtree(t *testing.T) {
	run := script.New("handed down")
	run.Main.Prompt("Check the database.")
	run.Main.Bash("cat .env", "DB_PASSWORD=Tr0ub4dor3x", 0, time.Second)
	child := run.Main.Delegate("Check it", "Log in with Tr0ub4dor3x.")
	child.Reply("Done.")
	run.Main.Await(child)
	s := only(t, run.Files())
	wantInNone(t, exporttest.Select(t, s, s.Agents[1], export.Options{}), "Tr0ub4dor3x")
}

func TestEveryValueOfAStoreGoesHoweverItWasReached(t *testing.T) {
	run := script.New("stores")
	run.Main.Prompt("Check the settings.")
	run.Main.Read(".env", "PORT=3000\nRELAY=falomi\n")
	run.Main.Edit(".env", "RELAY=falomi", "RELAY=gusepa")
	run.Main.Write("config/secrets.yml", "relay: mibato\n")
	run.Main.Bash("ssh web1 printenv", "UPLINK=dovira", 0, time.Second)
	run.Main.Prompt("<bash-input>cat .env.test</bash-input>")
	run.Main.Prompt("<bash-stdout>BRIDGE=ramebo</bash-stdout>")
	run.Main.Tool("mcp__files__read", script.Object{"path": "deploy/.env"}, "GATE=tuvoke", time.Second)
	run.Main.Read("Makefile", "CC=clang\n")
	run.Main.Reply("It has UPLINK=dovira.")
	s := only(t, run.Files())
	selection := exporttest.Select(t, s, s.Root, export.Options{})
	wantInNone(t, selection, "falomi", "gusepa", "mibato", "dovira", "ramebo", "tuvoke")
	wantInAll(t, selection, "PORT=3000", "RELAY=[secret-1]", "CC=clang")
}

func TestASavedOutputOfAStoreIsOneToo(t *testing.T) {
	run := script.New("saved")
	run.Main.Prompt("Show the environment.")
	note := "<persisted-output>\nOutput too large. Full output saved to: /x/tool-results/b1.txt\n</persisted-output>"
	run.Main.Bash("env", note, 0, time.Second)
	run.Main.Read("/x/tool-results/b1.txt", "UPLINK=dovira\n")
	files := run.Files()
	files[strings.TrimSuffix(run.Main.Path(), ".jsonl")+"/tool-results/b1.txt"] = "RELAY=falomi\n"
	s := only(t, files)
	selection := exporttest.Select(t, s, s.Root, export.Options{})
	wantInNone(t, selection, "falomi", "dovira")
	wantInAll(t, selection, "RELAY=[secret-1]", "UPLINK=[secret-2]")
}

func TestSharingOnwardReusesNoPlaceholder(t *testing.T) {
	run := script.New("onward")
	run.Main.Prompt("Ask ann@example.org or bob@example.org about Nightjar and Plover.")
	run.Main.Bash("cat .env", "DB_PASSWORD=Tr0ub4dor3x\nAPI_KEY=Hunter22x", 0, time.Second)
	s := only(t, run.Files())
	first := export.Options{Terms: []string{"Plover"}, Keep: []string{"Tr0ub4dor3x", "ann@example.org"}}
	received := exporttest.ReadBack(t, exporttest.Select(t, s, s.Root, first))
	onward := exporttest.Select(t, received, received.Root, export.Options{Terms: []string{"Nightjar"}})
	wantInAll(t, onward, "DB_PASSWORD=[secret-2]", "API_KEY=[secret-1]")
	wantInAll(t, onward, "Ask [email-2] or [email-1] about [term-2] and [term-1].")
}

func TestTheSenderIsToldWhenLearningStops(t *testing.T) {
	var keys strings.Builder
	for i := range 6000 {
		fmt.Fprintf(&keys, "PASSWORD=%dx%s\n", i, strings.Repeat("k", 400))
	}
	run := script.New("many secrets")
	run.Main.Prompt("List the keys.")
	run.Main.Reply(keys.String())
	s := only(t, run.Files())
	selection := exporttest.Select(t, s, s.Root, export.Options{})
	if strings.Contains(markdownOf(t, selection), "kkkk") || !strings.Contains(selection.Summary(), "limit of 2 MB") {
		t.Error(selection.Summary())
	}
}

func TestATitleCutInsideAPassphraseKeepsNoneOfIt(t *testing.T) {
	run := script.New("cut title")
	run.Main.Prompt(`Log in to the staging database and look at the orders, ` +
		`using PASSWORD="correct horse battery staple and more" for it.`)
	s := only(t, run.Files())
	selection := exporttest.Select(t, s, s.Root, export.Options{})
	wantInNone(t, selection, "horse")
	if !strings.HasPrefix(selection.Session.Title, "Log in to the staging database") {
		t.Errorf("the title is %q", selection.Session.Title)
	}
}
