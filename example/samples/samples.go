// Package samples has small invented sessions that the tests of several packages use.
package samples

import (
	"time"

	"banyan/example/script"
)

// TeamRun has a teammate spawned twice, an agent that fails, and an hour with nobody at work.
func TeamRun() (s *script.Session, tester *script.Agent) {
	s = script.New("team run")
	s.Title("Team run")
	s.Main.Prompt("Ship it.")
	for _, task := range []string{"Review the cart", "Review the till"} {
		reviewer := s.Main.Spawn(script.Start{Name: "reviewer", Description: task, Brief: task + "."})
		reviewer.Reply("Fine.")
		s.Main.Await(reviewer)
	}
	tester = s.Main.Delegate("Run the tests", "Run the tests.")
	tester.Grow(200_000)
	tester.Bash("npm test", "1 failed", 1, time.Minute)
	tester.Fail(500, "Overloaded.")
	s.Main.Await(tester)
	s.Main.Reply("The tests fail.")
	s.Main.Wait(time.Hour)
	s.Main.Prompt("Never mind.")
	s.Main.Reply("Done.")
	return s, tester
}
