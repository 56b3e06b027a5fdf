package claude_test

import (
	"strings"
	"testing"

	"banyan/core/export"
	"banyan/core/library/librarytest"
)

func (l *log) command(name, arguments string) *log {
	return l.user("<command-name>" + name + "</command-name>\n<command-args>" + arguments + "</command-args>")
}

func (l *log) local(name, arguments string) *log {
	return l.command(name, arguments).user("<local-command-stdout></local-command-stdout>")
}

func (l *log) meta(text string) *log {
	return l.add(`"type":"user","isMeta":true,"message":{"content":%q}`, text)
}

func TestTypedWordsBesideInjectedTagsArePrompts(t *testing.T) {
	const (
		opened   = "<ide_opened_file>a.js</ide_opened_file>"
		selected = "<ide_selection>x</ide_selection>"
	)
	for typed, note := range map[string]string{
		opened + "\nRound it":              opened,
		opened + selected + "Round it":     opened + " " + selected,
		"Round it\n" + selected:            selected,
		selected + "\r\nRound it" + opened: selected + " " + opened,
	} {
		lib := librarytest.Load(t, files{"s.jsonl": mainLog("s").user(typed).String()})
		same(t, steps(t, lib, "s"), "prompt Round it "+note)
		same(t, lib.Sessions()[0].Title, "Round it")
	}
	shared := bundleOf(t, files{"s.jsonl": mainLog("s").user(selected + "Round it").String()}, "s", export.Options{})
	if strings.Contains(shared, "ide_selection") {
		t.Errorf("the selection is shared without being asked for:\n%s", shared)
	}
}

func TestMachineRecordsAreNeitherPromptsNorCommands(t *testing.T) {
	says := func(words string) string { return `"message":{"content":[` + text(words) + "]}" }
	skill := text("<command-message>tax</command-message>\n<command-name>tax</command-name>\n" +
		"<skill-format>true</skill-format>")
	for fields, want := range map[string]string{
		`"message":{"content":[` + skill + "," + text("Rules") + "]}": "context context",
		says("Base directory for this skill: /tax"):                   "context",
		says("Stop hook feedback:\nRun the tests."):                   "context",
		says(`{"task_id":"b1","task_type":"local_bash"}`):             "context",
		says(`{"task_id":"7","task_type":"review"}`):                  "prompt",
		says("<bash-notification>done</bash-notification>"):           "notice",
		says("<session-start-hook>ok</session-start-hook>"):           "hook",
		says("Hello") + `,"origin":{"kind":"peer"}`:                   "message",
		says("Go on") + `,"origin":{"kind":"auto-continuation"}`:      "context",
		says("Go on") + `,"promptSource":"system"`:                    "context",
		says("Go on") + `,"origin":{"kind":"human"}`:                  "prompt",
	} {
		m := mainLog("s").add(`"type":"user",%s`, fields)
		var kinds []string
		for _, step := range librarytest.Load(t, files{"s.jsonl": m.String()}).Sessions()[0].Root.Steps {
			kinds = append(kinds, step.Kind.String())
		}
		if got := strings.Join(kinds, " "); got != want {
			t.Errorf("%s is read as %s, want %s", fields, got, want)
		}
	}
}

func TestATitleIsTheFirstRequest(t *testing.T) {
	cleared := func() *log { return mainLog("s").local("/clear", "") }
	for name, c := range map[string]struct {
		log  *log
		want string
	}{
		"a command that works":  {cleared().command("/init", "").reply("Done.").user("Thanks"), "/init"},
		"with its arguments":    {cleared().local("/goal", "pass the tests").reply("Done."), "/goal pass the tests"},
		"that was cut short":    {cleared().command("/review", "12").meta("Review it.").user("again"), "/review 12"},
		"past a setting":        {cleared().local("/model", "opus").user("Round it").reply("Done."), "Round it"},
		"past a shell command":  {cleared().user("<bash-input>ls -l</bash-input>").user("Round it"), "Round it"},
		"past a bare /clear":    {mainLog("s").user("/clear").user("Round it"), "Round it"},
		"past a queued command": {cleared().queue("enqueue", "/x").queue("popAll", "").user("Round it"), "Round it"},
		"inside a wrapper":      {cleared().user("<task>\nRound [it](a.js)\n</task>"), "Round it"},
		"only a setting":        {cleared().local("/config", ""), "/config"},
		"only /clear":           {cleared(), "/clear"},
	} {
		if got := librarytest.Load(t, files{"s.jsonl": c.log.String()}).Sessions()[0].Title; got != c.want {
			t.Errorf("%s: the title is %q, want %q", name, got, c.want)
		}
	}
}

func TestDroppingAPromptDropsTheTitleThatWasMadeFromIt(t *testing.T) {
	all := files{"s.jsonl": mainLog("s").user("Plan [the layoffs](plan.md) today").reply("ok").user("Thanks").String()}
	prompt := librarytest.Load(t, all).Sessions()[0].Root.Steps[0].ID.String()
	if shared := bundleOf(t, all, "s", export.Options{Drop: []string{prompt}}); strings.Contains(shared, "layoffs") {
		t.Errorf("the prompt is shared in the title:\n%s", shared)
	}
}
