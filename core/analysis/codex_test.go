package analysis_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"banyan/core/analysis"
	"banyan/core/library/librarytest"
)

// rollout is a Codex thread being written. All of a test's threads share one clock.
type rollout struct {
	strings.Builder
	now *time.Time
}

func (r *rollout) record(kind, payload string) {
	*r.now = r.now.Add(2 * second)
	fmt.Fprintf(r, `{"timestamp":%q,"type":%q,"payload":%s}`+"\n", r.now.Format(time.RFC3339), kind, payload)
}

func (r *rollout) say(role, text string) {
	const message = `{"type":"message","role":%q,"content":[{"type":"input_text","text":%q}]}`
	r.record("response_item", fmt.Sprintf(message, role, text))
}

func (r *rollout) call(id, name, arguments string) {
	const call = `{"type":"function_call","call_id":%q,"name":%q,"arguments":%q}`
	r.record("response_item", fmt.Sprintf(call, id, name, arguments))
}

func (r *rollout) result(id, output string) {
	r.record("response_item", fmt.Sprintf(`{"type":"function_call_output","call_id":%q,"output":%q}`, id, output))
}

func newRollout() *rollout {
	r := &rollout{now: new(time.Date(2026, time.September, 14, 10, 0, 0, 0, time.UTC))}
	r.record("session_meta", `{"id":"parent","cwd":"/shop"}`)
	r.say("user", "Go.")
	return r
}

func TestCodexSaysHowLongACommandRan(t *testing.T) {
	for output, want := range map[string]string{
		"Exit code: 0\nWall time: 4.0 seconds\nOutput:\nok":               "permission |",
		"Exit code: 0\nWall time: 419.5 seconds\nOutput:\nok":             "slow |",
		`{"output":"ok","metadata":{"exit_code":0,"duration_seconds":4}}`: "permission |",
	} {
		r := newRollout()
		r.call("build", "exec_command", `{"cmd":"make"}`)
		*r.now = r.now.Add(7 * minute)
		r.result("build", output)
		s := librarytest.Load(t, map[string]string{"rollout.jsonl": r.String()}).Sessions()[0]
		expect(t, told(t, s, analysis.LongWait), want, "1 call to “make” took 7 min")
	}
}

func TestACodexChildsAnswersAreNoIdleWakeups(t *testing.T) {
	parent := newRollout()
	parent.call("spawn", "spawn_agent", `{"message":"Look."}`)
	parent.result("spawn", `{"agent_id":"child"}`)
	child := &rollout{now: parent.now}
	child.record("session_meta", `{"id":"child","source":{"subagent":{"thread_spawn":{"parent_thread_id":"parent"}}}}`)
	child.say("user", "Look.")
	child.say("assistant", "Seen.")
	for i := range 8 {
		question := fmt.Sprint("Question ", i)
		parent.call(question, "send_input", fmt.Sprintf(`{"target":"child","message":%q}`, question))
		parent.result(question, "{}")
		child.say("user", question)
		child.say("assistant", fmt.Sprint("Answer ", i))
		wait := fmt.Sprint("wait ", i)
		parent.call(wait, "wait_agent", `{"targets":["child"]}`)
		parent.result(wait, `{"status":{"child":{"completed":"Answer."}}}`)
	}
	files := map[string]string{"rollout-parent.jsonl": parent.String(), "rollout-child.jsonl": child.String()}
	s := librarytest.Load(t, files).Sessions()[0]
	if len(s.Agents) != 2 || s.Agents[1].NoLog {
		t.Fatalf("the child's log is not linked: %s", librarytest.Dump(librarytest.Load(t, files)))
	}
	expect(t, told(t, s, analysis.IdleWakeup))
}
