package main

import (
	"bufio"
	"io"
	"os/exec"
	"strings"
	"testing"
)

func TestFollowDrawsAgainAsAStreamGrows(t *testing.T) {
	command := exec.CommandContext(t.Context(), "banyan", "tree", "--follow", "--json", "-")
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	states := bufio.NewScanner(out)
	for _, step := range [][2]string{
		{
			`"type":"assistant","message":{"content":[{"type":"tool_use","id":"c","name":"Task",` +
				`"input":{"description":"Work"}}]}`,
			`"status":"spawning"`,
		},
		{
			`"type":"assistant","parent_tool_use_id":"c","message":{"content":[{"type":"tool_use","id":"r","name":"Read"}]}`,
			`"status":"running","linked_by":"id"`,
		},
		{
			`"type":"user","tool_use_result":{"agentId":"a"},"message":{"content":[{"type":"tool_result","tool_use_id":"c"}]}`,
			`"status":"completed","linked_by":"id"`,
		},
	} {
		_, _ = io.WriteString(in, `{"session_id":"s",`+step[0]+"}\n")
		if !states.Scan() || !strings.Contains(states.Text(), step[1]) {
			t.Fatalf("after %s it drew %s", step[0], states.Text())
		}
	}
	in.Close()
	if again := states.Scan(); command.Wait() != nil || again {
		t.Errorf("at the end: %v, drawn again: %v", command.ProcessState, again)
	}
}
